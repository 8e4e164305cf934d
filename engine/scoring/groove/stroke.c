#include "engine/scoring/groove/stroke.h"

#include "engine/scoring/taps.h"

#include <math.h>

#define CHORD_MS 30.0
enum { CATCH_UP_BEATS = 2, LARGEST_CHORD = 16 };

// After a gap, the player takes a moment to find the click again.
static bool teaches(const Schedule *schedule, double at) {
    const double beat = at + 0.25; // an early stroke belongs to the beat that it anticipates
    const Section *section = schedule_section_at(schedule, at < 0 ? 0 : beat);
    const bool after_gap = section > schedule->sections.items && section_is_gap(section - 1);
    const double settled =
        section->start_beat + (after_gap ? fmin(CATCH_UP_BEATS, section->beats / 2.0) : -0.125);
    return section->kind == SECTION_CLICK && beat >= settled &&
           beat < section_end_beat(section) + 0.125;
}

static void share_chord(Stroke *first, const Stroke *end) {
    for (Stroke *stroke = first; stroke < end; stroke++) {
        stroke->share = 1.0 / (double)(end - first);
    }
}

bool strokes_gather(Strokes *strokes, const Performance *performance) {
    if (!ARRAY_RESERVE(strokes, performance->hits->count + 1)) {
        return false;
    }
    // A player can be late by any amount, but not by as much again as the round is long.
    const double last_beat = 2.0 * schedule_end_beat(performance->schedule) + 8;
    const double faint_velocity = taps_faint_velocity(performance->hits);
    uint8_t voices[PAD_COUNT] = {0};
    uint8_t voice_count = 0;
    size_t chord = 0;
    double chord_ms = -INFINITY;
    for (size_t i = 0; i < performance->hits->count; i++) {
        const Hit *hit = &performance->hits->items[i];
        const double at = tempo_map_beat(performance->tempo, hit->ms);
        if (hit->rejected != REJECT_NONE || at < -0.5 || at > last_beat) {
            continue;
        }
        if (strokes->count - chord == LARGEST_CHORD && hit->ms - chord_ms <= CHORD_MS) {
            continue; // more than hands and feet can play, and it would only cost time
        }
        if (!voices[hit->pad]) {
            voice_count = (uint8_t)(voice_count + (voice_count < MAX_VOICES));
            voices[hit->pad] = voice_count;
        }
        if (hit->ms - chord_ms > CHORD_MS) {
            share_chord(strokes->items + chord, strokes->items + strokes->count);
            chord = strokes->count;
            chord_ms = hit->ms;
        }
        strokes->items[strokes->count++] =
            (Stroke){.at = at,
                     .held = (float)(hit->held_ms / tempo_map_beat_ms(performance->tempo, at)),
                     .pad = hit->pad,
                     .voice = (uint8_t)(voices[hit->pad] - 1),
                     .velocity = hit->velocity,
                     .faint = hit->velocity < faint_velocity,
                     .grace = taps_is_grace(performance->hits, i),
                     .teaches = teaches(performance->schedule, at)};
    }
    share_chord(strokes->items + chord, strokes->items + strokes->count);
    return true;
}

StrokeSpan strokes_between(const Strokes *strokes, double from, double until) {
    const size_t first = ARRAY_COUNT_BELOW(strokes, Stroke, at, from);
    return (StrokeSpan){strokes->items + first,
                        ARRAY_COUNT_BELOW(strokes, Stroke, at, fmax(from, until)) - first};
}
