#include "engine/grid_score.h"

#include "engine/maths.h"
#include "engine/score.h"
#include "engine/statistics.h"

// Errors are measured in steps, so that random hits score 0 however fine the grid.
typedef struct {
    const Performance *performance;
    size_t next_hit;
    Moments errors_steps, errors_ms, offsets_ms;
    GridScore result;
} Tally;

// A beat's hits run from halfway back to the last step before it.
static double opening_of(const Schedule *schedule, int32_t beat) {
    const Grid grid = schedule_section_at(schedule, beat - 1 > 0 ? beat - 1 : 0)->grid;
    return beat - (1 - step_position(grid.subdivision - 1, grid.subdivision, grid.swing)) / 2;
}

// Returns how many of the beat's steps were played.
static int32_t judge_beat(Tally *tally, const Section *section, int32_t beat, double *drift_ms) {
    const Performance *performance = tally->performance;
    const double beat_ms = tempo_map_beat_ms(performance->tempo, beat);
    const double opening = opening_of(performance->schedule, beat);
    const double end_ms =
        tempo_map_ms(performance->tempo, opening_of(performance->schedule, beat + 1));
    Moments in_beat = {0};
    int32_t steps = 0;
    double latest_step = -INFINITY;
    for (; tally->next_hit < performance->hits->count &&
           performance->hits->items[tally->next_hit].ms < end_ms;
         tally->next_hit++) {
        const Hit *hit = &performance->hits->items[tally->next_hit];
        const double at = tempo_map_beat(performance->tempo, hit->ms);
        if (hit->aside != ASIDE_NO || at < opening || section->kind == SECTION_REST) {
            continue;
        }
        const double step = grid_nearest(section->grid, fmax(at, beat));
        const double error_ms = (at - step) * beat_ms;
        steps += step > latest_step;
        latest_step = step;
        moments_add(&tally->errors_steps, fabs(at - step) * section->grid.subdivision);
        moments_add(&tally->errors_ms, fabs(error_ms));
        moments_add(&tally->offsets_ms, error_ms);
        moments_add(&in_beat, error_ms);
        tally->result.gated += section->gate_ms > 0 && fabs(error_ms) > section->gate_ms;
    }
    *drift_ms = moments_mean(&in_beat);
    return steps;
}

GridScore grid_score(const Performance *performance, Numbers *drift_ms) {
    Tally tally = {.performance = performance};
    int32_t rest = 0;
    for (int32_t beat = 0; beat < (int32_t)drift_ms->count; beat++) {
        const Section *section = schedule_section_at(performance->schedule, beat);
        const int32_t steps = judge_beat(&tally, section, beat, &drift_ms->items[beat]);
        const bool excused =
            section->kind == SECTION_REST || performance_excuses(performance, beat, 0);
        rest = steps || excused ? 0 : rest + 1;
        if (section->grid.every_step && !excused) {
            tally.result.missed +=
                steps < section->grid.subdivision ? section->grid.subdivision - steps : 0;
        } else if (rest > FREE_REST_BEATS) {
            tally.result.missed += rest == FREE_REST_BEATS + 1 ? rest : 1;
        }
    }
    GridScore result = tally.result;
    const Moments *errors = &tally.errors_steps;
    result.hits = (int32_t)errors->count;
    result.score =
        result.hits ? score_of_error((errors->count * errors->mean + MISS_BEATS * result.missed) /
                                     (errors->count + result.missed))
                    : 0;
    result.mean_error_ms = moments_mean(&tally.errors_ms);
    result.offset_ms = moments_mean(&tally.offsets_ms);
    return result;
}
