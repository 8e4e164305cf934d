#include "src/library/workout.h"

#include "engine/base/maths.h"
#include "engine/exercise/drill.h"
#include "src/formats/catalogue.h"
#include "src/formats/text.h"
#include "src/library/rounds.h"

#include <string.h>

#define GAME_S 60.0 // a guess: it lasts as long as the player does

// An endless drill fills the time that is left.
static void bound(Exercise *exercise, const StepGoal *goal, const StepRecord *record) {
    if (exercise->drill.repeats != REPEAT_ENDLESS) {
        return;
    }
    drill_bound(exercise);
    if (goal->rounds == 0) {
        const double pass_s = drill_length_s(exercise) / exercise->drill.repeats;
        exercise->drill.repeats =
            (int32_t)fmax(1, fmin(round((goal->seconds - record->seconds) / pass_s), MAX_REPEATS));
    }
}

bool workout_round(const Workout *workout, size_t step, Library *library, Exercise *exercise,
                   Fault *fault) {
    const RoutineStep *written = &workout->routine.steps.items[step];
    if (!round_make(&written->recipe, library, SCREEN_RETURN_BARS, exercise, fault) ||
        !round_check_beat(exercise, false, fault)) {
        fault_prefix(fault, "%s:%d: ", workout->routine.file, written->line);
        fault->status = STATUS_FAILED;
        return false;
    }
    if (workout->chosen_bpm[step] > 0) {
        exercise->bpm = drill_nearest_bpm(exercise, workout->chosen_bpm[step]);
        exercise->high_bpm = 0;
        exercise->altered = true;
    }
    if (!exercise->kind->is_game) {
        bound(exercise, &written->goal, &workout->records[step]);
    }
    return true;
}

static bool names_a_round(const Recipe *recipe) {
    const char *const *values = recipe->values;
    return values[RECIPE_LEVEL] || values[RECIPE_PRESET] || values[RECIPE_GAME] ||
           values[RECIPE_BPM] || values[RECIPE_PART] || values[RECIPE_SONG];
}

static Phrase title_of(const Exercise *exercise) {
    const char *material = exercise->song.song   ? exercise->song.song->title
                           : exercise->plan.part ? exercise->plan.part->title
                                                 : "";
    return *material && exercise->altered ? phrase("%s", material)
           : *exercise->title
               ? phrase("%s", exercise->title)
               : phrase("%s at %.6g BPM", exercise->drill.blocks[1].bars ? "Gaps" : "Click",
                        exercise->bpm);
}

static bool try_step(Workout *workout, size_t index, Library *library, Fault *fault) {
    RoutineStep *step = &workout->routine.steps.items[index];
    Exercise exercise;
    if (!names_a_round(&step->recipe)) {
        return FAIL(fault,
                    "%s:%d: the step says nothing to play; give it a level, preset, part, song, "
                    "game or bpm",
                    workout->routine.file, step->line);
    }
    if (!workout_round(workout, index, library, &exercise, fault)) {
        return false;
    }
    const Phrase title = *step->title ? phrase("%s", step->title) : title_of(&exercise);
    TEXT_COPY(step->title, title.text);
    step->round_s =
        exercise.kind->is_game || exercise.plan.free_bars ? GAME_S : drill_length_s(&exercise);
    return true;
}

static bool load(Workout *workout, const char *wanted, Library *library, int64_t now_s,
                 Fault *fault) {
    if (strcmp(wanted, TODAY) != 0 || catalogue_has(CATALOGUE_ROUTINES, wanted)) {
        return routine_load(wanted, &workout->routine, fault);
    }
    workout->text = workout_recall_text(TODAY, now_s);
    workout->text = workout->text ? workout->text : today_write(library, now_s, fault);
    return workout->text && routine_read((Document){TODAY, (const uint8_t *)workout->text,
                                                    strlen(workout->text), true},
                                         TODAY, &workout->routine, fault);
}

static void move_on(Workout *workout) {
    while (!workout_is_over(workout) && workout->records[workout->step].outcome != STEP_OPEN) {
        workout->step++;
    }
}

void workout_restart(Workout *workout, int64_t now_s) {
    for (size_t i = 0; i < workout->routine.steps.count; i++) {
        StepRecord *record = &workout->records[i];
        ARRAY_CLEANUP(&record->takes);
        *record = (StepRecord){.reached_bpm = record->reached_bpm};
        workout->chosen_bpm[i] =
            workout->routine.steps.items[i].goal.carries_on ? record->reached_bpm : 0;
    }
    workout->step = 0;
    workout->started_s = now_s;
    workout->resumed = false;
}

bool workout_open(Workout *workout, const char *wanted, Library *library, int64_t now_s,
                  Fault *fault) {
    *workout = (Workout){0};
    if (!load(workout, wanted, library, now_s, fault)) {
        return false;
    }
    workout_recall(workout, now_s);
    move_on(workout);
    if (!workout->resumed) {
        workout_restart(workout, now_s);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < workout->routine.steps.count; i++) {
        ok = try_step(workout, i, library, fault);
    }
    return ok;
}

void workout_cleanup(Workout *workout) {
    workout_restart(workout, 0);
    routine_cleanup(&workout->routine);
    free(workout->text);
    *workout = (Workout){0};
}

bool workout_is_over(const Workout *workout) {
    return workout->step == workout->routine.steps.count;
}

double workout_left_s(const Workout *workout) {
    double left_s = 0;
    for (size_t i = workout->step; i < workout->routine.steps.count; i++) {
        const RoutineStep *step = &workout->routine.steps.items[i];
        left_s += step_left_s(&workout->records[i], &step->goal, step->round_s) +
                  (i + 1 < workout->routine.steps.count ? step->goal.rest_s : 0);
    }
    return left_s;
}

bool workout_add_round(Workout *workout, const StepRound *round) {
    const bool ok = step_add_round(&workout->records[workout->step],
                                   &workout->routine.steps.items[workout->step].goal, round);
    move_on(workout);
    return ok;
}

void workout_skip(Workout *workout) {
    workout->records[workout->step].outcome = STEP_SKIPPED;
    move_on(workout);
}
