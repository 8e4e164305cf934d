#include "src/app/menu.h"

#include "engine/base/maths.h"
#include "engine/exercise/drill.h"
#include "src/formats/text.h"
#include "src/history/missions.h"
#include "src/report/wording.h"
#include "src/session/seeds.h"

#include <time.h>

static bool is_put(const Entry *entry) {
    return !*entry->name;
}

void menu_remake(Menu *menu) {
    const Workout *workout = &menu->workout;
    Fault fault = {0};
    Exercise made = menu->put;
    const bool ok = menu->entry.routine
                        ? workout_round(workout, workout_is_over(workout) ? 0 : workout->step,
                                        menu->library, &made, &fault)
                        : is_put(&menu->entry) || round_make(&menu->entry.recipe, menu->library,
                                                             SCREEN_RETURN_BARS, &made, &fault);
    menu->base = ok ? made : drill_plain(100, 4, 4);
    menu->broken = phrase("%s", ok ? "" : fault.message);
    menu_reseed(menu);
}

void menu_choose(Menu *menu) {
    const Entry *entry = shelves_entry(&menu->shelves, menu->shelves.place);
    Fault fault;
    if (!entry) {
        return;
    }
    menu->entry = *entry;
    menu->custom = is_put(entry);
    menu->custom_bpm = 0;
    if (!is_put(entry)) {
        TEXT_COPY(menu->settings->preset, entry->name);
    }
    workout_cleanup(&menu->workout);
    if (entry->routine &&
        !workout_open(&menu->workout, entry->routine, menu->library, time(NULL), &fault)) {
        menu->base = drill_plain(100, 4, 4);
        menu->broken = phrase("%s", fault.message);
    } else {
        menu_remake(menu);
    }
}

bool menu_init(Menu *menu, Library *library, Settings *settings, Fault *fault) {
    *menu = (Menu){library, settings, {settings}, .daily = settings->daily};
    if (!shelves_fill(&menu->shelves, library, fault)) {
        return false;
    }
    if (!shelves_go_to(&menu->shelves, settings->preset)) {
        shelves_open(&menu->shelves,
                     shelves_shows(&menu->shelves, SHELF_LEVELS) ? SHELF_LEVELS : SHELF_RUDIMENTS);
    }
    menu_choose(menu);
    return true;
}

void menu_cleanup(Menu *menu) {
    shelves_cleanup(&menu->shelves);
    workout_cleanup(&menu->workout);
}

void menu_put(Menu *menu, const Exercise *exercise, const Recipe *recipe) {
    Entry entry =
        exercise->song.song ? entry_of_song(exercise->song.song) : (Entry){SHELF_OWN, .about = ""};
    menu->put = *exercise;
    menu->on_shelves = false;
    if (exercise->song.song || !*exercise->name || !shelves_go_to(&menu->shelves, exercise->name)) {
        TEXT_COPY(entry.title, exercise->song.song ? exercise->song.song->title
                               : *exercise->title  ? exercise->title
                                                   : "Your round");
        shelves_add(&menu->shelves, &entry);
    }
    menu_choose(menu);
    menu->entry.recipe =
        exercise->song.song && recipe->values[RECIPE_SONG] ? *recipe : menu->entry.recipe;
    menu->base = *exercise;
    menu->broken = (Phrase){""};
    menu->custom = true;
}

bool menu_is_level(const Menu *menu) {
    return !menu->entry.routine &&
           (menu->base.high_bpm > menu->base.bpm || menu->base.kind->has_daily);
}

Exercise menu_exercise(const Menu *menu) {
    Exercise exercise = menu->base;
    const double bpm = menu->entry.routine ? 0
                       : menu->custom      ? menu->custom_bpm
                                           : settings_tempo(menu->settings, menu->entry.name);
    if (bpm > 0) {
        exercise.bpm = drill_nearest_bpm(&exercise, bpm);
        exercise.high_bpm = 0;
        exercise.altered = true;
    }
    exercise.daily = menu->daily && !exercise.altered && !exercise.home_made && menu_is_level(menu);
    exercise.seeded = false;
    if (!exercise.plan.part || exercise.plan.free_bars) {
        exercise.plan.guide = GUIDE_NEVER;
    } else if (menu->guide != GUIDE_NEVER) {
        exercise.plan.guide = menu->guide;
    }
    round_draw(&exercise, menu->library, menu->seed);
    return exercise;
}

void menu_study(Menu *menu, History *history) {
    // They are counted as they are played, so the history is replayed only once a day.
    for (size_t i = 0; i < GAME_COUNT; i++) {
        if (menu->missions[i].day != seed_of_today()) {
            menu->missions[i] = history_missions(history, GAMES[i]->kind, time(NULL));
        }
    }
    Library *library = menu->library;
    library_study(library, history);
    menu->advice =
        coach_choose_part(library->listed.items, library->listed.count, &library->records);
}

static size_t place_of(const ExerciseKind *kind) {
    size_t i = GAME_COUNT - 1;
    while (i > 0 && GAMES[i]->kind != kind) {
        i--;
    }
    return i;
}

void menu_count_missions(Menu *menu, const ExerciseRun *run) {
    if (run->kind && run->kind->count_missions) {
        run->kind->count_missions(run, &menu->missions[place_of(run->kind)]);
    }
}

static Phrase phrase_beat(const Song *song) {
    static const char *const SOURCES[BEAT_BASES] = {"", "as you gave it", "from its MIDI file",
                                                    "as you tapped it"};
    const SongPlan whole = {song, 0, song->bars};
    return song->basis == BEAT_UNKNOWN
               ? phrase("not known yet: start, and tap along once")
               : phrase("%.5g BPM, %s, %s", song_pace(&whole).bpm,
                        phrase_count(song->bars, "bar").text, SOURCES[song->basis]);
}

void menu_brief(const Menu *menu, const Exercise *exercise, Lines *lines) {
    if (exercise->kind->brief) {
        exercise->kind->brief(exercise, &menu->missions[place_of(exercise->kind)], lines);
    } else if (exercise->song.song) {
        lines_add(lines, "Beat", phrase_beat(exercise->song.song));
    } else if (exercise->plan.part) {
        const Phrase record =
            phrase_part_record(part_record_of(&menu->library->records, exercise->plan.part));
        lines_add(lines, "Record", *record.text ? record : phrase("none yet"));
    } else if (exercise->coached && menu->advice.part) {
        lines_add(lines, "Part",
                  phrase("p for %s at %.6g BPM", menu->advice.part->title, menu->advice.bpm));
    }
}

void menu_reseed(Menu *menu) {
    menu->seed = menu->daily && menu_is_level(menu) ? seed_of_today() : seed_fresh();
}

void menu_move(Menu *menu, int by) {
    (menu->on_shelves ? shelves_turn : shelves_step)(&menu->shelves, by);
    menu_choose(menu);
}

void menu_toggle_daily(Menu *menu) {
    menu->daily = menu->settings->daily = !menu_exercise(menu).daily;
    if (!menu_is_level(menu)) {
        shelves_open(&menu->shelves, SHELF_LEVELS);
        menu_choose(menu);
    }
    menu_set_tempo(menu, 0);
    menu_reseed(menu);
}

void menu_set_tempo(Menu *menu, double bpm) {
    bpm = bpm > 0 ? drill_nearest_bpm(&menu->base, bpm) : 0;
    if (menu->entry.routine) {
        if (!*menu->broken.text && !workout_is_over(&menu->workout)) {
            menu->workout.chosen_bpm[menu->workout.step] = bpm;
            menu_remake(menu);
        }
    } else if (menu->custom) {
        menu->custom_bpm = bpm;
    } else {
        settings_set_tempo(menu->settings, menu->entry.name, bpm);
    }
}

void menu_next_part(Menu *menu) {
    const Shelf shelf = menu->entry.shelf;
    const bool advised = menu->base.coached && menu->advice.part && !menu->entry.routine;
    menu->on_shelves = false;
    if (!advised || !shelves_go_to(&menu->shelves, menu->advice.part->name)) {
        shelves_open(&menu->shelves,
                     shelf >= SHELF_RUDIMENTS && shelf < SHELF_KEYS ? shelf + 1 : SHELF_RUDIMENTS);
    }
    menu_choose(menu);
    if (advised) {
        menu->custom = true;
        menu_set_tempo(menu, menu->advice.bpm == menu->advice.part->bpm ? 0 : menu->advice.bpm);
    }
}
