#include "src/files/wording.h"

#include "src/files/text.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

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

Phrase phrase_round(const char *preset, bool daily, const Target *target) {
    const unsigned long long seed = target->seed;
    const Phrase origin =
        daily ? phrase("Daily %llu-%02llu-%02llu", seed / 10000, seed / 100 % 100, seed % 100)
        : target->seeded ? phrase("seed %llu", seed)
                         : phrase("%s", "");
    const Phrase metre = target->metre.beats == 4 && target->metre.unit == 4
                             ? phrase("%s", "")
                             : phrase(" in %d/%d", target->metre.beats, target->metre.unit);
    const Phrase silence =
        target->silent_bars ? phrase(", %d of silence", target->silent_bars) : phrase("%s", "");
    return phrase("%s%s%s%s%.6g BPM%s, %d bar%s of click%s", preset,
                  *preset && *origin.text ? ", " : "", origin.text,
                  *preset || *origin.text ? ": " : "", target->bpm, metre.text,
                  target->audible_bars, plural((size_t)target->audible_bars), silence.text);
}

Phrase phrase_latency(Latency latency) {
    return phrase("%.1f ms (%s)", latency.ms, LATENCY_BASIS_NAMES[latency.basis]);
}

static void add(Lines *lines, const char *label, Phrase text) {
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

void lines_of_figures(Lines *lines, const Take *take, const Assessment *assessment) {
    const Classic *classic = &assessment->classic;
    if (assessment->scoring == SCORING_CLASSIC) {
        add(lines, "Mean drift", phrase("%.1f ms", classic->drift_ms));
        add(lines, "Your tempo", phrase_tempo(classic->tempo_bpm, take->rules.target.bpm));
        add(lines, "Silent taps", phrase("%d", classic->silent_taps));
        add(lines, "Missed beats", phrase("%d", classic->missed_beats));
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
    add(lines, "Hits",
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
        add(lines, "Input", phrase("%s, %s map, %s", source->name, source->kit.name, latency.text));
    }
    const Phrase latency = phrase_latency(take->output_latency);
    add(lines, "Output",
        take->extra_latency_ms != 0
            ? phrase("%s, and %.1f ms of your own", latency.text, take->extra_latency_ms)
            : latency);
    if (!take_is_reliable(take)) {
        add(lines, "Not reliable",
            phrase("%u dropout%s, %u lost message%s; try a larger buffer", take->dropouts,
                   plural(take->dropouts), take->lost_messages, plural(take->lost_messages)));
    }
    if (!take->complete) {
        add(lines, "Incomplete", phrase("the round was cut short"));
    }
}
