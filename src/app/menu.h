// What is up: the round or the routine that the player has chosen, as they have set it.
#pragma once

#include "engine/exercise/drill_edit.h"
#include "src/app/shelves.h"
#include "src/formats/games.h"
#include "src/library/rounds.h"
#include "src/library/workout.h"

typedef struct {
    Library *library;
    Settings *settings;
    Shelves shelves;
    bool on_shelves; // the player is choosing a shelf, and not something on it

    Entry entry;
    Phrase broken;     // why it cannot be played; empty if it can
    Exercise base;     // with no seed yet; of a routine, its next round
    Workout workout;   // where it is a routine
    bool custom;       // it is not as its file has it, so its tempo is not one to remember
    double custom_bpm; // the tempo chosen for it instead; 0 for its own
    Exercise put;      // the one round that no file has
    uint64_t seed;
    bool daily;
    Guide guide; // for every part

    PartAdvice advice;
    MissionProgress missions[GAME_COUNT];
} Menu;

// It opens on what was chosen last.
bool menu_init(Menu *menu, Library *library, Settings *settings, Fault *fault);
void menu_cleanup(Menu *menu);

// The round that is up.
Exercise menu_exercise(const Menu *menu);
bool menu_is_level(const Menu *menu); // or anything else that has a Daily
void menu_brief(const Menu *menu, const Exercise *exercise,
                Lines *lines); // its rules, record or missions

// Brings the coach and the missions up to date. `history` may be NULL.
void menu_study(Menu *menu, History *history);
void menu_count_missions(Menu *menu, const ExerciseRun *run); // of a round that was just played

// --- Choosing ---

void menu_choose(Menu *menu); // what the shelves are at
void menu_remake(Menu *menu); // after its song has got a beat, or its routine has moved on
void menu_move(Menu *menu, int by);
void menu_next_part(Menu *menu); // to the next shelf of parts, or from the coach to its own choice

// A round from elsewhere, and what it was made from, which may be empty.
void menu_put(Menu *menu, const Exercise *exercise, const Recipe *recipe);
bool menu_open_routine(Menu *menu, const char *wanted, Fault *fault);

// A song, a part, a preset or a routine, as a file, a folder or a link.
bool menu_open_file(Menu *menu, const char *wanted, Fault *fault);

// --- Setting ---

void menu_reseed(Menu *menu);
void menu_toggle_daily(Menu *menu);
void menu_set_tempo(Menu *menu, double bpm); // 0 for its own
bool menu_has_field(const Menu *menu, Field field);
void menu_turn(Menu *menu, Field field, int32_t notches);
bool menu_save(Menu *menu, const char *title, Fault *fault); // as a preset, which is then up
