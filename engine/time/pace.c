#include "engine/time/pace.h"

#include "engine/base/maths.h"

int32_t pace_song_beat(const Pace *pace, int32_t beat) {
    return pace->first_beat + wrap((int64_t)beat + pace->skipped_beats, pace->beats);
}

double pace_beat_ms(const Pace *pace, int32_t beat) {
    const int32_t own = pace_song_beat(pace, beat);
    const double opening_ms = tempo_map_beat_ms(pace->map, own);
    const double whole_ms = tempo_map_ms(pace->map, own + 1) - tempo_map_ms(pace->map, own);
    // The difference carries rounding, which would make each beat a change of tempo.
    return fabs(whole_ms - opening_ms) < 1e-6 ? opening_ms : whole_ms;
}

double pace_bpm(const Pace *pace, int32_t beat, double bpm) {
    const double share =
        pace->map && beat >= 0 ? MS_PER_MINUTE / pace_beat_ms(pace, beat) / pace->bpm : 1;
    return fabs(share - 1) < 1e-12 ? bpm : bpm * share;
}
