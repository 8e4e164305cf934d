// One live round with no screen: progress on standard error, the result on standard output.
#pragma once

#include "src/session/studio.h"

typedef struct {
    const Setup *setup;
    const Exercise *exercise;
    const char *wav_path; // may be NULL
    DemoPlayer *demo;     // NULL where a person plays
    bool json;
    int32_t audio_mb; // of the module's sound that the history may hold
} PlainRound;

bool plain_round_run(const PlainRound *job, Fault *fault);
