// Renders a take to an audio file, with no server and in constant memory.
#pragma once

#include "src/files/audio_file.h"
#include "src/session/sounds.h"

// Told the share that is done, from 0 to 1. Returns false to give up.
typedef bool (*Progress)(double share);

typedef struct {
    const char *path;
    AudioFormat format;
    Sounds sounds;
    bool reveal;
    int64_t frames;
    Progress progress; // may be NULL
} Bounce;

// Leaves no file behind if it fails.
bool bounce(const Take *take, const Bounce *job, Fault *fault);
