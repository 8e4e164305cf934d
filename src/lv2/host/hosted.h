// One running plugin. Private to this folder.
#pragma once

#include "src/lv2/host/services.h"
#include "src/lv2/host/world.h"

typedef enum {
    ROLE_OTHER,
    ROLE_CONTROL,
    ROLE_EVENTS_IN,
    ROLE_EVENTS_OUT,
    ROLE_LEFT,
    ROLE_RIGHT,
    ROLE_BOTH
} PortRole;

typedef struct {
    PortRole role;
    void *buffer;
    uint32_t bytes;
    float value; // of a control
} HostedPort;

typedef struct {
    Instrument instrument;
    World world;
    const LilvPlugin *plugin;
    LilvInstance *instance;
    bool active;
    HostedPort *ports;
    uint32_t port_count, midi_port;
    LV2_URID sequence_urid, chunk_urid, midi_urid;
    bool worked; // in the latest run
    int64_t release_frames,
        held_frames[MIDI_NOTES]; // how long a drum's note may be held, and has left
    Services services;
} Hosted;

// Audio thread.
bool hosted_run(Instrument *self, const InstrumentBlock *block);
