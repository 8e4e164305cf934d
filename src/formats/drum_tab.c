#include "src/formats/drum_tab.h"

#include "engine/base/maths.h"
#include "src/formats/slots.h"
#include "src/formats/tab_lanes.h"
#include "src/formats/text.h"
#include "src/formats/value.h"

#include <glib.h>

#define RESTS "-._= "

enum { MOST_LANES = 32, LONGEST_LABEL = 20, MOST_SLOTS = 12 * MAX_BEATS_PER_BAR, STICKINGS = 0 };

typedef struct {
    uint8_t note; // or STICKINGS
    char *bars;   // with a | between them
    int32_t line;
} Lane;

// Lanes that are played together.
typedef struct {
    Part *part;
    Stickings stickings;
    double swing;
    Lane lanes[MOST_LANES];
    size_t lane_count;
    char first_label[LONGEST_LABEL + 1];
    int32_t repeats; // of the system under way, or the next
    int32_t bars;    // before it
    int32_t line;    // that a fault is about
    GRegex *repeat_mark;
} Tab;

// "x4", "(4x)", "play 4 times".
static bool read_repeats(Tab *tab, const char *text, Fault *fault) {
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(tab->repeat_mark, text, 0, &match)) {
        return true;
    }
    g_autofree char *count = g_match_info_fetch(match, 1);
    return value_whole(count, 1, MAX_REPEATS, &tab->repeats, fault);
}

static bool read_slots(Tab *tab, const Lane *lane, const char *slots, int32_t count, int32_t bar,
                       Fault *fault) {
    bool ok = true;
    for (int32_t slot = 0; ok && slot < count; slot++) {
        PartNote note = slot_note(tab->part->metre, bar, slot, count, tab->swing);
        note.note = lane->note;
        note.hand = (uint8_t)(lane->note == STICKINGS ? hand_of_letter(slots[slot]) : HAND_NONE);
        if (strchr(RESTS, slots[slot])) {
            continue;
        }
        if (lane->note == STICKINGS) {
            ok = !note.hand || tab->stickings.count == MAX_PART_NOTES ||
                 ARRAY_PUSH(&tab->stickings, note) || FAIL_MEMORY(fault);
        } else if (lane_read_letter(slots[slot], &note)) {
            ok = part_add(tab->part, note, fault);
        } else {
            ok = FAIL(fault, "'%c' is no stroke; use x, o, O, g, f, d, b or @, and - for a rest",
                      g_ascii_isgraph(slots[slot]) ? slots[slot] : '?');
        }
    }
    return ok;
}

// One slot too many or too few would move every note of the bar, and no one would be told.
static bool check_slots(const Tab *tab, int32_t count, int32_t bar, Fault *fault) {
    const Metre metre = tab->part->metre;
    if (count > MOST_SLOTS) {
        return FAIL(fault, "bar %d has more than the limit of %d slots", bar + 1, MOST_SLOTS);
    }
    return count % metre.beats == 0 || metre.beats % count == 0 || count == 3 * metre.beats / 2 ||
           FAIL(fault,
                "bar %d has %d slots, which do not divide into %d beats; mend it, or state a "
                "metre, as in \"Metre: 7/8\"",
                bar + 1, count, metre.beats);
}

// A bar with a % is the one before it again. Returns the lane's bars, or -1.
static int32_t read_lane(Tab *tab, const Lane *lane, Fault *fault) {
    const char *slots = "";
    int32_t count = 0;
    int32_t bars = 0;
    tab->line = lane->line;
    for (const char *at = lane->bars + strspn(lane->bars, "|"); *at;
         at += strspn(at, "|"), bars++) {
        const size_t length = strcspn(at, "|");
        if (!memchr(at, '%', length) || bars == 0) {
            slots = at;
            count = (int32_t)fmin((double)length, MOST_SLOTS + 1);
        }
        if (tab->bars + bars >= MAX_BARS) {
            fault_set(fault, STATUS_FAILED, "it has more than the limit of %d bars", MAX_BARS);
            return -1;
        }
        if (!check_slots(tab, count, tab->bars + bars, fault) ||
            !read_slots(tab, lane, slots, count, tab->bars + bars, fault)) {
            return -1;
        }
        at += length;
    }
    return bars;
}

static bool end_system(Tab *tab, Fault *fault) {
    const int32_t line = tab->line;
    for (int32_t pass = 0; tab->lane_count && pass < tab->repeats; pass++) {
        int32_t longest = 0;
        for (size_t i = 0; i < tab->lane_count; i++) {
            const int32_t bars = read_lane(tab, &tab->lanes[i], fault);
            if (bars < 0) {
                return false;
            }
            longest = bars > longest ? bars : longest;
        }
        tab->bars += longest;
    }
    tab->repeats = tab->lane_count ? 1 : tab->repeats;
    tab->lane_count = 0;
    tab->line = line;
    return true;
}

static bool read_fact(Tab *tab, const char *key, char *value, Fault *fault) {
    Part *part = tab->part;
    const bool numeric = g_ascii_isdigit(*value);
    if (!g_ascii_strcasecmp(key, "title") || !g_ascii_strcasecmp(key, "song")) {
        TEXT_CLEAN(part->title, *value ? value : part->name);
    } else if (!g_ascii_strcasecmp(key, "about")) {
        TEXT_CLEAN(part->about, value);
    } else if (!g_ascii_strcasecmp(key, "style")) {
        TEXT_CLEAN(part->style, value);
    } else if (numeric && (!g_ascii_strcasecmp(key, "tempo") || !g_ascii_strcasecmp(key, "bpm"))) {
        value[strspn(value, "0123456789.,")] = '\0';
        return tab->bars > 0 || value_number(value, MIN_BPM, MAX_BPM, &part->bpm, fault);
    } else if (numeric && !g_ascii_strcasecmp(key, "swing")) {
        const bool ok = value_number(value, 50, 80, &tab->swing, fault);
        tab->swing /= 100;
        return ok;
    } else if (numeric && strchr(value, '/') &&
               g_regex_match_simple("^(metre|meter|time( ?sig(nature)?)?)$", key, G_REGEX_CASELESS,
                                    0)) {
        const Metre before = part->metre;
        value[strspn(value, "0123456789/")] = '\0';
        return value_metre(value, &part->metre, fault) &&
               (tab->bars == 0 ||
                (before.beats == part->metre.beats && before.unit == part->metre.unit) ||
                FAIL(fault,
                     "a part keeps to one metre; put the bars in %s into a part of their own",
                     value));
    }
    return true;
}

// A repeat mark counts for the system just above it, and otherwise for the next.
static bool read_prose(Tab *tab, char *line, Fault *fault) {
    char *colon = strchr(line, ':');
    const bool is_mark_alone =
        strspn(line, "()[]*xX0123456789 ") == strlen(line) ||
        !g_ascii_strncasecmp(line + (*line == '('), "repeat", strlen("repeat"));
    if (tab->lane_count && *line && is_mark_alone) {
        return read_repeats(tab, line, fault);
    }
    if (!end_system(tab, fault)) {
        return false;
    }
    if (!colon || !colon[1] ||
        !g_regex_match_simple("^(title|song|about|style|key)\\s*:", line, G_REGEX_CASELESS, 0)) {
        if (!read_repeats(tab, line, fault)) {
            return false;
        }
    }
    if (colon) {
        *colon = '\0';
    }
    return !colon || read_fact(tab, text_trim(line), text_trim(colon + 1), fault);
}

static size_t count_of(const char *text, const char *letters) {
    size_t count = 0;
    for (; *text; text++) {
        count += strchr(letters, *text) != NULL;
    }
    return count;
}

static bool add_lane(Tab *tab, const char *label, char *bars, Fault *fault) {
    const bool sticks =
        count_of(bars, "RLrl") > 0 && count_of(bars, "xXoO") == 0 &&
        g_regex_match_simple("^(st|stickings?|hands?)\\W*$", label, G_REGEX_CASELESS, 0);
    const uint8_t note = sticks ? STICKINGS : lane_note(label);
    if (!sticks && note == 0) {
        return FAIL(fault,
                    "'%s' is no drum that is known; use HH, SD, BD, T1, T2, FT, CC, Rd, Hf or ST",
                    label);
    }
    // With no blank line between them, a system begins where the first label comes again.
    if (tab->lane_count > 0 && strcmp(tab->first_label, label) == 0 && !end_system(tab, fault)) {
        return false;
    }
    if (tab->lane_count == MOST_LANES) {
        return FAIL(fault, "a system has more than the limit of %d lanes", MOST_LANES);
    }
    if (tab->lane_count == 0) {
        TEXT_COPY(tab->first_label, label);
    }
    g_strdelimit(bars, ":", '|'); // the dots of a repeat sign
    char *tail = strrchr(bars, '|');
    tail = tail && strspn(tail + 1, "-xXoOg") < strlen(tail + 1) ? tail + 1 : strchr(bars, '\0');
    const bool ok = read_repeats(tab, tail, fault);
    *tail = '\0';
    tab->lanes[tab->lane_count++] = (Lane){note, bars, tab->line};
    return ok;
}

// A lane is a label, and then mostly rests and strokes. With no label it only counts, or repeats.
static bool read_line(Tab *tab, char *line, Fault *fault) {
    const bool has_bar_line = strchr(line, '|') != NULL;
    const size_t length = strcspn(line, has_bar_line ? "|" : ": \t");
    char *bars = line + length + strspn(line + length, has_bar_line ? "" : ": \t");
    char label[LONGEST_LABEL + 1];
    text_copy(label, (size_t)fmin((double)length + 1, sizeof label), line);
    const size_t marks = count_of(bars, "-._xXoOgfFdDzZbRL");
    const bool is_lane = has_bar_line ? length <= LONGEST_LABEL && marks > 0 &&
                                            2 * marks >= strlen(bars) - count_of(bars, "| ")
                                      : marks >= 8 && marks == strlen(bars) && lane_note(label);
    if (has_bar_line && length == 0) {
        return read_repeats(tab, strchr(line, '-') || strrchr(line, '|')[1] ? line : "", fault);
    }
    if (is_lane) {
        return add_lane(tab, text_trim(label), bars, fault);
    }
    return (has_bar_line && tab->lane_count) || read_prose(tab, line, fault);
}

bool drum_tab_read(char *text, Part *part, Fault *fault) {
    g_autoptr(GRegex) mark =
        g_regex_new("(?<![a-z0-9])(?|[x\u00D7] ?([0-9]+)|([0-9]+) ?(?:x|\u00D7|times))(?![a-z0-9])",
                    G_REGEX_CASELESS, 0, NULL);
    Tab tab = {part, .swing = 0.5, .repeats = 1, .repeat_mark = mark};
    bool ok = true;
    for (char *line; ok && (line = text_next_line(&text));) {
        tab.line++;
        ok = read_line(&tab, text_trim(line), fault);
    }
    ok = ok && end_system(&tab, fault);
    if (!ok) {
        fault_prefix(fault, "line %d: ", tab.line);
    }
    part->bars = tab.bars;
    ok = ok &&
         (tab.bars > 0 ||
          FAIL(fault, "there is no drum tab in it; a lane looks like SD|----o-------o---|")) &&
         stickings_finish_part(&tab.stickings, part, fault);
    ARRAY_CLEANUP(&tab.stickings);
    return ok;
}
