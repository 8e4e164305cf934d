// Two pieces of equipment with known delays that they do not report: a cable, and a drum module.
#pragma once

#include "tests/support/stage.h"

enum { GEAR_FRAMES = 1 << 15 };

typedef struct {
    uint32_t cable_frames;              // from "gear:from" to "gear:back"
    uint32_t note_frames, sound_frames; // from a stroke to "gear:notes" and to "gear:sound"
    uint32_t stroke_every_frames;

    jack_client_t *client;
    jack_port_t *from, *back, *notes, *sound;
    float cable[GEAR_FRAMES];
} Gear;

// One at a time. Returns once it runs; the strokes fall on multiples of `stroke_every_frames`.
void gear_start(const Gear *setup);
void gear_stop(void);
