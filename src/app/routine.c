// Runs the routine that is up: a rest, a round, and so on to its summary.
#include "src/app/inside.h"
#include "src/report/routine_report.h"

#include <math.h>
#include <time.h>

static const StepGoal *goal_of(const Room *room, size_t step) {
    return &room->menu.workout.routine.steps.items[step].goal;
}

double room_rest_left_s(const Room *room) {
    return fmax(0, room->rest_until_ms - room->now->now_ms) / 1000;
}

// Stores how far it has got, and shows what comes next.
static void go_on(Room *room, double rest_s) {
    const Workout *workout = &room->menu.workout;
    const bool over = workout_is_over(workout);
    Fault fault;
    *room->summary_page.text = '\0';
    if (!room->demo && !(workout_save(workout, time(NULL), &fault) &&
                         (!over || workout_page_save(workout, &room->summary_page, &fault)))) {
        *room->summary_page.text = '\0';
        room_notice(room, fault.message);
    }
    menu_study(&room->menu, room->history);
    menu_remake(&room->menu);
    room->routine_state = over ? ROUTINE_OFF : room->routine_state;
    room->rest_until_ms = room->now->now_ms + 1000 * rest_s;
    room_show(room, over ? VIEW_SUMMARY : VIEW_REST);
}

void room_begin_routine(Room *room) {
    room_forget_shown(room);
    room->routine_state = ROUTINE_RUNNING;
    go_on(room, step_breath_s(goal_of(room, room->menu.workout.step)));
}

static StepRound round_played(const Room *room) {
    const Take *take = &room->now->round.take;
    const Schedule *schedule = &take->schedule;
    const Section *last = schedule_section_at(schedule, schedule_scored_end_beat(schedule) - 1);
    const bool stepped = !take->kind->is_game && room->played.drill.step_bpm != 0;
    return (StepRound){(take->end_ms - tempo_map_ms(&take->tempo, schedule_first_beat(schedule))) /
                           1000,
                       room->now->result.assessment.score,
                       room->played.bpm,
                       stepped ? last->end_bpm : room->played.bpm,
                       take->complete && !take->stopped,
                       take->kind->is_game,
                       take->id};
}

void room_count_round(Room *room) {
    Workout *workout = &room->menu.workout;
    const size_t step = workout->step;
    const Take *take = &room->now->round.take;
    const bool played = room->now->scored && hits_count(&room->now->result.hits, REJECT_NONE) > 0 &&
                        take_has_begun(take);
    const StepRound round = played ? round_played(room) : (StepRound){0};
    if (!played) {
        room_forget_shown(room);
    }
    if (!played && !take->stopped) {
        room_notice(room, "Nothing was played, so the routine waits for you.");
    }
    if (played && !workout_add_round(workout, &round)) {
        room_notice(room, "out of memory");
    }
    workout->chosen_bpm[step] =
        round.whole && round.end_bpm != round.bpm ? round.end_bpm : workout->chosen_bpm[step];
    room->routine_state = round.whole ? ROUTINE_RUNNING : ROUTINE_PAUSED;
    go_on(room,
          workout->step == step ? step_breath_s(goal_of(room, step)) : goal_of(room, step)->rest_s);
}

void room_poll_rest(Room *room) {
    // A command that has been struck is let finish.
    if (room->view == VIEW_REST && room->routine_state == ROUTINE_RUNNING &&
        room_rest_left_s(room) == 0 && room->remote.strokes != 2) {
        room_start_round(room);
    }
}

void room_act_in_rest(Room *room, RoomAction action) {
    Workout *workout = &room->menu.workout;
    const bool paused = room->routine_state == ROUTINE_PAUSED;
    if (action == ROOM_START && paused) {
        room->routine_state = ROUTINE_RUNNING;
        room_start_round(room);
    } else if (action == ROOM_NEXT) {
        room_forget_shown(room);
        workout_skip(workout);
        room->routine_state = ROUTINE_RUNNING;
        go_on(room, workout_is_over(workout) ? 0 : step_breath_s(goal_of(room, workout->step)));
    } else if (action == ROOM_OUT || (action == ROOM_STOP && paused)) {
        room->routine_state = ROUTINE_OFF;
        workout->resumed = true;
        room_show(room, VIEW_HOME);
    } else if (action == ROOM_START || action == ROOM_STOP || action == ROOM_LISTEN) {
        room->routine_state = ROUTINE_PAUSED;
    }
    if (action == ROOM_LISTEN) {
        room_toggle_replay(room);
    }
}
