// What there is to play, which of it is chosen, and at what tempo.
#pragma once

#include "src/core/rig.h"
#include "src/formats/games.h"
#include "src/formats/part_file.h"
#include "src/formats/settings.h"
#include "src/history/figures.h"

enum { SCREEN_RETURN_BARS = 1 }; // so that the player hears where they landed

typedef struct {
    ARRAY(Exercise) exercises; // as their files have them, with no seed yet
    size_t listed;             // of them; one more may be put after those
    size_t chosen;
    bool from_flags; // the chosen one was changed by flags, so its tempo is not one to remember
    double flag_bpm; // the tempo chosen for it instead; 0 for its own
    uint64_t seed;   // of the round that is up
    bool daily;
    SkillMap map; // for the coach
    Parts parts;
    PartRecords records;
    PartAdvice advice;
    Guide guide; // for every part
    MissionProgress missions[GAME_COUNT];
    Settings *settings;
} Menu;

// `given` is a round from the command line, or NULL. A preset that cannot be read is a notice.
bool menu_init(Menu *menu, Settings *settings, const Exercise *given, const Listener *listener,
               Fault *fault);
void menu_cleanup(Menu *menu);

// The round that is up.
Exercise menu_exercise(const Menu *menu);
bool menu_is_level(const Menu *menu); // or anything else that has a Daily

// Brings the coach and the missions up to date. `history` may be NULL.
void menu_study(Menu *menu, History *history);
void menu_count_missions(Menu *menu, const ExerciseRun *run); // of a round that was just played

void menu_brief(const Menu *menu, const Exercise *exercise, Lines *lines); // its rules or missions

// Puts a round up in place of the last that was put, and chooses it.
void menu_put(Menu *menu, const Exercise *exercise);

void menu_next_part(Menu *menu); // to the next kind of part, or from the coach to its own choice

void menu_move(Menu *menu, int by);
void menu_reseed(Menu *menu);
void menu_toggle_daily(Menu *menu);
void menu_set_tempo(Menu *menu, double bpm); // 0 for the preset's own
