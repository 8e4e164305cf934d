// The tables of pads and of steps, as cells of text that any view can lay out.
#pragma once

#include "engine/base/phrase.h"
#include "engine/scoring/breakdown.h"

bool breakdown_is_keys(const Breakdown *breakdown);

enum { TABLE_ROWS = 24, TABLE_COLUMNS = 1 + 2 * MAX_BEATS_PER_BAR };

// The first row holds the headings, and the first column the labels. One with no rows has nothing
// to show.
typedef struct {
    char cells[TABLE_ROWS][TABLE_COLUMNS][20];
    int32_t rows, columns;
} Table;

// A row for each of the `most` busiest pads, in the kit's order.
void table_of_pads(Table *table, const Breakdown *breakdown, int32_t most);

// A column for each step that is played as a habit: the offset, spread and velocity of all its
// hits, and then each pad's offset.
void table_of_steps(Table *table, const Breakdown *breakdown);

#define STEPS_CAPTION                                                                              \
    "Each step of the bar: offset and spread in ms, where - is ahead and + behind."

// The end of the columns from `first` on that fit beside the labels in `width` characters.
int32_t table_fit(const Table *table, int32_t first, int32_t width);

// The label and those columns of one row, lined up.
Phrase phrase_table_row(const Table *table, int32_t row, int32_t first, int32_t end);

#define SCATTER_CAPTION                                                                            \
    "Each dot was played: above its line under the click, and below it in the silence, against "   \
    "your own pulse."
