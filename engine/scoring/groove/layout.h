// How the player divides a beat: the slots in it that strokes are aimed at.
#pragma once

#include "engine/scoring/groove/stroke.h"
#include "engine/time/pattern.h"

enum { MAX_SLOTS = 20, MAX_LAYOUTS = 5 };

typedef struct {
    double position; // from 0 to 1
    double weight;   // the share of chords that fall on it
    bool spare;      // not part of the groove, but a fill may use it
    Step step;
    double aim; // what figures count from: its place on paper, or its position if it is swung
} Slot;

typedef struct {
    Slot slots[MAX_SLOTS]; // in order; the first is the beat itself
    double offset;         // of the player from the click
    double scatter;        // around a slot
    double evidence;       // the log of how much better this explains the strokes than chance
    double swing;          // as in a Grid
    int32_t count;         // of slots
    bool sways;            // it holds once each stroke's sway is taken out
} Layout;

// Fits each usual way of dividing a beat to the strokes that teach, and writes the best first. Even
// sixteenths fit as well a sixteenth further on, so the offset is the one nearest `usual_offset`.
void layout_fit(Strokes *strokes, double beat_ms, double usual_offset, Layout best[MAX_LAYOUTS]);

// Gives a stroke the slot that best explains it, given how far the player has drifted.
void layout_place(const Layout *layout, double drift, Stroke *stroke);

// The same for a stroke under the click.
static inline void layout_place_heard(const Layout *layout, Stroke *stroke) {
    layout_place(layout, layout->sways ? stroke->sway : 0, stroke);
}

static inline double layout_position(const Layout *layout, const Stroke *stroke) {
    return stroke->beat + layout->slots[stroke->slot].position;
}
