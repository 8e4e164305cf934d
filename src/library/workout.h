// A routine as it is played: its steps, how far the player has got, and what outlasts a quit.
#pragma once

#include "src/formats/routine_file.h"
#include "src/library/library.h"

#define TODAY "today"

// A zeroed one can be cleaned up.
typedef struct {
    Routine routine;
    char *text; // of a routine that no file has
    StepRecord records[MAX_ROUTINE_STEPS];
    double chosen_bpm[MAX_ROUTINE_STEPS]; // by the player, or from the last time; 0 for its own
    size_t step;                          // the first that is open, or their count
    int64_t started_s;
    bool resumed;
} Workout;

// Loads a routine, or makes today's; tries every step; and takes up a run that was left within a
// day. Clean up either way.
bool workout_open(Workout *workout, const char *wanted, Library *library, int64_t now_s,
                  Fault *fault);
void workout_cleanup(Workout *workout);
bool workout_save(const Workout *workout, int64_t now_s, Fault *fault);
void workout_restart(Workout *workout, int64_t now_s);

bool workout_is_over(const Workout *workout);
double workout_left_s(const Workout *workout); // at most, with the rests

// The next round of a step, with no seed yet.
bool workout_round(const Workout *workout, size_t step, Library *library, Exercise *exercise,
                   Fault *fault);

// Both may move on to the next step. False when memory runs out.
bool workout_add_round(Workout *workout, const StepRound *round);
void workout_skip(Workout *workout);

// --- Private to this folder ---
char *today_write(Library *library, int64_t now_s, Fault *fault); // the caller frees it
char *workout_recall_text(const char *name, int64_t now_s);       // of a run to take up; or NULL
void workout_recall(Workout *workout, int64_t now_s);
