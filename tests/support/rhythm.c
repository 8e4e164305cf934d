#include "tests/support/rhythm.h"

const Rhythm ROCK = {2, {{PAD_HI_HAT, "x"}, {PAD_KICK, "X...XX.."}, {PAD_SNARE, "..X."}}};
const Rhythm KICK_AND_SNARE = {2, {{PAD_KICK, "X...XX.."}, {PAD_SNARE, "..X."}}};
const Rhythm FUNK = {
    4, {{PAD_HI_HAT, "x"}, {PAD_KICK, "X..X....X.X....."}, {PAD_SNARE, "....X..o.o..X..o"}}};
const Rhythm SHUFFLE = {2, {{PAD_HI_HAT, "x"}, {PAD_KICK, "X..."}, {PAD_SNARE, "..X."}}, 2.0 / 3};
const Rhythm PIANO = {2, {{PAD_LOW_KEYS, "x..."}, {PAD_HIGH_KEYS, "x"}}};
const Rhythm TAPS = {1, {{PAD_SNARE, "X"}}};

static const uint8_t NOTES[NAMED_PADS] = {36, 38, 42, 44, 48, 45, 43, 41, 49, 57, 51, 48, 72};
static Rng scatter;

Simulation *rhythm_round(const Exercise *exercise) {
    Simulation *simulation = simulate(exercise, STYLE_QUARTERS, (Habits){0}, 1);
    simulation->hits.count = 0;
    scatter = (Rng){1};
    return simulation;
}

void rhythm_play(Simulation *simulation, const Rhythm *rhythm, Passing passing) {
    const int32_t steps = rhythm->steps_per_beat;
    for (int32_t step = (int32_t)ceil(passing.from_beat * steps); step < passing.until_beat * steps;
         step++) {
        const int32_t whole = step / steps;
        const double beat =
            whole + step_position(step % steps, steps, rhythm->swing > 0 ? rhythm->swing : 0.5);
        const double at =
            passing.at_beat + (beat - passing.from_beat) / (passing.pace > 0 ? passing.pace : 1);
        for (const Voice *voice = rhythm->voices;
             voice < rhythm->voices + MOST_VOICES && voice->steps; voice++) {
            const char force = voice->steps[(size_t)step % strlen(voice->steps)];
            const Hit hit = {.ms = tempo_map_ms(&simulation->take.tempo, at) + passing.late_ms +
                                   passing.scatter_ms * rng_normal(&scatter),
                             .choked_ms = INFINITY,
                             .note = NOTES[voice->pad],
                             .velocity = (uint8_t)((force == 'X'   ? 100U
                                                    : force == 'x' ? 75
                                                                   : 30) +
                                                   rng_next(&scatter) % 10),
                             .pad = voice->pad};
            require(force == '.' || ARRAY_PUSH(&simulation->hits, hit), "out of memory");
        }
    }
}

Simulation *rhythm_played(const Exercise *exercise, const Rhythm *rhythm) {
    Simulation *simulation = rhythm_round(exercise);
    rhythm_play(simulation, rhythm,
                (Passing){.until_beat = schedule_end_beat(&simulation->take.schedule),
                          .late_ms = -6,
                          .scatter_ms = 4});
    return simulation;
}
