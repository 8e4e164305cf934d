// Beats to milliseconds and back, through any number of tempo changes.
#pragma once

#include "engine/base/array.h"

typedef struct {
    double beat, ms; // where this tempo starts
    double beat_ms;
} TempoSpan;

// Never empty when read. The first span also covers what lies before it, the last what follows.
typedef ARRAY(TempoSpan) TempoMap;

// Changes tempo from `beat` on, which is not before the last change. Beat 0 lies at 0 ms under the
// first tempo. False when memory runs out.
bool tempo_map_change(TempoMap *map, double beat, double bpm);

double tempo_map_ms(const TempoMap *map, double beat);
double tempo_map_beat(const TempoMap *map, double ms);
double tempo_map_beat_ms(const TempoMap *map, double beat); // the length of a beat there
