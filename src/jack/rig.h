// The live equipment: a server, our client on it, and its connections. It outlasts any one round.
#pragma once

#include "src/jack/inputs.h"
#include "src/jack/server.h"

// The far end of our audio, one way or the other.
typedef struct {
    char port[TEXT_SIZE]; // empty while nothing is connected
    double reported_ms;
    Latency latency; // the one in use
} AudioLink;

typedef struct {
    Setup setup;
    Listener listener;
    Server server; // if we had to start one
    Driver *driver;
    Inputs inputs;
    AudioLink output, audio_in;
    Calibrations calibrations;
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

// What an audio term is stored under.
Calibration rig_calibration(const Rig *rig, LatencyTerm term);

// Stores the rig's calibrations, and puts them to use.
bool rig_save_calibrations(Rig *rig, Fault *fault);

// The most that is taken off any input's arrivals.
int64_t rig_longest_latency_frames(const Rig *rig);

// The audio ports that automatic connection takes: the first two of the first device.
bool rig_default_ports(jack_client_t *client, PortKind kind, PortInfos *ports, Fault *fault);
