// What each view is about, which commands it offers, and what gives them from the instrument.
#include "src/app/inside.h"

#include "src/report/routine_report.h"
#include "src/report/wording.h"

static size_t add(Control *controls, size_t count, RoomAction action, const char *word) {
    controls[count] = (Control){action, word};
    return count + (word != NULL);
}

static size_t copy_all(Control *controls, const Control *from) {
    size_t count = 0;
    for (; from[count].word; count++) {
        controls[count] = from[count];
    }
    return count;
}

static size_t add_pair(Control *controls, size_t count, RoomAction first, const char *one,
                       const char *other) {
    return add(controls, add(controls, count, first, one),
               first == ROOM_NEXT ? ROOM_PREVIOUS : ROOM_SLOWER, other);
}

static size_t of_home(const Room *room, Control *controls) {
    const Menu *menu = &room->menu;
    const Song *song = menu->base.song.song;
    const char *start = menu->on_shelves                      ? "open"
                        : song && song->basis == BEAT_UNKNOWN ? "tap it"
                        : menu->workout.resumed               ? "go on"
                                                              : "start";
    size_t count =
        add_pair(controls, add(controls, 0, ROOM_START, start), ROOM_NEXT, "next", "back");
    if (menu->on_shelves) {
        return count;
    }
    count = menu_has_field(menu, FIELD_TEMPO) && !menu->entry.routine
                ? add_pair(controls, count, ROOM_FASTER, "faster", "slower")
                : count;
    count = add(controls, count, ROOM_OUT, "groups");
    return add(controls, count, ROOM_EXPORT,
               menu_has_field(menu, FIELD_BARS) ? "edit"
               : menu->workout.resumed          ? "start over"
                                                : NULL);
}

static size_t of_result(const Room *room, Control *controls) {
    size_t count =
        room->shown.stored
            ? add_pair(controls, 0, ROOM_NEXT, "older", "newer")
            : add_pair(controls,
                       add(controls, add(controls, 0, ROOM_START, "again"), ROOM_NEXT, "next"),
                       ROOM_FASTER, "faster", "slower");
    count = add(controls, count, ROOM_LISTEN, room->now->replaying ? "hush" : "listen");
    count = add(controls, count, ROOM_EXPORT, "export");
    return add(controls, count, ROOM_OUT, room->shown.stored ? "history" : "menu");
}

static size_t of_rest(const Room *room, Control *controls) {
    size_t count =
        add(controls, 0, ROOM_START, room->routine_state == ROUTINE_PAUSED ? "go on" : "pause");
    count = add_pair(controls, add(controls, count, ROOM_NEXT, "skip"), ROOM_FASTER, "faster",
                     "slower");
    count = add(controls, count, ROOM_LISTEN,
                !room->shown.take      ? NULL
                : room->now->replaying ? "hush"
                                       : "listen");
    return add(controls, count, ROOM_OUT, "leave");
}

size_t room_controls(const Room *room, Control controls[ACTION_COUNT]) {
    static const char *const ACCEPTS[TYPING_KINDS] = {NULL, "choose", "save", "open"};
    static const Control FIXED[VIEW_COUNT][ACTION_COUNT] = {
        [VIEW_SUMMARY] = {{ROOM_START, "menu"}},
        [VIEW_EDIT] = {{ROOM_START, "play"},
                       {ROOM_NEXT, "next"},
                       {ROOM_PREVIOUS, "back"},
                       {ROOM_FASTER, "more"},
                       {ROOM_SLOWER, "less"},
                       {ROOM_EXPORT, "save"},
                       {ROOM_OUT, "menu"}},
        [VIEW_HISTORY] = {{ROOM_START, "open"},
                          {ROOM_NEXT, "older"},
                          {ROOM_PREVIOUS, "newer"},
                          {ROOM_LISTEN, "listen"},
                          {ROOM_OUT, "menu"}},
        [VIEW_SOUNDS] = {{ROOM_START, "choose"},
                         {ROOM_NEXT, "next"},
                         {ROOM_PREVIOUS, "back"},
                         {ROOM_EXPORT, "save"},
                         {ROOM_OUT, "done"}},
        [VIEW_PREPARE] = {{ROOM_OUT, "give up"}},
        [VIEW_KIT] = {{ROOM_START, "play"}, {ROOM_OUT, "library"}},
        [VIEW_LOST] = {{ROOM_START, "reconnect"}},
    };
    if (room->typing != TYPING_NONE) {
        return add(controls, add(controls, 0, ROOM_START, ACCEPTS[room->typing]), ROOM_OUT,
                   "cancel");
    }
    switch (room->view) {
    case VIEW_HOME:
        return of_home(room, controls);
    case VIEW_PLAY:
        return add(controls, 0, ROOM_STOP,
                   room->tapping                        ? "done"
                   : room->routine_state == ROUTINE_OFF ? "stop"
                                                        : "pause");
    case VIEW_RESULT:
        return of_result(room, controls);
    case VIEW_REST:
        return of_rest(room, controls);
    default:
        break;
    }
    return copy_all(controls, FIXED[room->view]);
}

static size_t more_of_home(const Menu *menu, Control *controls) {
    static const char *const GUIDES[GUIDE_KINDS] = {"guide: off", "guide: once", "guide: always"};
    const Exercise exercise = menu_exercise(menu);
    const Part *part = exercise.plan.part;
    const Song *song = exercise.song.song;
    size_t count = 0;
    if (!menu->entry.routine && !*menu->broken.text) {
        count = add(controls, count, ROOM_DAILY,
                    !menu_is_level(menu) || exercise.home_made ? NULL
                    : exercise.daily                           ? "not the Daily"
                                                               : "today's Daily");
        count = add(controls, count, ROOM_GUIDE,
                    part && !exercise.plan.free_bars ? GUIDES[exercise.plan.guide] : NULL);
        count = add(controls, count, ROOM_TAP_SONG, song && !song->is_midi ? "tap its beat" : NULL);
        count = add(controls, count, ROOM_GRID, part && !part->keys ? "edit its notes" : NULL);
    }
    return add(controls, count, ROOM_NEW_PART, "new part");
}

size_t room_more_controls(const Room *room, Control controls[ACTION_COUNT]) {
    static const Control FIXED[VIEW_COUNT][ACTION_COUNT] = {
        [VIEW_KIT] = {{ROOM_MAP, "learn the pads"},
                      {ROOM_CALIBRATE, "calibrate"},
                      {ROOM_PAD_SOUND, "sound"},
                      {ROOM_LEARN, "pad commands"}},
        [VIEW_LEARN] = {{ROOM_START, "keep"}, {ROOM_UNBIND, "turn off"}, {ROOM_OUT, "back"}},
        [VIEW_MAP] = {{ROOM_START, "skip"}, {ROOM_OUT, "cancel"}},
        [VIEW_CALIBRATE] = {{ROOM_BY_CABLE, "cable"},
                            {ROOM_BY_MODULE, "module"},
                            {ROOM_BY_TAPPING, "tapping"},
                            {ROOM_OUT, "back"}},
        [VIEW_GRID] = {{ROOM_START, "change"},
                       {ROOM_FASTER, "add a bar"},
                       {ROOM_SLOWER, "drop a bar"},
                       {ROOM_STEPS, "other steps"},
                       {ROOM_EXPORT, "save"},
                       {ROOM_OUT, "leave"}},
        [VIEW_HELP] = {{ROOM_OUT, "back"}},
    };
    if (room->typing != TYPING_NONE || room->calibrating.pid) {
        return add(controls, 0, ROOM_OUT, room->calibrating.pid ? "cancel" : NULL);
    }
    if (room->view == VIEW_HOME || room->view == VIEW_EDIT) {
        return more_of_home(&room->menu, controls);
    }
    if (room->view == VIEW_RESULT && !room->played.kind->is_game) {
        return add(
            controls, add(controls, 0, ROOM_STEPS, room->shows_steps ? "overview" : "details"),
            ROOM_LOOP_WORST, room->played.plan.part && !room->shown.stored ? "worst bars" : NULL);
    }
    return copy_all(controls, FIXED[room->view]);
}

Phrase room_trigger_name(const Room *room, Action action, bool *twice) {
    const Trigger trigger = room->settings.bindings.of[action];
    bool drums = false;
    *twice = trigger.kind == TRIGGER_PAD;
    if (!room->now || wiring_device_count(&room->now->wiring) == 0 ||
        trigger.kind == TRIGGER_NONE) {
        return phrase("%s", "");
    }
    for (size_t i = 0; i < MAX_SOURCES; i++) {
        const InputStatus *input = &room->now->wiring.inputs[i];
        drums = drums ||
                (input->present && !input->typed && !input->vacant && !room_hears_keys(room, i));
    }
    if (drums || trigger.kind != TRIGGER_PAD || trigger.number >= NAMED_PADS) {
        return phrase("%s", trigger_name(trigger).text);
    }
    return phrase("%s%s", action_key_name(action),
                  room->view == VIEW_PLAY && room->played.plan.part ? " outside the piece" : "");
}

Phrase room_heading(const Room *room) {
    const Menu *menu = &room->menu;
    const Routine *routine = &menu->workout.routine;
    static const char *const NAMES[VIEW_COUNT] = {
        [VIEW_HISTORY] = "History",       [VIEW_KIT] = "Your kit",
        [VIEW_MAP] = "Learning the pads", [VIEW_CALIBRATE] = "Calibration",
        [VIEW_GRID] = "Step grid",        [VIEW_LOST] = "No sound"};
    if (room->view == VIEW_SOUNDS) {
        return phrase("The pads' sound: %s", phrase_pad_sound(&room->setup.sounds).text);
    }
    if (room->view == VIEW_PLAY) {
        return phrase_take(&room->now->round.take);
    }
    if (room->view == VIEW_RESULT) {
        const Take *take = room->shown.take;
        return room->shown.stored
                   ? phrase("%s, %s", phrase_time(take->started_s).text, phrase_take(take).text)
                   : phrase_take(take);
    }
    if (NAMES[room->view] || (room->view == VIEW_HOME && menu->on_shelves)) {
        return phrase("%s", NAMES[room->view] ? NAMES[room->view] : "Groups");
    }
    if (*menu->broken.text || room->view == VIEW_SUMMARY) {
        return phrase("%s", menu->entry.title);
    }
    if (menu->entry.routine && !workout_is_over(&menu->workout)) {
        return room->view == VIEW_REST || menu->workout.resumed
                   ? phrase("%s. %s", routine->title, phrase_workout(&menu->workout).text)
                   : phrase("%s: %s, about %s", routine->title,
                            phrase_count((double)routine->steps.count, "step").text,
                            phrase_minutes(workout_left_s(&menu->workout)).text);
    }
    const Exercise exercise = menu_exercise(menu);
    return phrase_exercise(&exercise);
}
