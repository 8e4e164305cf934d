// The format in which routines are written.
#pragma once

#include "engine/exercise/routine.h"
#include "src/formats/recipe.h"

typedef struct {
    char title[NAME_SIZE], about[TEXT_SIZE];
    Recipe recipe;
    StepGoal goal;
    int32_t line;
    int64_t identity; // of what is played, wherever the step stands
    double round_s;   // that one round of it takes; 0 until it has been checked
} RoutineStep;

// A zeroed one can be cleaned up.
typedef struct {
    char name[NAME_SIZE], title[NAME_SIZE], about[TEXT_SIZE];
    const char *file; // interned
    int64_t identity; // of its steps and their goals
    ARRAY(RoutineStep) steps;
} Routine;

// `wanted` is a name, a file, or a folder with a routine.ini. Clean up either way.
bool routine_load(const char *wanted, Routine *routine, Fault *fault);
bool routine_read(Document document, const char *name, Routine *routine, Fault *fault);
void routine_cleanup(Routine *routine);
