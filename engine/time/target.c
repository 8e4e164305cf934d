#include "engine/time/target.h"

#include "engine/base/maths.h"
#include "engine/base/rng.h"

double target_beat_ms(const Target *target) {
    return MS_PER_MINUTE / target->bpm;
}

int32_t target_silent_start(const Target *target) {
    return target->audible_bars * target->metre.beats;
}

int32_t target_total_beats(const Target *target) {
    return (target->audible_bars + target->silent_bars) * target->metre.beats;
}

int32_t target_pick_bpm(uint64_t seed, int32_t low_bpm, int32_t high_bpm) {
    Rng rng = {seed};
    const int32_t choices = high_bpm - low_bpm + 1;
    return low_bpm + (int32_t)(rng_next(&rng) % (uint64_t)choices);
}

uint64_t target_daily_seed(int32_t year, int32_t month, int32_t day) {
    const bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    const int32_t days[] = {31, leap ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    if (year < 1 || year > 9999 || month < 1 || month > 12 || day < 1 || day > days[month - 1]) {
        return 0;
    }
    return (uint64_t)year * 10000 + (uint64_t)month * 100 + (uint64_t)day;
}
