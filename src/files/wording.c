#include "src/files/wording.h"

#include "src/files/game_wording.h"
#include "src/files/salvo_wording.h"
#include "src/files/text.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

Phrase phrase(const char *format, ...) {
    Phrase result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    TEXT_CLEAN(result.text, result.text);
    return result;
}

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

Phrase phrase_drill(const Drill *drill) {
    const Target target = drill_target(drill);
    return phrase_round(drill->name, drill->daily, drill_is_plain(drill), &target);
}

Phrase phrase_take(const Take *take) {
    return phrase_round(take->preset, take->daily, take->rules.plain, &take->rules.target);
}

Phrase phrase_round(const char *preset, bool daily, bool plain, const Target *target) {
    const unsigned long long seed = target->seed;
    const Phrase origin =
        daily ? phrase("Daily %llu-%02llu-%02llu", seed / 10000, seed / 100 % 100, seed % 100)
        : target->seeded ? phrase("seed %llu", seed)
                         : phrase("%s", "");
    const Phrase metre = target->metre.beats == 4 && target->metre.unit == 4
                             ? phrase("%s", "")
                             : phrase(" in %d/%d", target->metre.beats, target->metre.unit);
    // A drill's target is only its opening, which would mislead.
    if (!plain && *preset) {
        return phrase("%s%s%s: %.6g BPM%s", preset, *origin.text ? ", " : "", origin.text,
                      target->bpm, metre.text);
    }
    const Phrase silence =
        target->silent_bars ? phrase(", %d of silence", target->silent_bars) : phrase("%s", "");
    return phrase("%s%s%s%s%.6g BPM%s, %d bar%s of click%s", preset,
                  *preset && *origin.text ? ", " : "", origin.text,
                  *preset || *origin.text ? ": " : "", target->bpm, metre.text,
                  target->audible_bars, plural((size_t)target->audible_bars), silence.text);
}

Phrase phrase_course(const Take *take) {
    const Target *target = &take->rules.target;
    if (take->rules.scoring == SCORING_SALVO) {
        return phrase("salvo, %s", phrase_salvo_rules(&take->rules.game.salvo).text);
    }
    if (take->rules.scoring == SCORING_TUNNEL && take->altered) {
        return phrase("tunnel, altered, from %.6g BPM", target->bpm);
    }
    if (*take->preset && !take->altered) {
        return phrase("%s", take->preset);
    }
    return phrase("%s%s%.6g BPM, %d/%d, %d+%d bars", take->preset, *take->preset ? " at " : "",
                  target->bpm, target->metre.beats, target->metre.unit, target->audible_bars,
                  target->silent_bars);
}

Phrase phrase_time(int64_t since_1970_s) {
    Phrase result = {""};
    struct tm local;
    if (localtime_r(&(time_t){since_1970_s}, &local)) {
        strftime(result.text, sizeof result.text, "%F %R", &local);
    }
    return result;
}

Phrase phrase_latency(Latency latency) {
    return phrase("%.1f ms (%s)", latency.ms, LATENCY_BASIS_NAMES[latency.basis]);
}

void lines_add(Lines *lines, const char *label, Phrase text) {
    if (lines->count < COUNT_OF(lines->items)) {
        Line *line = &lines->items[lines->count++];
        line->label = label;
        TEXT_COPY(line->text, text.text);
    }
}

static Phrase phrase_tempo(double played_bpm, double target_bpm) {
    return isnan(played_bpm) ? phrase("none (target %.6g)", target_bpm)
                             : phrase("%.1f BPM (target %.6g)", played_bpm, target_bpm);
}

Phrase phrase_lateness(double ms) {
    if (isnan(ms) || fabs(ms) < 0.5) {
        return phrase(isnan(ms) ? "-" : "on time");
    }
    return phrase("%.0f ms %s", fabs(ms), ms < 0 ? "ahead" : "behind");
}

static Phrase phrase_spread(double ms) {
    return isnan(ms) ? phrase("-") : phrase("%.0f ms", ms);
}

const char *const PAD_HEADINGS[PAD_COLUMNS] = {"Pad",    "Hits",           "Under the click",
                                               "spread", "In the silence", "spread"};

static double hits_of(const Groove *groove, int pad) {
    return groove->pads[pad].click.count + groove->pads[pad].silence.count;
}

size_t pad_rows(const Groove *groove, PadRow *rows, size_t most) {
    size_t count = 0;
    for (int pad = 0; pad < PAD_COUNT; pad++) {
        size_t busier = 0;
        for (int other = 0; other < PAD_COUNT; other++) {
            busier += hits_of(groove, other) > hits_of(groove, pad) ||
                      (other < pad && hits_of(groove, other) == hits_of(groove, pad));
        }
        if (hits_of(groove, pad) > 0 && busier < most) {
            const PadTiming *timing = &groove->pads[pad];
            const PadName name = pad_name((Pad)pad);
            const Phrase cells[PAD_COLUMNS] = {
                phrase("%s", name.text),
                phrase("%.0f", hits_of(groove, pad)),
                phrase_lateness(moments_mean(&timing->click)),
                phrase_spread(moments_deviation(&timing->click)),
                phrase_lateness(moments_mean(&timing->silence)),
                phrase_spread(moments_deviation(&timing->silence)),
            };
            for (int column = 0; column < PAD_COLUMNS; column++) {
                TEXT_COPY(rows[count].cells[column], cells[column].text);
            }
            count++;
        }
    }
    return count;
}

Phrase phrase_pad_row(const PadRow *row) {
    const char *cells[PAD_COLUMNS];
    for (int column = 0; column < PAD_COLUMNS; column++) {
        cells[column] = row ? row->cells[column] : PAD_HEADINGS[column];
    }
    return phrase("%-14s %5s %18s %8s %18s %8s", cells[0], cells[1], cells[2], cells[3], cells[4],
                  cells[5]);
}

Phrase phrase_verdict(const Assessment *assessment) {
    return scoring_is_game(assessment->scoring) ? phrase_outcome(&assessment->match)
                                                : phrase("%s", score_verdict(assessment->score));
}

Phrase phrase_advice(const Assessment *assessment) {
    if (scoring_is_game(assessment->scoring)) {
        return phrase_lesson(&assessment->match);
    }
    const Advice *advice = &assessment->advice;
    if (assessment->groove.doubt != DOUBT_NONE) {
        return phrase("%s", doubt_reason(assessment->groove.doubt));
    }
    return phrase("%s%s%s", advice->sentences[0], advice->count > 1 ? " " : "",
                  advice->sentences[1]);
}

static void add_groove_figures(Lines *lines, const Groove *groove) {
    if (!isnan(groove->mean_error_ms)) {
        lines_add(lines, groove->gaps.count ? "Mean drift" : "Mean error",
                  phrase("%.1f ms", groove->mean_error_ms));
    }
    if (groove->gaps.count == 1 && !isnan(groove->tempo_error_bpm)) {
        const double bpm = groove->gaps.items[0].bpm;
        lines_add(lines, "Your tempo", phrase_tempo(bpm + groove->tempo_error_bpm, bpm));
    } else if (!isnan(groove->tempo_error_pct)) {
        lines_add(lines, "Your tempo",
                  phrase("%+.1f%% (%+.1f BPM) in the gaps", groove->tempo_error_pct,
                         groove->tempo_error_bpm));
    }
    if (!isnan(groove->spread_ms)) {
        const Phrase offset = phrase_lateness(groove->offset_ms);
        lines_add(lines, "With the click",
                  phrase("%s, spread %.0f ms", offset.text, groove->spread_ms));
    }
    if (groove->missed_beats) {
        lines_add(lines, "Missed beats", phrase("%d", groove->missed_beats));
    }
}

static void add_grid_figures(Lines *lines, const GridScore *grid) {
    if (grid->hits) {
        lines_add(lines, "Mean error", phrase("%.1f ms", grid->mean_error_ms));
        lines_add(lines, "On average", phrase_lateness(grid->offset_ms));
    }
    lines_add(lines, "Missed",
              grid->gated ? phrase("%d, and %d of %d gated", grid->missed, grid->gated, grid->hits)
                          : phrase("%d", grid->missed));
}

static void add_tempos(Lines *lines, const Schedule *schedule) {
    double lowest = INFINITY;
    double highest = 0;
    for (size_t i = 0; i < schedule->sections.count; i++) {
        const Section *section = &schedule->sections.items[i];
        lowest = fmin(lowest, fmin(section->bpm, section->end_bpm));
        highest = fmax(highest, fmax(section->bpm, section->end_bpm));
    }
    if (highest > lowest) {
        lines_add(lines, "Tempo", phrase("%.6g to %.6g BPM", lowest, highest));
    }
}

Phrase phrase_gap(const Schedule *schedule, const Gap *gap) {
    const Phrase landing =
        isnan(gap->end_drift_ms) ? phrase("lost") : phrase_lateness(gap->end_drift_ms);
    return phrase("Bar %-4d %3d beats  %4d  %s", schedule_bar_at(schedule, gap->start_beat),
                  gap->beats, gap->score, landing.text);
}

void lines_of_figures(Lines *lines, const Take *take, const Assessment *assessment) {
    if (scoring_is_game(assessment->scoring)) {
        lines_of_match(lines, &assessment->match);
        return;
    }
    const Classic *classic = &assessment->classic;
    if (assessment->scoring == SCORING_CLASSIC) {
        lines_add(lines, "Mean drift", phrase("%.1f ms", classic->drift_ms));
        lines_add(lines, "Your tempo", phrase_tempo(classic->tempo_bpm, take->rules.target.bpm));
        lines_add(lines, "Silent taps", phrase("%d", classic->silent_taps));
        lines_add(lines, "Missed beats", phrase("%d", classic->missed_beats));
    } else if (assessment->scoring == SCORING_GRID) {
        add_grid_figures(lines, &assessment->grid);
    } else if (assessment->scoring == SCORING_GROOVE) {
        add_groove_figures(lines, &assessment->groove);
    }
    add_tempos(lines, &take->schedule);
    if (assessment->gaps.count > 1) {
        Phrase landings = {""};
        for (size_t i = 0; i < assessment->gaps.count; i++) {
            const double ms = assessment->gaps.items[i].end_drift_ms;
            landings = isnan(ms) ? phrase("%slost ", landings.text)
                                 : phrase("%s%+.0f ", landings.text, round(ms) + 0.0);
        }
        lines_add(lines, "You landed", phrase("%sms", landings.text));
    }
    if (assessment->gaps.count == 1 && !isnan(assessment->gaps.items[0].end_drift_ms)) {
        lines_add(lines, "You landed", phrase_lateness(assessment->gaps.items[0].end_drift_ms));
    }
}

static void add_set_aside(Lines *lines, const Assessment *assessment) {
    size_t total = 0;
    Phrase reasons = {""};
    for (int reason = ASIDE_NO + 1; reason < ASIDE_COUNT; reason++) {
        if (assessment->set_aside[reason]) {
            reasons = phrase("%s%s%zu %s", reasons.text, total ? ", " : "",
                             assessment->set_aside[reason], ASIDE_NAMES[reason]);
            total += assessment->set_aside[reason];
        }
    }
    const size_t hits = total + assessment->set_aside[ASIDE_NO];
    lines_add(lines, "Hits",
              total ? phrase("%zu, of which %zu set aside: %s", hits, total, reasons.text)
                    : phrase("%zu, none set aside", hits));
}

void lines_of_conditions(Lines *lines, const Take *take, const Assessment *assessment) {
    add_set_aside(lines, assessment);
    if (!take->rate_hz) {
        return;
    }
    for (size_t i = 0; i < take->sources.count; i++) {
        const Source *source = &take->sources.items[i];
        const Phrase latency = phrase_latency(source->latency);
        lines_add(lines, "Input",
                  phrase("%s, %s map, %s", source->name, source->kit.name, latency.text));
    }
    const Phrase latency = phrase_latency(take->output_latency);
    lines_add(lines, "Output",
              take->extra_latency_ms != 0
                  ? phrase("%s, and %.1f ms of your own", latency.text, take->extra_latency_ms)
                  : latency);
    bool unplugged = false;
    double lost_ms = 0;
    for (size_t i = 0; i < take->outages.count; i++) {
        unplugged = unplugged || take->outages.items[i].kind == OUTAGE_UNPLUGGED;
        lost_ms += take->outages.items[i].until_ms - take->outages.items[i].from_ms;
    }
    if (!take_is_reliable(take)) {
        lines_add(lines, "Not reliable",
                  phrase("%u dropout%s, %u lost message%s; %s", take->dropouts,
                         plural(take->dropouts), take->lost_messages, plural(take->lost_messages),
                         unplugged ? "check the kit's cable" : "try a larger buffer"));
    }
    if (take->outages.count) {
        lines_add(lines, "Not scored",
                  phrase("%.2f s in which strokes could not arrive", lost_ms / 1000));
    }
    if (!take->complete) {
        lines_add(lines, "Incomplete", phrase("the round was cut short"));
    }
}
