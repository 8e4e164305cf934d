#include "src/app/menu.h"

#include "engine/base/maths.h"
#include "engine/exercise/part_round.h"
#include "src/formats/catalogue.h"
#include "src/formats/drill_file.h"
#include "src/formats/text.h"
#include "src/history/missions.h"
#include "src/session/seeds.h"

#include <time.h>

static size_t index_of(const Menu *menu, const char *name) {
    size_t i = 0;
    while (i < menu->exercises.count && strcmp(menu->exercises.items[i].name, name) != 0) {
        i++;
    }
    return i;
}

static void add_games(Menu *menu, const Listener *listener) {
    for (size_t i = 0; i < GAME_COUNT; i++) {
        Fault broken;
        if (GAMES[i]->load(NULL, &menu->exercises.items[menu->exercises.count], &broken)) {
            menu->exercises.count++;
        } else {
            listener_tell(listener, phrase("%s", broken.message));
        }
    }
}

static bool load_presets(Menu *menu, const Listener *listener, Fault *fault) {
    size_t built_in = 0;
    while (BUILT_IN_PRESETS[built_in].name) {
        built_in++;
    }
    Names names = {0};
    bool ok = catalogue_list(CATALOGUE_PRESETS, &names, fault) &&
              (ARRAY_RESERVE(&menu->exercises, names.count + GAME_COUNT + 1) || FAIL_MEMORY(fault));
    for (size_t i = 0; ok && i < names.count; i++) {
        Fault broken;
        if (drill_load(names.items[i].text, &menu->exercises.items[menu->exercises.count],
                       &broken)) {
            menu->exercises.items[menu->exercises.count++].return_bars = SCREEN_RETURN_BARS;
        } else {
            listener_tell(listener, phrase("%s", broken.message));
        }
        // The games come after the built-in drills, and before the user's.
        if (i + 1 == built_in) {
            add_games(menu, listener);
        }
    }
    ARRAY_CLEANUP(&names);
    return ok && (menu->exercises.count > 0 ||
                  FAIL(fault, "no preset can be read; `tempolock presets` says why"));
}

static bool load_parts(Menu *menu, const Listener *listener, Fault *fault) {
    Fault skipped = {0};
    if (!parts_load_all(&menu->parts, &skipped, fault) ||
        !(ARRAY_RESERVE(&menu->exercises, menu->exercises.count + menu->parts.count + 1) ||
          FAIL_MEMORY(fault))) {
        return false;
    }
    if (*skipped.message) {
        listener_tell(listener, phrase("%s", skipped.message));
    }
    for (size_t i = 0; i < menu->parts.count; i++) {
        const PartPlan plan = plan_of_whole(menu->parts.items[i]);
        Exercise *exercise = &menu->exercises.items[menu->exercises.count++];
        *exercise = part_round(&plan);
        exercise->return_bars = SCREEN_RETURN_BARS;
    }
    menu->listed = menu->exercises.count;
    return true;
}

void menu_put(Menu *menu, const Exercise *exercise) {
    menu->chosen = menu->listed;
    menu->exercises.count = menu->listed + 1;
    menu->exercises.items[menu->chosen] = *exercise;
    menu->from_flags = true;
    menu->flag_bpm = 0;
}

bool menu_init(Menu *menu, Settings *settings, const Exercise *given, const Listener *listener,
               Fault *fault) {
    *menu = (Menu){.settings = settings, .daily = settings->daily, .seed = seed_fresh()};
    if (!load_presets(menu, listener, fault) || !load_parts(menu, listener, fault)) {
        return false;
    }
    menu->chosen = index_of(menu, given ? given->name : settings->preset);
    if (!given) {
        menu->chosen = menu->chosen < menu->exercises.count ? menu->chosen : 0;
        menu_reseed(menu);
        return true;
    }
    if (menu->chosen < menu->exercises.count) {
        TEXT_COPY(settings->preset, given->name);
    } else {
        menu->exercises.count++;
    }
    Exercise *exercise = &menu->exercises.items[menu->chosen];
    *exercise = *given;
    if (!*exercise->title) {
        TEXT_COPY(exercise->title, "Your round");
    }
    menu->from_flags = true;
    menu->guide = given->plan.guide;
    menu->daily = given->daily;
    menu->seed = given->seeded ? given->seed : menu->seed;
    return true;
}

void menu_cleanup(Menu *menu) {
    ARRAY_CLEANUP(&menu->exercises);
    ARRAY_CLEANUP(&menu->records);
    parts_cleanup(&menu->parts);
}

bool menu_is_level(const Menu *menu) {
    const Exercise *exercise = &menu->exercises.items[menu->chosen];
    return exercise->high_bpm > exercise->bpm || exercise->kind->has_daily;
}

Exercise menu_exercise(const Menu *menu) {
    Exercise exercise = menu->exercises.items[menu->chosen];
    const double bpm =
        menu->from_flags ? menu->flag_bpm : settings_tempo(menu->settings, exercise.name);
    if (bpm > 0) {
        exercise.bpm = bpm;
        exercise.high_bpm = 0;
        exercise.altered = true;
    }
    exercise.daily = menu->daily && !exercise.altered && !exercise.home_made && menu_is_level(menu);
    exercise.seeded = false;
    exercise.plan.guide =
        exercise.plan.part && !exercise.plan.free_bars ? menu->guide : GUIDE_NEVER;
    if (exercise_wants_seed(&exercise)) {
        exercise_set_seed(&exercise, menu->seed);
    }
    if (exercise.coached && !exercise.altered) {
        coach_choose(&menu->map, &exercise);
    }
    return exercise;
}

void menu_study(Menu *menu, History *history) {
    // They are counted as they are played, so the history is replayed only once a day.
    for (size_t i = 0; i < GAME_COUNT; i++) {
        if (menu->missions[i].day != seed_of_today()) {
            menu->missions[i] = history_missions(history, GAMES[i]->kind, time(NULL));
        }
    }
    Fault ignored; // a history that fails has its own notice, and the coach starts afresh
    if (history) {
        history_skill_map(history, &menu->map, &ignored);
        history_part_records(history, &menu->records, &ignored);
    }
    menu->advice = coach_choose_part(menu->parts.items, menu->parts.count, &menu->records);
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

void menu_brief(const Menu *menu, const Exercise *exercise, Lines *lines) {
    if (exercise->kind->brief) {
        exercise->kind->brief(exercise, &menu->missions[place_of(exercise->kind)], lines);
    } else if (exercise->plan.part) {
        const Phrase record =
            phrase_part_record(part_record_of(&menu->records, exercise->plan.part));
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
    menu->chosen = (size_t)wrap((int64_t)menu->chosen + by, (int32_t)menu->exercises.count);
    menu->from_flags = false;
    TEXT_COPY(menu->settings->preset, menu->exercises.items[menu->chosen].name);
    menu_reseed(menu);
}

void menu_toggle_daily(Menu *menu) {
    menu->daily = menu->settings->daily = !menu_exercise(menu).daily;
    if (!menu_is_level(menu)) {
        menu_move(menu, -(int)menu->chosen);
    }
    menu_set_tempo(menu, 0);
    menu_reseed(menu);
}

void menu_set_tempo(Menu *menu, double bpm) {
    bpm = bpm > 0 ? clamp(bpm, MIN_BPM, MAX_BPM) : 0;
    if (menu->from_flags) {
        menu->flag_bpm = bpm;
    } else {
        settings_set_tempo(menu->settings, menu->exercises.items[menu->chosen].name, bpm);
    }
}

static const char *kind_of(const Exercise *exercise) {
    const char *style = exercise->plan.part ? exercise->plan.part->style : "";
    return !exercise->plan.part ? "drill"
           : strcmp(style, "rudiment") == 0 || strcmp(style, "fill") == 0 ||
                   strcmp(style, "keys") == 0 || !*style
               ? style
               : "groove";
}

void menu_next_part(Menu *menu) {
    const Exercise *exercises = menu->exercises.items;
    const char *kind = kind_of(&exercises[menu->chosen]);
    const bool advised = exercises[menu->chosen].coached && menu->advice.part;
    do {
        menu_move(menu, 1);
    } while (advised ? exercises[menu->chosen].plan.part != menu->advice.part &&
                           menu->chosen + 1 < menu->listed
                     : strcmp(kind_of(&exercises[menu->chosen]), kind) == 0);
    if (advised) {
        menu_set_tempo(menu, menu->advice.bpm == menu->advice.part->bpm ? 0 : menu->advice.bpm);
    }
}
