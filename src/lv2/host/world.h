// lilv's world, and the terms that we ask it about. Private to this folder.
#pragma once

#include "src/lv2/host/host.h"

#include <lilv/lilv.h>

typedef enum {
    URI_INPUT,
    URI_AUDIO,
    URI_CONTROL,
    URI_CV,
    URI_ATOM,
    URI_MIDI_EVENT,
    URI_OPTIONAL,
    URI_PRESET,
    URI_LABEL,
    URI_MINIMUM_SIZE,
    URIS
} KnownUri;

typedef struct {
    LilvWorld *lilv;
    LilvNode *uris[URIS];
} World;

// Clean up either way.
bool world_init(World *world, Fault *fault);
void world_cleanup(World *world);

bool world_port_is(const World *world, const LilvPlugin *plugin, uint32_t port, KnownUri kind);
const char *world_port_symbol(const LilvPlugin *plugin, uint32_t port);

// The port that takes MIDI; -1 if the plugin has none, or gives no audio.
int world_midi_port(const World *world, const LilvPlugin *plugin);

// The preset with this name, to be freed; NULL if there is none. Unless it is NULL, `names` gets
// those of the presets before it.
LilvNode *world_find_preset(const World *world, const LilvPlugin *plugin, const char *name,
                            char names[PATH_SIZE]);
