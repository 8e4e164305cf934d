#include "src/tui/practice.h"

#include "engine/base/maths.h"
#include "src/formats/text.h"
#include "src/lv2/host/host.h"
#include "src/session/typing.h"
#include "src/tui/screens.h"

// The audio thread may not wake us, so we look: less often the longer nothing has happened.
enum { PLAYING_POLL_MS = 15, IDLE_POLL_MS = 30, DOZING_POLL_MS = 125, POLLS_TO_DOZE = 100 };
enum { VOLUME_STEP_PCT = 5 };

static const char *after(const char *present, const char *const names[], size_t count) {
    size_t i = 0;
    while (i < count && strcmp(names[i], present) != 0) {
        i++;
    }
    return names[i + 1 < count ? i + 1 : 0];
}

// Through our own sounds and then the installed instruments, passing over any that will not start.
static void next_instrument(Room *room) {
    enum { OWN = 3, MOST = 256 };
    const char *names[MOST] = {SOUND_AUTO, SOUND_BUILTIN, SOUND_NONE};
    PluginInfos plugins = {0};
    Fault ignored;
    size_t count = OWN;
    host_list(&plugins, &ignored);
    for (; count < MOST && count - OWN < plugins.count; count++) {
        names[count] = plugins.items[count - OWN].uri;
    }
    Sounds sounds = room->setup.sounds;
    sounds.instrument[strcspn(sounds.instrument, "|")] = '\0';
    for (size_t tries = 0; tries < count && (tries == 0 || strcmp(room->setup.sounds.instrument,
                                                                  sounds.instrument) != 0);
         tries++) {
        TEXT_COPY(sounds.instrument, after(sounds.instrument, names, count));
        room_set_sounds(room, &sounds);
    }
    ARRAY_CLEANUP(&plugins);
}

static void press_sound_key(Room *room, int key) {
    Sounds sounds = room->setup.sounds;
    if (key == 'c') {
        TEXT_COPY(sounds.click, after(sounds.click, CLICK_STYLE_NAMES, CLICK_STYLES));
    } else if (key == 's' && room->view != VIEW_PLAY) {
        next_instrument(room);
        return;
    } else if (key == '[' || key == ']' || key == ',' || key == '.') {
        int32_t *pct = key == '[' || key == ']' ? &sounds.click_pct : &sounds.kit_pct;
        *pct = (int32_t)clamp(
            *pct + (key == ']' || key == '.' ? VOLUME_STEP_PCT : -VOLUME_STEP_PCT), 0, 100);
    } else {
        return;
    }
    room_set_sounds(room, &sounds);
}

// The keys of the home and result screens that change what is up.
static void press_menu_key(Room *room, int key) {
    switch (key) {
    case PRESS_UP:
    case PRESS_DOWN:
        menu_move(&room->menu, key == PRESS_UP ? -1 : 1);
        break;
    case PRESS_LEFT:
    case PRESS_RIGHT:
        room_change_tempo(room, key == PRESS_LEFT ? -1 : 1);
        break;
    case 'r':
        menu_set_tempo(&room->menu, 0);
        break;
    case 'd':
        menu_toggle_daily(&room->menu);
        break;
    case 't':
        room->view = VIEW_HOME;
        room_tap_tempo(room, room_now_ms(room));
        return;
    case '\t':
        room->shows_steps = room->view == VIEW_RESULT && !room->shows_steps;
        return;
    case '?':
    case 'l':
        room_show(room, key == 'l' ? VIEW_LEARN : VIEW_HELP);
        return;
    case PRESS_ESCAPE:
        break;
    default:
        return;
    }
    room_show(room, VIEW_HOME);
}

static void press_learn_key(Room *room, int key) {
    if (key == 'x') {
        room->settings.bindings.of[room->learning] = (Trigger){0};
    }
    if (key == 'x' || key == '\n') {
        room_learn_next(room);
    } else if (key == PRESS_ESCAPE) {
        room_show(room, VIEW_HOME);
    }
}

static void press(Room *room, int key) {
    static const struct {
        int key;
        Action action;
    } ACTIONS[] = {{'\n', ACTION_START},       {'n', ACTION_NEXT},   {'e', ACTION_EXPORT},
                   {'+', ACTION_FASTER},       {'=', ACTION_FASTER}, {'-', ACTION_SLOWER},
                   {PRESS_ESCAPE, ACTION_STOP}};
    const View view = room->view;
    if (view == VIEW_HELP) {
        room_show(room, room->view_before);
    } else if (key == 'q') {
        room->leaving = true;
    } else if (view == VIEW_LEARN) {
        press_learn_key(room, key);
    } else if (!room->rig || !typing_strike(room->rig, room->round, key)) {
        for (size_t i = 0; i < COUNT_OF(ACTIONS); i++) {
            if (ACTIONS[i].key == key) {
                room_act(room, ACTIONS[i].action);
            }
        }
        press_sound_key(room, key);
        if (view == VIEW_HOME || view == VIEW_RESULT) {
            press_menu_key(room, key);
        }
    }
}

static void loop(Room *room, bool (*stop_requested)(void)) {
    bool was_moving = false;
    int idle_polls = 0;
    while (!room->leaving && !stop_requested()) {
        // An idle screen is not drawn at all; a moving one is drawn once more after it has settled.
        const bool moving =
            room->view == VIEW_PLAY || pads_are_lit(room) || room_is_tapping_tempo(room);
        if (room->changed || moving || was_moving) {
            screens_draw(room);
        }
        was_moving = moving;
        idle_polls = room->changed || moving ? 0 : idle_polls + (idle_polls < POLLS_TO_DOZE);
        const int key = paint_wait(moving                       ? PLAYING_POLL_MS
                                   : idle_polls < POLLS_TO_DOZE ? IDLE_POLL_MS
                                                                : DOZING_POLL_MS);
        room->changed = key != PRESS_NONE;
        if (key != PRESS_NONE && key != PRESS_RESIZE) {
            press(room, key);
        }
        room_poll(room);
    }
}

bool practice_run(Room *room, const Drill *given, bool (*stop_requested)(void), Fault *fault) {
    bool ok = room_open(room, given, fault);
    // A game waits on its own page, which says how it is played.
    if (ok && given && (!scoring_is_game(given->scoring) || room->demo)) {
        room_act(room, ACTION_START);
        ok = room->round || FAIL(fault, "%s", room->notices[0].text);
    }
    if (ok && paint_open(fault)) {
        loop(room, stop_requested);
        paint_close();
    } else {
        ok = false;
    }
    room_close(room);
    return ok;
}
