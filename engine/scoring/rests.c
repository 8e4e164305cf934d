#include "engine/scoring/rests.h"

#include "engine/base/maths.h"

enum { LONGEST_BARS = 2, HABIT = 2, LONGEST_BEATS = LONGEST_BARS * MAX_BEATS_PER_BAR };

typedef struct {
    int32_t missed;
    int32_t rests[LONGEST_BEATS + 1]; // by length, of those that may be a habit
} Tally;

static void add_rest(Tally *tally, const Performance *performance, int32_t from, int32_t until) {
    const Section *section = schedule_section_at(performance->schedule, from);
    int32_t beats = 0;
    for (int32_t beat = from; beat < until; beat++) {
        const Section *here = schedule_section_at(performance->schedule, beat);
        beats += here->kind != SECTION_REST && !here->grid.every_step &&
                 !performance_excuses(performance, beat, 0);
    }
    if (beats > LONGEST_BARS * section->metre.beats) {
        tally->missed += beats;
    } else if (from > 0 && beats > section_free_rest_beats(section)) {
        tally->rests[beats]++;
    }
}

int32_t rests_missed_beats(const Performance *performance) {
    const int32_t end = schedule_scored_end_beat(performance->schedule);
    Tally tally = {0};
    int32_t unplayed = 0;
    for (size_t i = 0; i < performance->hits->count && unplayed < end; i++) {
        const Hit *hit = &performance->hits->items[i];
        const double at = tempo_map_beat(performance->tempo, hit->ms) + 0.125;
        if (hit->rejected == REJECT_NONE && at >= 0) {
            const double held = fmin(tempo_map_beat(performance->tempo, hit->ms + hit->held_ms),
                                     at + LONGEST_BEATS);
            add_rest(&tally, performance, unplayed, (int32_t)fmin(at, end));
            unplayed = (int32_t)clamp(fmax(floor(at) + 1, round(held)), unplayed, end);
        }
    }
    add_rest(&tally, performance, unplayed, end);

    // The longest rests are misses, until there are enough of them to be the player's way.
    for (int32_t beats = LONGEST_BEATS, longer = 0; beats > 0; beats--) {
        longer += tally.rests[beats];
        tally.missed += longer <= HABIT ? tally.rests[beats] * beats : 0;
    }
    return tally.missed;
}
