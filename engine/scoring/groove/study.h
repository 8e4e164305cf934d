// What the steps of the groove analysis share. Private to this folder.
#pragma once

#include "engine/scoring/groove/groove.h"

// Errors that are added up, each as often as it counts.
typedef struct {
    double beats, ms;
    double count;
} Errors;

static inline void errors_add(Errors *errors, double beats, double beat_ms, double count) {
    errors->beats += count * fabs(beats);
    errors->ms += count * fabs(beats) * beat_ms;
    errors->count += count;
}

typedef struct {
    const Performance *performance;
    Groove *groove;
    Strokes strokes;
    GrooveModels learnt;
    int32_t longest_rest; // in beats with no stroke, under the click
    StrokeMarks marks;
    ARRAY(Errors) gap_errors; // for each of the groove's gaps
} Study;

static inline double study_beat_ms(const Study *study, double beat) {
    return tempo_map_beat_ms(study->performance->tempo, beat);
}

// Follows the player through a silence: fills in its drift, slips and rests, and appends its marks.
// False when memory runs out.
bool study_silence(Study *study, const Section *section, Gap *gap, TrackingFailure *failure);
