// Renders a take to an audio file, with no server and in constant memory.
#pragma once

#include "src/files/audio_file.h"
#include "src/files/paths.h"
#include "src/session/playback.h"

// Told the share that is done, from 0 to 1. Returns false to give up.
typedef bool (*Progress)(double share);

typedef enum { STEM_MIX, STEM_CLICK, STEM_KIT } Stem;

typedef struct {
    AudioFormat format;
    Sounds sounds;
    int tape; // or NO_TAPE
    bool reveal;
    Stem stem;
    int64_t frames;
    Progress progress; // may be NULL
} Bounce;

// Writes into an open draft, with a marker where each silence starts and ends.
bool bounce(const Take *take, const Bounce *job, const Draft *draft, Fault *fault);
