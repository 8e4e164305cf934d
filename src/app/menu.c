#include "src/app/menu.h"

#include "engine/base/maths.h"
#include "src/formats/catalogue.h"
#include "src/formats/drill_file.h"
#include "src/formats/games.h"
#include "src/formats/text.h"
#include "src/session/seeds.h"
#include <time.h>

static size_t index_of(const Menu *menu, const char *name) {
    size_t i = 0;
    while (i < menu->drills.count && strcmp(menu->drills.items[i].name, name) != 0) {
        i++;
    }
    return i;
}

static void add_games(Menu *menu, const Listener *listener) {
    Fault broken;
    if (tunnel_load(NULL, &menu->drills.items[menu->drills.count], &broken)) {
        menu->drills.count++;
    } else {
        listener_notice(listener, "%s", broken.message);
    }
    menu->drills.items[menu->drills.count++] = salvo_drill(DEFAULT_SALVO);
}

static bool load_presets(Menu *menu, const Listener *listener, Fault *fault) {
    size_t built_in = 0;
    while (BUILT_IN_PRESETS[built_in].name) {
        built_in++;
    }
    Names names = {0};
    bool ok = catalogue_list(CATALOGUE_PRESETS, &names, fault) &&
              (ARRAY_RESERVE(&menu->drills, names.count + SCORING_COUNT - DRILL_SCORINGS + 1) ||
               FAIL_MEMORY(fault));
    for (size_t i = 0; ok && i < names.count; i++) {
        Fault broken;
        if (drill_load(names.items[i].text, &menu->drills.items[menu->drills.count], &broken)) {
            menu->drills.items[menu->drills.count++].return_bars = SCREEN_RETURN_BARS;
        } else {
            listener_notice(listener, "%s", broken.message);
        }
        // The games come after the built-in drills, and before the user's.
        if (i + 1 == built_in) {
            add_games(menu, listener);
        }
    }
    ARRAY_CLEANUP(&names);
    return ok && (menu->drills.count > 0 ||
                  FAIL(fault, "no preset can be read; `tempolock presets` says why"));
}

bool menu_init(Menu *menu, Settings *settings, const Drill *given, const Listener *listener,
               Fault *fault) {
    *menu = (Menu){.settings = settings, .daily = settings->daily, .seed = seed_fresh()};
    if (!load_presets(menu, listener, fault)) {
        return false;
    }
    menu->chosen = index_of(menu, given ? given->name : settings->preset);
    if (!given) {
        menu->chosen = menu->chosen < menu->drills.count ? menu->chosen : 0;
        menu_reseed(menu);
        return true;
    }
    if (menu->chosen < menu->drills.count) {
        TEXT_COPY(settings->preset, given->name);
    } else {
        menu->drills.count++;
    }
    Drill *drill = &menu->drills.items[menu->chosen];
    *drill = *given;
    if (!*drill->title) {
        TEXT_COPY(drill->title, "Your round");
    }
    menu->from_flags = true;
    menu->daily = given->daily;
    menu->seed = given->seeded ? given->seed : menu->seed;
    return true;
}

void menu_cleanup(Menu *menu) {
    ARRAY_CLEANUP(&menu->drills);
}

bool menu_is_level(const Menu *menu) {
    const Drill *drill = &menu->drills.items[menu->chosen];
    return drill->high_bpm > drill->bpm || drill->scoring == SCORING_TUNNEL;
}

Drill menu_drill(const Menu *menu) {
    Drill drill = menu->drills.items[menu->chosen];
    const double bpm =
        menu->from_flags ? menu->flag_bpm : settings_tempo(menu->settings, drill.name);
    if (bpm > 0) {
        drill.bpm = bpm;
        drill.high_bpm = 0;
        drill.altered = true;
    }
    drill.daily = menu->daily && !drill.altered && !drill.home_made && menu_is_level(menu);
    drill.seeded = false;
    if (drill_wants_seed(&drill)) {
        drill_set_seed(&drill, menu->seed);
    }
    if (drill.coached && !drill.altered) {
        coach_choose(&menu->map, &drill);
    }
    return drill;
}

void menu_study(Menu *menu, History *history) {
    menu->progress = history_missions(history, time(NULL));
    Fault ignored; // a history that fails has its own notice, and the coach starts afresh
    if (history) {
        history_skill_map(history, &menu->map, &ignored);
    }
}

void menu_reseed(Menu *menu) {
    menu->seed = menu->daily && menu_is_level(menu) ? seed_of_today() : seed_fresh();
}

void menu_move(Menu *menu, int by) {
    menu->chosen = (size_t)wrap((int64_t)menu->chosen + by, (int32_t)menu->drills.count);
    menu->from_flags = false;
    TEXT_COPY(menu->settings->preset, menu->drills.items[menu->chosen].name);
    menu_reseed(menu);
}

void menu_toggle_daily(Menu *menu) {
    menu->daily = menu->settings->daily = !menu_drill(menu).daily;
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
        settings_set_tempo(menu->settings, menu->drills.items[menu->chosen].name, bpm);
    }
}
