#include "src/cli/take_list.h"

#include "src/cli/console.h"
#include "src/formats/csv.h"
#include "src/formats/json.h"
#include "src/report/wording.h"

#include <ctype.h>
#include <math.h>
#include <time.h>

typedef struct {
    ListFormat format;
    size_t count;
} Listing;

static void print_line(const TakeRow *row) {
    const Phrase score = isnan(row->score) ? phrase("-") : phrase("%.0f", row->score);
    const Phrase line =
        phrase("%5lld  %s  %-14.14s %5.4g %5s %-8s %14s %s", (long long)row->id,
               phrase_time(row->started_s).text, *row->preset ? row->preset : "-", row->bpm,
               score.text, row->scoring, phrase_lateness(row->end_drift_ms).text,
               row->demo        ? "demo"
               : !row->complete ? "cut"
               : !row->reliable ? "dropout"
               : row->daily     ? "Daily"
                                : "");
    console_print("%.*s", (int)strlen(line.text) - (line.text[strlen(line.text) - 1] == ' '),
                  line.text);
}

// A history can have a million fields, and printf would take most of the time that they need.
static void put(const char *text) {
    for (; *text; text++) {
        putchar_unlocked(*text);
    }
}

static void put_digits(uint64_t value, int least_digits) {
    char digits[24] = "";
    char *first = digits + sizeof digits - 1;
    for (; value || least_digits > 0; value /= 10, least_digits--) {
        *--first = (char)('0' + value % 10);
    }
    put(first);
}

// JSON and CSV have the same fields in the same order, so one function writes both.
static void begin_field(const Listing *listing, const char *json_key) {
    put(listing->format == LIST_JSON ? json_key : ",");
}

#define KEY(name) ", \"" name "\": "

static void print_text(const Listing *listing, const char *key, const char *text) {
    Fault ignored; // the stream is checked at the end
    const char *plain = text;
    while (isalnum((unsigned char)*plain) || (plain > text && (*plain == '-' || *plain == ':'))) {
        plain++;
    }
    begin_field(listing, key);
    if (*text && !*plain) {
        putchar_unlocked('"');
        put(text);
        putchar_unlocked('"');
    } else if (listing->format == LIST_JSON) {
        json_put(json_name(text), stdout, &ignored);
    } else {
        csv_text(stdout, text);
    }
}

static void print_figure(const Listing *listing, const char *key, double value) {
    begin_field(listing, key);
    if (!(fabs(value) <= (double)SEED_LIMIT)) {
        put(listing->format == LIST_JSON ? "null" : "");
        return;
    }
    const uint64_t fraction = (uint64_t)((fabs(value) - floor(fabs(value))) * 1e4 + 0.5);
    put(value < 0 ? "-" : "");
    put_digits((uint64_t)fabs(value) + fraction / 10000, 1);
    if (fraction % 10000) {
        putchar_unlocked('.');
        put_digits(fraction, 4);
    }
}

static void print_flag(const Listing *listing, const char *key, bool value) {
    begin_field(listing, key);
    put(value ? "true" : "false");
}

static void print_time(const Listing *listing, const char *key, int64_t since_1970_s) {
    struct tm utc = {0};
    gmtime_r(&(time_t){since_1970_s}, &utc);
    const int parts[] = {utc.tm_year + 1900, utc.tm_mon + 1, utc.tm_mday,
                         utc.tm_hour,        utc.tm_min,     utc.tm_sec};
    begin_field(listing, key);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        putchar_unlocked("\"--T::"[i]);
        put_digits((uint32_t)parts[i], 2);
    }
    put("Z\"");
}

#define CSV_HEADER                                                                                 \
    "take,time,preset,bpm,seed,scoring,score,spread_ms,end_drift_ms,tempo_error_pct,seconds,"      \
    "complete,reliable,daily,demo,scorer"

static void print_fields(const Listing *listing, const TakeRow *row) {

    put(listing->format == LIST_JSON ? "\"take\": " : "");
    put_digits((uint64_t)row->id, 1);
    print_time(listing, KEY("time"), row->started_s);
    print_text(listing, KEY("preset"), row->preset);
    print_figure(listing, KEY("bpm"), row->bpm);
    print_figure(listing, KEY("seed"), row->seed);
    print_text(listing, KEY("scoring"), row->scoring);
    print_figure(listing, KEY("score"), row->score);
    print_figure(listing, KEY("spread_ms"), row->spread_ms);
    print_figure(listing, KEY("end_drift_ms"), row->end_drift_ms);
    print_figure(listing, KEY("tempo_error_pct"), row->tempo_error_pct);
    print_figure(listing, KEY("seconds"), row->seconds);
    print_flag(listing, KEY("complete"), row->complete);
    print_flag(listing, KEY("reliable"), row->reliable);
    print_flag(listing, KEY("daily"), row->daily);
    print_flag(listing, KEY("demo"), row->demo);
    print_figure(listing, KEY("scorer"), row->scorer);
}

static void print_row(void *context, const TakeRow *row) {
    Listing *listing = context;
    if (listing->format == LIST_TABLE) {
        if (listing->count == 0) {
            printf("%5s  %-16s  %-14s %5s %5s %-8s %14s\n", "Take", "When", "Preset", "BPM",
                   "Score", "Scoring", "Landed");
        }
        print_line(row);
    } else {
        fputs(listing->format == LIST_CSV ? "" : listing->count ? ",\n  {" : "\n  {", stdout);
        print_fields(listing, row);
        putchar(listing->format == LIST_CSV ? '\n' : '}');
    }
    listing->count++;
}

bool take_list_print(History *history, const TakeFilter *filter, ListFormat format, size_t *count,
                     Fault *fault) {
    Listing listing = {format, 0};
    fputs(format == LIST_JSON ? "[" : format == LIST_CSV ? CSV_HEADER "\n" : "", stdout);
    const bool ok = history_list(history, filter, print_row, &listing, fault);
    fputs(format == LIST_JSON ? "]" : "", stdout);
    *count = listing.count;
    return ok;
}
