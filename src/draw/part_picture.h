// A part as a picture: drums on a staff or in lanes, and keys in lanes or falling onto a keyboard.
#pragma once

#include "engine/notes/message.h"
#include "engine/scoring/part/note_mark.h"
#include "src/draw/pen.h"

// As large as lets `bars` of it be seen together. With a cursor it turns its own pages, a line at a
// time, so that the next line is always there.
void part_draw(Pen *pen, Rect rect, const PartView *view, int32_t bars, bool in_lanes);

// All of it at one size, for a page. With no pen, it only returns the height that it needs.
double part_draw_whole(Pen *pen, double width, const PartView *view);

// Past a fixed line at the cursor, with `span_beats` in view.
void lanes_draw_scrolling(Pen *pen, Rect rect, const PartView *view, double span_beats);

// `down` says which keys are lit.
void keys_draw_falling(Pen *pen, Rect rect, const PartView *view, double span_beats,
                       const bool down[MIDI_NOTES]);
void keyboard_draw(Pen *pen, Rect rect, uint8_t lowest, uint8_t highest,
                   const bool down[MIDI_NOTES]);

// --- Private to this folder ---

// What a line of the part needs, in spaces of the staff.
typedef struct {
    double margin, beat,
        bar; // across: before the first bar, for each beat, and besides in each bar
    double height;
    double above, hands, marks; // of a staff: the room over its top line, and rows below that line
} LineNeeds;

LineNeeds staff_needs(const PartView *view);
LineNeeds lanes_needs(const PartView *view);
void staff_draw_line(Pen *pen, Rect rect, const PartView *view, const LineNeeds *needs,
                     int32_t first_bar, int32_t bars);
void lanes_draw_line(Pen *pen, Rect rect, const PartView *view, const LineNeeds *needs,
                     int32_t first_bar, int32_t bars);

// The hits that were no note between two beats, along a row whose beat `from` is at `origin`.
void extras_draw(Pen *pen, const PartView *view, double from, double until, Point origin,
                 double beat_width, double size);

// Its number in the round, as the advice has it, and then in the part where that differs.
Phrase phrase_bar_number(const PartView *view, int32_t bar);
