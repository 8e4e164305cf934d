// Writes a take to an audio file while it is played, on a thread of its own.
//
// A hit has to stand where it was scored, which is earlier than it was heard, and it has to be
// there even when the module made the live sound. So the recorder does not tap the live mix: it
// renders the take again, a moment behind. A slow disk can then lose nothing and hold up no one.
#pragma once

#include "src/playback/playback.h"

#include <pthread.h>

typedef struct Recorder Recorder;

// Creates the file at once, so that a bad path is found before the count-in; one that exists is
// replaced only once the round has begun. The take is borrowed,
// and whoever changes it holds `take_lock`.
Recorder *recorder_new(const char *path, const Take *take, pthread_mutex_t *take_lock,
                       const Sounds *sounds, int64_t most_frames, Fault *fault);

// Says that the take will not change before this frame of the render, nor will the tape if there is
// one. Call it without the lock.
void recorder_advance(Recorder *recorder, int64_t frame, int tape);

// Writes up to `end_frame`, closes the file and frees the recorder. False if any write failed.
bool recorder_finish(Recorder *recorder, int64_t end_frame, int tape, Fault *fault);
