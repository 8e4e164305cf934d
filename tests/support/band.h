// Songs to test with, whose beats are known.
#pragma once

#include "engine/base/array.h"

typedef struct {
    double bpm, first_ms, seconds;
    double sway; // the share by which its tempo comes and goes
    int rate_hz;
    bool full; // with drums, bass and a pad; otherwise one short burst a beat
} BandSetup;

// In the format that the name's ending says. Returns the times of its beats, to be cleaned up.
Numbers band_record(const char *path, BandSetup band);

// A bass on each beat, and drums on each beat from the second bar on.
void band_write_midi(const char *path, double bpm, int bars);
