// The rig on JACK: a server, our client on it, and its connections. It outlasts any one round.
#pragma once

#include "src/jack/inputs.h"
#include "src/jack/patch.h"
#include "src/jack/server.h"

enum { PATCH_OUT, PATCH_IN, PATCH_BACKING, PATCH_MIDI_OUT, PATCH_COUNT };

typedef struct {
    Rig rig;
    Setup setup;
    Listener listener;
    Server server; // if we had to start one
    Driver *driver;
    Inputs inputs;
    Patch patches[PATCH_COUNT];
    Calibrations calibrations;
    uint64_t scanned_us;
    uint64_t moved_us; // when the audio was last seen to run
    uint32_t cycles;
    uint64_t awaited_us; // since when a round has waited for the transport; 0 if none does
} JackRig;

Rig *rig_open_jack(const Setup *setup, Listener listener, Fault *fault); // a JackRig

// What an audio term is stored under.
Calibration rig_calibration(const JackRig *jack, LatencyTerm term);

// Stores the rig's calibrations, and puts them to use.
bool rig_save_calibrations(JackRig *jack, Fault *fault);
