// What the pads sound through.
#pragma once

#include "engine/notes/message.h"

typedef struct {
    uint32_t offset;
    MidiMessage message; // General MIDI: drums on channel 10, pitches on channel 1
} InstrumentMessage;

typedef struct {
    const InstrumentMessage *messages; // in order of offset
    uint32_t message_count;
    uint32_t frames; // from 1 to MAX_BLOCK_FRAMES
    float *left, *right;
} InstrumentBlock;

// The first member of each kind of instrument.
typedef struct Instrument Instrument;
struct Instrument {
    // Audio thread. Fills both channels, or returns false and leaves them alone if all is silent.
    bool (*run)(Instrument *self, const InstrumentBlock *block);
    // Any other thread.
    void (*free)(Instrument *self);
    uint32_t latency_frames; // from a note to its sound
};
