// Keeps a pair of our ports connected: to those that were named, or else to the default device.
// What someone disconnects by hand is left as they have it.
#pragma once

#include "src/jack/graph.h"
#include "src/jack/setup.h"

typedef struct {
    char port[TEXT_SIZE], device[TEXT_SIZE];
    bool linked; // when it was last looked at
    bool lost;   // with its port, so it is ours to mend
} PatchCord;

typedef struct {
    jack_client_t *client;
    jack_port_t *own[2];
    PortKind kind;
    bool automatic;
    PatchCord cords[MAX_SOURCES]; // for the left port and the right in turn
    size_t count;
} Patch;

typedef enum { PATCH_SAME, PATCH_LOST, PATCH_BACK, PATCH_MOVED } PatchNews;

// Set all before `cords` first. Fails if a named port is not there.
bool patch_connect(Patch *patch, const StringList *named, Fault *fault);

// Mends and moves its cords. `port_left` is whether any port has gone since the last call.
PatchNews patch_tend(Patch *patch, bool port_left);

bool patch_is_lost(const Patch *patch); // every cord of it
