// What each action does in each view.
#include "engine/base/maths.h"
#include "engine/exercise/part_round.h"
#include "src/app/inside.h"
#include "src/formats/text.h"
#include "src/lv2/host/host.h"
#include "src/report/export.h"

enum { TEMPO_STEP_BPM = 5, VOLUME_STEP_PCT = 5 };

static bool set_sounds(Room *room, const Sounds *sounds) {
    Fault fault;
    if (!session_set_sounds(room->studio.session, sounds, &fault)) {
        room_notice(room, fault.message);
        return false;
    }
    room->setup.sounds = room->settings.sounds = *sounds;
    return true;
}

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
    bool set = false;
    for (size_t tries = 0; tries < count && !set; tries++) {
        TEXT_COPY(sounds.instrument, after(sounds.instrument, names, count));
        set = set_sounds(room, &sounds);
    }
    ARRAY_CLEANUP(&plugins);
}

static void change_sound(Room *room, RoomAction action) {
    Sounds sounds = room->setup.sounds;
    if (action == ROOM_CLICK_SOUND) {
        TEXT_COPY(sounds.click, after(sounds.click, CLICK_STYLE_NAMES, CLICK_STYLES));
    } else {
        int32_t *pct = action <= ROOM_CLICK_QUIETER ? &sounds.click_pct : &sounds.kit_pct;
        const bool louder = action == ROOM_CLICK_LOUDER || action == ROOM_PADS_LOUDER;
        *pct = (int32_t)clamp(*pct + (louder ? VOLUME_STEP_PCT : -VOLUME_STEP_PCT), 0, 100);
    }
    set_sounds(room, &sounds);
}

// The sound, the notes and a page, into the working folder, under a name that is free.
static void export_round(Room *room) {
    static const struct {
        Form form;
        const char *extension;
    } FORMS[] = {{FORM_WAV, "wav"}, {FORM_MIDI, "mid"}, {FORM_HTML, "html"}};
    const Take *take = &room->now->round.take;
    Export job = {.audio = {.format = {take->rate_hz, 2, 24},
                            .sounds = room->setup.sounds,
                            .tape = room->now->tape}};
    Path paths[COUNT_OF(FORMS)];
    Fault fault;
    bool all_free = false;
    for (int number = 1; !all_free; number++) {
        all_free = true;
        for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
            path_numbered(
                &paths[i],
                phrase("tempolock-take-%lld.%s", (long long)take->id, FORMS[i].extension).text,
                number, &fault);
            all_free = all_free && path_is_free(paths[i].text, &fault);
            job.paths[FORMS[i].form] = paths[i].text;
        }
    }
    const bool ok = export_take(take, &room->now->result, &job, &fault);
    room_notice(room, ok ? phrase("Wrote %s, .mid and .html", paths[0].text).text : fault.message);
}

// On to another round of a level or from the coach, or to the next drill.
static void next(Room *room) {
    const Exercise exercise = menu_exercise(&room->menu);
    menu_study(&room->menu, room->history);
    if (room->view == VIEW_RESULT &&
        (menu_is_level(&room->menu) || exercise.coached || exercise.kind->is_game) &&
        !exercise.daily) {
        menu_set_tempo(&room->menu, 0);
        menu_reseed(&room->menu);
    } else {
        menu_move(&room->menu, 1);
    }
}

static void change_tempo(Room *room, double by_bpm) {
    menu_set_tempo(&room->menu, fmax(MIN_BPM, round(menu_exercise(&room->menu).bpm + by_bpm)));
}

// Changes what is up. False for an action that does not.
static bool choose(Room *room, RoomAction action) {
    switch (action) {
    case ROOM_NEXT:
        next(room);
        return true;
    case ROOM_UP:
    case ROOM_DOWN:
        menu_move(&room->menu, action == ROOM_UP ? -1 : 1);
        return true;
    case ROOM_FASTER:
    case ROOM_SLOWER:
        change_tempo(room, action == ROOM_FASTER ? TEMPO_STEP_BPM : -TEMPO_STEP_BPM);
        return true;
    case ROOM_NUDGE_FASTER:
    case ROOM_NUDGE_SLOWER:
        change_tempo(room, action == ROOM_NUDGE_FASTER ? 1 : -1);
        return true;
    case ROOM_OWN_TEMPO:
        menu_set_tempo(&room->menu, 0);
        return true;
    case ROOM_PARTS:
        menu_next_part(&room->menu);
        return true;
    case ROOM_GUIDE:
        room->menu.guide = (Guide)((room->menu.guide + 1) % GUIDE_KINDS);
        return true;
    case ROOM_DAILY:
        menu_toggle_daily(&room->menu);
        return true;
    default:
        return action == ROOM_STOP;
    }
}

static void act_between_rounds(Room *room, RoomAction action) {
    if (choose(room, action)) {
        room_show(room, VIEW_HOME);
    } else if (action == ROOM_START) {
        room_start_round(room);
    } else if (action == ROOM_EXPORT && room->view == VIEW_RESULT) {
        export_round(room);
    } else if (action == ROOM_LOOP_WORST && room->view == VIEW_RESULT && room->played.plan.part) {
        const Exercise slower =
            part_round_of_worst(&room->played, &room->now->result.assessment.part);
        menu_put(&room->menu, &slower);
        room_start_round(room);
    } else if (action == ROOM_TAP_TEMPO) {
        room->view = VIEW_HOME;
        room_tap_tempo(room, room->now->now_ms);
    } else if (action == ROOM_STEPS) {
        room->shows_steps = room->view == VIEW_RESULT && !room->shows_steps;
    } else if (action == ROOM_HELP || action == ROOM_LEARN) {
        room_show(room, action == ROOM_HELP ? VIEW_HELP : VIEW_LEARN);
    } else if (action == ROOM_PAD_SOUND) {
        next_instrument(room);
    }
}

static void act_while_learning(Room *room, RoomAction action) {
    if (action == ROOM_UNBIND) {
        room->settings.bindings.of[room->learning] = (Trigger){0};
    }
    if (action == ROOM_UNBIND || action == ROOM_START) {
        room_learn_next(room);
    } else if (action == ROOM_STOP) {
        room_show(room, VIEW_HOME);
    }
}

void room_act(Room *room, RoomAction action) {
    Fault fault;
    room->changed = true;
    if (room->view == VIEW_HELP) {
        room_show(room, room->view_before);
    } else if (action == ROOM_QUIT) {
        room->leaving = true;
    } else if (room->view == VIEW_LOST) {
        if (action == ROOM_START && !room_connect(room, &fault)) {
            room->lost = phrase("%s", fault.message);
        }
    } else if (room->view == VIEW_LEARN) {
        act_while_learning(room, action);
    } else if (action >= ROOM_CLICK_SOUND && action != ROOM_PAD_SOUND) {
        change_sound(room, action);
    } else if (room->view != VIEW_PLAY) {
        act_between_rounds(room, action);
    } else if (action == ROOM_STOP) {
        room_stop_round(room, INFINITY);
    }
}

bool room_type(Room *room, int key) {
    return room->view <= VIEW_RESULT && session_type(room->studio.session, key);
}
