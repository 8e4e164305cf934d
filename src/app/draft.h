// A drum part as a grid of steps that the player fills in.
#pragma once

#include "engine/parts/part.h"
#include "src/report/sheet.h"

enum { MOST_DRAFT_BARS = 32, MOST_BAR_SLOTS = 96, DRAFT_SLOTS = MOST_DRAFT_BARS * MOST_BAR_SLOTS };

// A zeroed one can be cleaned up.
typedef struct {
    Part *part; // as the grid has it now; it may have no notes
    uint8_t
        lanes[SHEET_LANES]; // the plain note of each, from the top; below them come the stickings
    int32_t lane_count, steps; // the second in a beat
    double swing;
    char letters[SHEET_LANES + 1][DRAFT_SLOTS]; // as in a tab; 0 for none
    int32_t lane, slot;                         // of the cursor
    bool unsaved;
} Draft;

// `from` may be NULL for an empty bar. Fails for a part that no grid can hold.
bool draft_open(Draft *draft, const Part *from, Fault *fault);
void draft_cleanup(Draft *draft);

int32_t draft_bar_slots(const Draft *draft);
Phrase draft_lane_name(const Draft *draft, int32_t lane);
Phrase phrase_draft_cursor(const Draft *draft); // "snare, bar 1, 2&: accent"

void draft_move(Draft *draft, int32_t lanes, int32_t slots);
void draft_change(Draft *draft);           // the step at the cursor, to its next kind of stroke
void draft_add_bars(Draft *draft, int by); // a new one repeats the last
void draft_next_steps(Draft *draft);       // to the next grid that holds all of its notes

// Among the user's parts, under a name that `name` gets.
bool draft_save(Draft *draft, const char *title, char name[NAME_SIZE], Fault *fault);
