// A stroke once it is known what it was meant for.
#pragma once

#include "engine/scoring/groove/model.h"

enum { UNDER_CLICK = -1 };

typedef struct {
    double position; // where it was meant, in the player's beats
    double at;       // when it was played, with any slip before it put right
    double error;    // from where this player puts such a stroke under the click; drift is in it
    double lateness; // from its place, by the click or by the player's own pulse
    double slipped;  // the drift that slips have added by then
    int32_t gap;     // the number of its silence, or UNDER_CLICK
    int32_t beat;
    Step step;
    Pad pad;
    uint8_t velocity;
    bool faint, stray, fill;
} StrokeMark;

typedef ARRAY(StrokeMark) StrokeMarks;

// A placed stroke, as if under the click.
static inline StrokeMark mark_of(const GrooveModel *model, const Stroke *stroke) {
    const Slot *slot = &model->layout.slots[stroke->slot];
    return (StrokeMark){.position = stroke->beat + slot->aim,
                        .at = stroke->at,
                        .error = groove_model_error(model, stroke),
                        .lateness = stroke->at - stroke->beat - slot->aim,
                        .gap = UNDER_CLICK,
                        .beat = stroke->beat,
                        .step = slot->step,
                        .pad = stroke->pad,
                        .velocity = stroke->velocity,
                        .faint = stroke->faint,
                        .stray = stroke->stray};
}
