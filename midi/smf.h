// Reads Standard MIDI Files. It is written here because the only C library for it, libsmf, aborts
// on a truncated file.
#pragma once

#include "engine/fault.h"
#include "midi/take.h"

typedef struct {
    double quarter; // where it starts, in quarter notes
    Metre metre;
} MetreChange;

// A zeroed one is empty.
typedef struct {
    TakeMessages messages; // the hits and chokes of all tracks, in order, at the file's own times
    TempoMap quarters;     // with the quarter note as its beat
    ARRAY(MetreChange) metres; // the first is at 0
} Smf;

// Whether the bytes open as a MIDI file does, bare or wrapped in RIFF.
bool smf_recognise(const uint8_t *bytes, size_t size);

// A fault names the byte. Clean up either way.
bool smf_read(Smf *smf, const uint8_t *bytes, size_t size, Fault *fault);
void smf_cleanup(Smf *smf);
