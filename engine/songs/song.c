#include "engine/songs/song.h"

#include "engine/base/maths.h"

// One beat may lie outside the range of tempos, as under a fermata.
#define SHORTEST_BEAT_MS (MS_PER_MINUTE / MAX_BPM / 4)
#define LONGEST_BEAT_MS (MS_PER_MINUTE / MIN_BPM * 20)

enum { OPENING_BEATS = 8 };

const char *const BEAT_BASIS_NAMES[BEAT_BASES] = {"unknown", "given", "midi", "tapped"};

Song *song_new(void) {
    Song *song = calloc(1, sizeof *song);
    if (song) {
        song->metre = (Metre){4, 4};
    }
    return song;
}

void song_free(Song *song) {
    if (song) {
        ARRAY_CLEANUP(&song->beats);
        ARRAY_CLEANUP(&song->peaks);
        part_free(song->part);
    }
    free(song);
}

static bool check_beats(const Song *song, const TempoMap *beats, double bars, Fault *fault) {
    if (bars < 1) {
        return FAIL(fault, "the first beat, at %.0f ms, lies at or past the song's end, at %.0f ms",
                    tempo_map_ms(beats, 0), song->length_ms);
    }
    if (!(bars <= MAX_BARS)) {
        return FAIL(fault, "the song has more than the limit of %d bars", MAX_BARS);
    }
    for (int32_t beat = 0; beat < (int32_t)bars * song->metre.beats; beat++) {
        const double beat_ms = tempo_map_ms(beats, beat + 1) - tempo_map_ms(beats, beat);
        if (!(beat_ms >= SHORTEST_BEAT_MS && beat_ms <= LONGEST_BEAT_MS)) {
            return FAIL(fault, "bar %d is at %.4g BPM, which no one can play to",
                        beat / song->metre.beats + 1, MS_PER_MINUTE / beat_ms);
        }
    }
    return true;
}

bool song_set_beats(Song *song, TempoMap beats, BeatBasis basis, Fault *fault) {
    // Padding at the end of a file opens no bar.
    const double bars = ceil((tempo_map_beat(&beats, song->length_ms) - 0.2) / song->metre.beats);
    if (!check_beats(song, &beats, bars, fault)) {
        ARRAY_CLEANUP(&beats);
        return false;
    }
    ARRAY_CLEANUP(&song->beats);
    song->beats = beats;
    song->basis = basis;
    song->bars = (int32_t)bars;
    return true;
}

bool song_set_steady(Song *song, double bpm, double first_beat_ms, BeatBasis basis, Fault *fault) {
    TempoMap beats = {0};
    return (ARRAY_PUSH(&beats, (TempoSpan){0, first_beat_ms, MS_PER_MINUTE / bpm}) ||
            FAIL_MEMORY(fault)) &&
           song_set_beats(song, beats, basis, fault);
}

Pace song_pace(const SongPlan *plan) {
    // In steps of a BPM: a tempo is shown no finer than it is known.
    static const double STEPS[BEAT_BASES] = {1, 1e6, 100, 10};
    const Song *song = plan->song;
    if (!song) {
        return (Pace){0};
    }
    Pace pace = {&song->beats, plan->first_bar * song->metre.beats, plan->bars * song->metre.beats};
    const double beats = song->basis == BEAT_TAPPED ? fmin(OPENING_BEATS, pace.beats) : 1;
    const double opening_ms =
        tempo_map_ms(pace.map, pace.first_beat + beats) - tempo_map_ms(pace.map, pace.first_beat);
    const double steps = STEPS[song->basis];
    pace.bpm = clamp(round(steps * beats * MS_PER_MINUTE / opening_ms) / steps, MIN_BPM, MAX_BPM);
    return pace;
}

int32_t song_bar(const SongPlan *plan, double beat) {
    return plan->first_bar + wrap((int64_t)fmax(0, beat) / plan->song->metre.beats, plan->bars) + 1;
}

Phrase phrase_song(const SongPlan *plan) {
    const char *title = plan->song->title;
    return plan->bars == plan->song->bars ? phrase("%s", title)
           : plan->bars == 1              ? phrase("%s, bar %d", title, plan->first_bar + 1)
                                          : phrase("%s, bars %d to %d", title, plan->first_bar + 1,
                                                   plan->first_bar + plan->bars);
}
