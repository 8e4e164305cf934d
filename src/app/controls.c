// What each view is about, which commands it offers, and what gives them from the instrument.
#include "src/app/inside.h"

#include "src/report/routine_report.h"
#include "src/report/wording.h"

static size_t add(Control *controls, size_t count, Action action, const char *word) {
    controls[count] = (Control){action, word};
    return count + (word != NULL);
}

static size_t add_pair(Control *controls, size_t count, Action first, const char *one,
                       const char *other) {
    return add(controls, add(controls, count, first, one),
               first == ACTION_NEXT ? ACTION_PREVIOUS : ACTION_SLOWER, other);
}

static size_t of_home(const Room *room, Control *controls) {
    const Menu *menu = &room->menu;
    const Song *song = menu->base.song.song;
    const char *start = menu->on_shelves                      ? "open"
                        : song && song->basis == BEAT_UNKNOWN ? "tap it"
                        : menu->workout.resumed               ? "go on"
                                                              : "start";
    size_t count =
        add_pair(controls, add(controls, 0, ACTION_START, start), ACTION_NEXT, "next", "back");
    if (menu->on_shelves) {
        return count;
    }
    count = menu_has_field(menu, FIELD_TEMPO) && !menu->entry.routine
                ? add_pair(controls, count, ACTION_FASTER, "faster", "slower")
                : count;
    count = add(controls, count, ACTION_OUT, "groups");
    return add(controls, count, ACTION_EXPORT,
               menu_has_field(menu, FIELD_BARS) ? "edit"
               : menu->workout.resumed          ? "start over"
                                                : NULL);
}

static size_t of_result(const Room *room, Control *controls) {
    size_t count =
        room->shown.stored
            ? add_pair(controls, 0, ACTION_NEXT, "older", "newer")
            : add_pair(controls,
                       add(controls, add(controls, 0, ACTION_START, "again"), ACTION_NEXT, "next"),
                       ACTION_FASTER, "faster", "slower");
    count = add(controls, count, ACTION_LISTEN, room->now->replaying ? "hush" : "listen");
    count = add(controls, count, ACTION_EXPORT, "export");
    return add(controls, count, ACTION_OUT, room->shown.stored ? "history" : "menu");
}

static size_t of_rest(const Room *room, Control *controls) {
    size_t count =
        add(controls, 0, ACTION_START, room->routine_state == ROUTINE_PAUSED ? "go on" : "pause");
    count = add_pair(controls, add(controls, count, ACTION_NEXT, "skip"), ACTION_FASTER, "faster",
                     "slower");
    count = add(controls, count, ACTION_LISTEN,
                !room->shown.take      ? NULL
                : room->now->replaying ? "hush"
                                       : "listen");
    return add(controls, count, ACTION_OUT, "leave");
}

size_t room_controls(const Room *room, Control controls[ACTION_COUNT]) {
    static const char *const ACCEPTS[TYPING_KINDS] = {NULL, "choose", "save", "open"};
    static const Control FIXED[VIEW_COUNT][ACTION_COUNT] = {
        [VIEW_SUMMARY] = {{ACTION_START, "menu"}},
        [VIEW_EDIT] = {{ACTION_START, "play"},
                       {ACTION_NEXT, "next"},
                       {ACTION_PREVIOUS, "back"},
                       {ACTION_FASTER, "more"},
                       {ACTION_SLOWER, "less"},
                       {ACTION_EXPORT, "save"},
                       {ACTION_OUT, "menu"}},
        [VIEW_HISTORY] = {{ACTION_START, "open"},
                          {ACTION_NEXT, "older"},
                          {ACTION_PREVIOUS, "newer"},
                          {ACTION_LISTEN, "listen"},
                          {ACTION_OUT, "menu"}},
        [VIEW_PREPARE] = {{ACTION_OUT, "give up"}},
        [VIEW_LOST] = {{ACTION_START, "reconnect"}},
    };
    if (room->typing != TYPING_NONE) {
        return add(controls, add(controls, 0, ACTION_START, ACCEPTS[room->typing]), ACTION_OUT,
                   "cancel");
    }
    switch (room->view) {
    case VIEW_HOME:
        return of_home(room, controls);
    case VIEW_PLAY:
        return add(controls, 0, ACTION_STOP,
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
    size_t count = 0;
    for (const Control *control = FIXED[room->view]; control->word; control++) {
        controls[count++] = *control;
    }
    return count;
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
    if (room->view == VIEW_PLAY) {
        return phrase_take(&room->now->round.take);
    }
    if (room->view == VIEW_RESULT) {
        const Take *take = room->shown.take;
        return room->shown.stored
                   ? phrase("%s, %s", phrase_time(take->started_s).text, phrase_take(take).text)
                   : phrase_take(take);
    }
    if (room->view == VIEW_HISTORY || (room->view == VIEW_HOME && menu->on_shelves)) {
        return phrase("%s", room->view == VIEW_HISTORY ? "History" : "");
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
