// The live equipment: a server, our client on it, and its connections. It outlasts any one round.
#pragma once

#include "src/jack/server.h"
#include "src/session/inputs.h"

typedef struct {
    Setup setup;
    Listener listener;
    Server server; // if we had to start one
    Driver *driver;
    Inputs inputs;
    char output[TEXT_SIZE]; // the port that we play to; empty for none
    Latency output_latency;
    uint64_t scanned_us;
    uint64_t moved_us; // when the audio was last seen to run
    uint32_t cycles;
} Rig;

// Returns once all connections carry sound.
Rig *rig_new(const Setup *setup, Listener listener, Fault *fault);
void rig_free(Rig *rig);

// Keeps connections and latencies up to date. Fails once the server is of no more use.
bool rig_tend(Rig *rig, Fault *fault);

bool rig_set_sounds(Rig *rig, const Sounds *sounds, Fault *fault);

// The most that is taken off any input's arrivals.
int64_t rig_longest_latency_frames(const Rig *rig);

// The ports that automatic connection gives out_l and out_r: the first two of the first device.
bool rig_default_outputs(jack_client_t *client, PortInfos *outputs, Fault *fault);
