#include "engine/scoring/grid_score.h"

#include "engine/base/maths.h"
#include "engine/scoring/rests.h"
#include "engine/scoring/score.h"
#include "engine/scoring/taps.h"

// Errors are measured in steps, so that random hits score 0 however fine the grid.
typedef struct {
    const Performance *performance;
    size_t next_hit;
    double faint_velocity;
    Moments errors_steps, errors_ms, offsets_ms, steps_ms;
    GridScore *grid;
    bool ok;
} Tally;

// A beat's hits run from halfway back to the last step before it.
static double opening_of(const Schedule *schedule, int32_t beat) {
    const Grid grid = schedule_section_at(schedule, beat - 1 > 0 ? beat - 1 : 0)->grid;
    return beat - (1 - step_position(grid.subdivision - 1, grid.subdivision, grid.swing)) / 2;
}

static void judge_hit(Tally *tally, const Section *section, const Hit *hit, double step,
                      double error_ms) {
    const int32_t beat = (int32_t)floor(step);
    const int32_t subdivision = section->grid.subdivision;
    const double step_ms = tempo_map_beat_ms(tally->performance->tempo, beat) / subdivision;
    int32_t index = 0;
    while (beat + step_position(index + 1, subdivision, section->grid.swing) < step + 1e-6) {
        index++;
    }
    moments_add(&tally->errors_steps, fabs(error_ms) / step_ms);
    moments_add(&tally->errors_ms, fabs(error_ms));
    moments_add(&tally->offsets_ms, error_ms);
    moments_add(&tally->steps_ms, step_ms);
    tally->grid->between += fabs(error_ms) > step_ms / 4;
    const Placing placing = {(float)error_ms,
                             (uint8_t)section_beat_in_bar(section, beat),
                             step_of(index, subdivision),
                             hit->pad,
                             hit->velocity,
                             section_is_gap(section),
                             hit->velocity >= tally->faint_velocity};
    tally->ok = tally->ok && breakdown_add(&tally->grid->breakdown, placing);
}

// Returns how many of the beat's steps were played.
static int32_t judge_beat(Tally *tally, const Section *section, int32_t beat, double *drift_ms) {
    const Performance *performance = tally->performance;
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
        if (hit->rejected != REJECT_NONE || at < opening || section->kind == SECTION_REST) {
            continue;
        }
        const double step = grid_nearest(section->grid, fmax(at, beat));
        const double error_ms = (at - step) * tempo_map_beat_ms(performance->tempo, beat);
        tally->grid->gated += section->gate_ms > 0 && fabs(error_ms) > section->gate_ms;
        steps += step > latest_step;
        latest_step = step;
        if (!taps_is_grace(performance->hits, tally->next_hit)) {
            judge_hit(tally, section, hit, step, error_ms);
            moments_add(&in_beat, error_ms);
        }
    }
    *drift_ms = moments_mean(&in_beat);
    return steps;
}

bool grid_score(GridScore *grid, const Performance *performance, Numbers *drift_ms) {
    *grid = (GridScore){.missed = rests_missed_beats(performance)};
    Tally tally = {.performance = performance,
                   .faint_velocity = taps_faint_velocity(performance->hits),
                   .grid = grid,
                   .ok = true};
    for (int32_t beat = 0; beat < (int32_t)drift_ms->count; beat++) {
        const Section *section = schedule_section_at(performance->schedule, beat);
        const int32_t steps = judge_beat(&tally, section, beat, &drift_ms->items[beat]);
        if (section->grid.every_step && section->kind != SECTION_REST &&
            steps < section->grid.subdivision && !performance_excuses(performance, beat, 0)) {
            grid->missed += section->grid.subdivision - steps;
        }
    }
    const Moments *errors = &tally.errors_steps;
    grid->hits = (int32_t)errors->count;
    grid->score = grid->hits
                      ? score_of_error((errors->count * errors->mean + MISS_BEATS * grid->missed) /
                                       (errors->count + grid->missed))
                      : 0;
    grid->mean_error_ms = moments_mean(&tally.errors_ms);
    grid->offset_ms = moments_mean(&tally.offsets_ms);
    grid->spread_ms = moments_deviation(&tally.offsets_ms);
    grid->step_ms = moments_mean(&tally.steps_ms);
    return tally.ok;
}
