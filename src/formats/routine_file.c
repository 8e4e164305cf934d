#include "src/formats/routine_file.h"

#include "engine/exercise/identity.h"
#include "src/formats/catalogue.h"
#include "src/formats/text.h"
#include "src/formats/value.h"

#include <string.h>

#define USUAL_REST_S 10.0
#define LONGEST_REST_S 3600.0
#define UNTIL_SCORE_S 300.0 // so that no step holds a player for ever

typedef struct {
    Routine *routine;
    RoutineStep blank;
} Reading;

static bool begin_section(Reading *reading, const IniEntry *entry, Fault *fault) {
    static const char *const HEADINGS[] = {"routine", "step"};
    Routine *routine = reading->routine;
    const int heading = value_choice(entry->section, HEADINGS, COUNT_OF(HEADINGS), fault);
    if (heading <= 0) {
        return heading == 0 &&
               (routine->steps.count == 0 || FAIL(fault, "[routine] comes before the steps"));
    }
    reading->blank.line = entry->line;
    return (routine->steps.count < MAX_ROUTINE_STEPS ||
            FAIL(fault, "a routine has at most %d steps", MAX_ROUTINE_STEPS)) &&
           (ARRAY_PUSH(&routine->steps, reading->blank) || FAIL_MEMORY(fault));
}

static bool set_step(RoutineStep *step, const IniEntry *entry, Fault *fault) {
    enum { TITLE, ABOUT, MINUTES, ROUNDS, UNTIL_SCORE, CARRY_ON, REST };
    static const char *const KEYS[] = {"title",       "about",    "minutes", "rounds",
                                       "until-score", "carry-on", "rest"};
    StepGoal *goal = &step->goal;
    double minutes = 0;
    bool on = false;
    switch (value_choice(entry->key, KEYS, COUNT_OF(KEYS), fault)) {
    case TITLE:
        TEXT_CLEAN(step->title, entry->text);
        return true;
    case ABOUT:
        TEXT_CLEAN(step->about, entry->text);
        return true;
    case MINUTES:
        on = value_number(entry->value, 0.01, MAX_STEP_MINUTES, &minutes, fault);
        goal->seconds = 60 * minutes;
        return on;
    case ROUNDS:
        return value_whole(entry->value, 1, MAX_REPEATS, &goal->rounds, fault);
    case UNTIL_SCORE:
        return value_whole(entry->value, 1, 1000, &goal->score, fault);
    case CARRY_ON:
        return value_switch(entry->value, &goal->carries_on, fault);
    case REST:
        return value_number(entry->value, 0, LONGEST_REST_S, &goal->rest_s, fault);
    default:
        if (strcmp(entry->key, RECIPE_KEY_NAMES[RECIPE_FREE]) == 0) {
            const bool ok = value_switch(entry->value, &on, fault);
            recipe_set(&step->recipe, RECIPE_FREE, on ? "" : NULL);
            return ok;
        }
        return recipe_take(&step->recipe, RECIPE_LEVEL, entry) ||
               FAIL(fault, "there is no such setting; a step takes title, about, minutes, rounds, "
                           "until-score, carry-on, rest, game, and the flags of a round without "
                           "their dashes");
    }
}

static bool on_entry(void *context, const IniEntry *entry, Fault *fault) {
    static const char *const KEYS[] = {"title", "about", "rest"};
    Reading *reading = context;
    Routine *routine = reading->routine;
    if (!entry->key) {
        return begin_section(reading, entry, fault);
    }
    if (routine->steps.count) {
        return set_step(ARRAY_LAST(&routine->steps), entry, fault);
    }
    const int key = value_choice(entry->key, KEYS, COUNT_OF(KEYS), fault);
    if (key == 0 || key == 1) {
        text_clean(key ? routine->about : routine->title, key ? TEXT_SIZE : NAME_SIZE, entry->text);
        return true;
    }
    return key >= 0 && set_step(&reading->blank, entry, fault);
}

static void finish_step(RoutineStep *step) {
    StepGoal *goal = &step->goal;
    goal->rounds = goal->rounds == 0 && (goal->seconds == 0 || goal->score > 0) ? 1 : goal->rounds;
    goal->seconds = goal->seconds == 0 && goal->score > 0 ? UNTIL_SCORE_S : goal->seconds;
    for (int key = 0; key < RECIPE_KEYS; key++) {
        for (const char *at = step->recipe.values[key]; at && *at; at++) {
            step->identity = IDENTITY_MIX(step->identity, g_str_hash(RECIPE_KEY_NAMES[key]), *at);
        }
    }
}

bool routine_read(Document document, const char *name, Routine *routine, Fault *fault) {
    *routine = (Routine){.file = g_intern_string(document.name)};
    TEXT_COPY(routine->name, name);
    TEXT_COPY(routine->title, name);
    Reading reading = {routine, {.recipe = recipe_in(document), .goal.rest_s = USUAL_REST_S}};
    if (!ini_read(document, on_entry, &reading, fault)) {
        return false;
    }
    for (size_t i = 0; i < routine->steps.count; i++) {
        RoutineStep *step = &routine->steps.items[i];
        finish_step(step);
        routine->identity = IDENTITY_MIX(routine->identity ^ step->identity, step->goal.seconds,
                                         step->goal.rounds, step->goal.score);
    }
    return routine->steps.count > 0 || FAIL(fault, "%s has no [step]", document.name);
}

static bool read_any(Document document, const char *name, void *routine, Fault *fault) {
    return routine_read(document, name, routine, fault);
}

bool routine_load(const char *wanted, Routine *routine, Fault *fault) {
    *routine = (Routine){0};
    return catalogue_load(CATALOGUE_ROUTINES, wanted, read_any, routine, fault);
}

void routine_cleanup(Routine *routine) {
    ARRAY_CLEANUP(&routine->steps);
}
