// What this player does under the click: which pad plays in which slot of which beat of the bar,
// how hard, and how far from the slot.
#pragma once

#include "engine/scoring/groove/layout.h"
#include "engine/time/schedule.h"

typedef struct {
    Layout layout;
    double beat_ms;
    int32_t bar_beats;
    double strokes_per_beat;

    double offset; // the median over all pads
    double voice_offsets[MAX_VOICES];
    double offsets[MAX_VOICES][MAX_SLOTS];
    double scatter; // around those; NaN with too few strokes to tell

    // The log odds of a stroke in each place. What a beat costs makes up for the places left empty.
    float odds[MAX_VOICES][MAX_BEATS_PER_BAR][MAX_SLOTS];
    float repeat_odds; // of a second stroke of one voice in one slot: a flam, or a chord on keys
    double beat_cost;

    // Whether a stroke is soft or loud for its voice also hints at its slot.
    double loud_from[MAX_VOICES];
    float loudness_odds[MAX_VOICES][MAX_SLOTS][2];
} GrooveModel;

// Places the strokes that teach, and learns from them. False when memory runs out.
bool groove_model_learn(GrooveModel *model, const Layout *layout, const Schedule *schedule,
                        double beat_ms, Strokes *strokes);

// How far a placed stroke lies from where this player puts such a stroke under the click.
static inline double groove_model_error(const GrooveModel *model, const Stroke *stroke) {
    return stroke->at - layout_position(&model->layout, stroke) -
           model->offsets[stroke->voice][stroke->slot];
}
