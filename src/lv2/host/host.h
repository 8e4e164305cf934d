// LV2 instruments, through lilv. Not for the audio thread.
#pragma once

#include "engine/base/array.h"
#include "engine/base/capacity.h"
#include "engine/base/fault.h"
#include "src/sounds/instrument.h"

// A choice of instrument is one string, so that it is stored like any other sound:
// "URI|preset=Its name|symbol=value|...", where all but the URI is optional.
#define HOST_PRESET "preset"

typedef struct {
    char uri[TEXT_SIZE];
    char name[TEXT_SIZE];
    char presets[PATH_SIZE];  // their names, joined by commas
    char controls[PATH_SIZE]; // their symbols, likewise
} PluginInfo;

typedef ARRAY(PluginInfo) PluginInfos;

// Appends every installed plugin that takes MIDI and gives audio.
bool host_list(PluginInfos *plugins, Fault *fault);

// The bundle in which hosts find a plugin; empty if they do not.
bool host_locate(const char *uri, char bundle[PATH_SIZE], Fault *fault);

// `wanted` is a URI, a whole name, or a part that only one name has.
bool host_resolve(const char *wanted, char uri[TEXT_SIZE], Fault *fault);

// Returns once the instrument has loaded its sounds. A `live` one does later work on a thread; an
// offline one does it in place, so that a render is the same every time.
Instrument *host_instrument_new(const char *choice, uint32_t rate_hz, bool live, Fault *fault);
