#include "src/cli/plain_routine.h"

#include "src/cli/console.h"
#include "src/report/routine_report.h"
#include "src/report/wording.h"

enum { POLL_MS = 50 };

void print_workout(const Workout *workout, bool summary) {
    for (size_t i = 0; i < workout->routine.steps.count; i++) {
        const RoutineStep *step = &workout->routine.steps.items[i];
        const StepRecord *record = &workout->records[i];
        const Phrase next = phrase_next_time(workout, i);
        console_print("%3zu. %-26s %s%s%s", i + 1, step->title,
                      (summary || record->outcome != STEP_OPEN ? phrase_step_record(record)
                                                               : phrase_goal(&step->goal))
                          .text,
                      *next.text ? "; " : "", next.text);
        if (!summary && *step->about) {
            console_print("       %s", step->about);
        }
    }
}

static void announce(Room *room) {
    const Workout *workout = &room->menu.workout;
    if (room->view != VIEW_PLAY && room->shown.take) {
        Summary summary;
        summarise(&summary, room->shown.take, room->shown.result);
        console_say("  %d  %s %s", room->shown.result->assessment.score, summary.verdict.text,
                    summary.advice.text);
    }
    if (room->view == VIEW_REST && room->routine_state == ROUTINE_PAUSED) {
        bool twice = false;
        const Phrase pad = room_trigger_name(room, ACTION_START, &twice);
        console_say("Paused. To go on: Enter%s%s%s.", *pad.text ? ", or " : "", pad.text,
                    *pad.text && twice ? " twice" : "");
    } else if (room->view == VIEW_REST) {
        const RoutineStep *step = &workout->routine.steps.items[workout->step];
        console_say("%s: %s, %s. %s", phrase_workout(workout).text, step->title,
                    phrase_goal(&step->goal).text, step->about);
    } else if (room->view == VIEW_PLAY) {
        console_say("  %s", room_heading(room).text);
    }
}

static void say_notices(Room *room) {
    for (int i = NOTICES; i-- > 0;) {
        if (*room->notices[i].text) {
            console_say("%s", room->notices[i].text);
        }
        *room->notices[i].text = '\0';
    }
}

// With no terminal, no one may be there to go on after a round in which nothing was played.
static bool play_through(Room *room, bool attended, Fault *fault) {
    View view = VIEW_HOME;
    RoutineState state = ROUTINE_OFF;
    size_t step = 0;
    while (room->view != VIEW_HOME && room->view != VIEW_LOST && !console_stop_requested()) {
        say_notices(room);
        if (room->view != view || room->routine_state != state || room->menu.workout.step != step) {
            announce(room);
        }
        view = room->view;
        state = room->routine_state;
        step = room->menu.workout.step;
        if (view == VIEW_SUMMARY) {
            return true;
        }
        if (state == ROUTINE_PAUSED && !attended && !room->now->round.take.stopped &&
            !room->shown.take) {
            return FAIL(fault, "the routine stops here; play it again to go on");
        }
        const char key = console_wait(POLL_MS);
        if (!room_type(room, key) && (key == '\n' || key == 'n')) {
            room_act(room, key == 'n' ? ROOM_NEXT : ROOM_START);
        }
        room_poll(room);
    }
    return FAIL(fault, "%s",
                room->view == VIEW_LOST  ? room->lost.text
                : *room->notices[0].text ? room->notices[0].text
                                         : "the routine was left; play it again to go on");
}

bool plain_routine_run(Room *room, bool json, Fault *fault) {
    const Workout *workout = &room->menu.workout;
    const bool opened = room_open(room, NULL, fault);
    bool ok = opened && play_through(room, console_keys_begin(), fault);
    console_keys_end();
    if (opened && json) {
        ok = json_finish(workout_json(workout, room->summary_page.text), our_output,
                         ok ? fault : &(Fault){0}) &&
             ok;
    } else if (opened) {
        console_print("%s: %s", workout->routine.title, phrase_workout_summary(workout).text);
        print_workout(workout, true);
    }
    if (*room->summary_page.text) {
        console_say("Wrote %s", room->summary_page.text);
    }
    room->keeps_settings = false;
    room_close(room);
    return ok;
}
