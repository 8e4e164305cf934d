// One block of time as plain data. Each driver fills it in its own way, and the core does the rest.
#pragma once

#include "engine/capacity.h"
#include "midi/message.h"

typedef struct {
    uint32_t offset; // the frame of the cycle that it sounds on
    int32_t arrival; // when it came, in frames from the cycle's start; may lie before it
    uint8_t input;
    MidiMessage message;
} CycleMessage;

typedef enum { BUS_LEFT, BUS_RIGHT, BUS_CLICK, BUS_KIT_LEFT, BUS_KIT_RIGHT, BUS_COUNT } Bus;

typedef struct {
    int64_t start_frame;
    uint32_t frames;
    bool xrun; // the server says that it fell behind

    // For each input, how far to move a message back from its arrival so that it stands against
    // the click as the player heard it.
    int32_t latency_frames[MAX_SOURCES];
    const CycleMessage *messages; // in order of offset
    uint32_t message_count;
    uint32_t lost_messages; // that the driver had no room for

    const float *in_left, *in_right; // the module's own sound; NULL for none
    bool monitor;          // that sound joins the kit's; live, the module has its own speakers
    float *out[BUS_COUNT]; // NULL where it is not wanted
} Cycle;
