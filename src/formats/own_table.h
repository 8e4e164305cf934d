// The further columns of a table that we exported. They say what each hit counted as, and the first
// row says what round it was, so that the table scores as its take did.
#pragma once

#include "src/formats/cells.h"
#include "src/formats/recording.h"

typedef enum {
    OWN_FRAME,
    OWN_PAD,
    OWN_REASON,
    OWN_SOURCE,
    OWN_HELD,
    OWN_ROUND,
    OWN_COLUMNS
} OwnColumn;

typedef struct {
    bool ours;
    size_t columns[OWN_COLUMNS];
    Numbers held_ms; // for each row
} OwnTable;

OwnTable own_table_of(const Row *header);

// Adds to a row's message and to the recording's sources. A fault does not name the line.
bool own_table_read_row(OwnTable *table, const Row *row, TakeMessage *timed, Recording *recording,
                        Fault *fault);

// Once the rows' messages have their times, appends a release for each key that was held. False
// when memory runs out.
bool own_table_release_keys(const OwnTable *table, TakeMessages *messages);
