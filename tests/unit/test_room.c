// The practice room by itself, with no server and no terminal.
#include "engine/exercise/drill.h"
#include "engine/games/tunnel/missions.h"
#include "src/app/room.h"
#include "tests/support/archive.h"
#include "tests/support/desk.h"

enum { SNARE = 38, CRASH = 49, HIGH_TOM = 48 };

static Room room;

static int close_room(void **state) {
    (void)state;
    room_close(&room);
    return 0;
}

#define ROOM_ALONE_TEST(name) cmocka_unit_test_teardown(name, close_room)

static void open_room(const char *preset, const Exercise *given) {
    static char *const ARGV[] = {"tempolock", NULL};
    room = (Room){desk_open, {.sounds = {"beep", SOUND_NONE, 70, 70}, .server.argv = ARGV}};
    assert_ok(settings_load(&room.settings, &fault));
    snprintf(room.settings.preset, sizeof room.settings.preset, "%s", preset);
    assert_ok(room_open(&room, given, &fault));
}

static void pass(double ms) {
    for (const double until_ms = desk_now_ms() + ms; desk_now_ms() < until_ms;) {
        desk_run(20);
        room_poll(&room);
    }
}

static void command(uint8_t note) {
    desk_hit(desk_now_ms() + 1600, note, 100);
    desk_hit(desk_now_ms() + 1800, note, 100);
    pass(2600);
}

TEST(actions_choose_what_is_up) {
    open_room("easy", NULL);
    const RoomAction actions[] = {ROOM_DOWN,         ROOM_DOWN,   ROOM_DOWN,
                                  ROOM_NEXT,         ROOM_FASTER, ROOM_NUDGE_SLOWER,
                                  ROOM_CLICK_LOUDER, ROOM_HELP,   ROOM_QUIT};
    for (size_t i = 0; i < COUNT_OF(actions); i++) {
        room_act(&room, actions[i]);
    }
    const Exercise exercise = menu_exercise(&room.menu);
    assert_string_equal(exercise.name, "gap-click");
    assert_near(exercise.bpm, 104, 0);
    assert_int_equal(room.settings.sounds.click_pct, 75);
    assert_true(room.view == VIEW_HOME && !room.leaving); // the last only closed the help
}

TEST(the_pads_alone_change_the_tempo_start_and_stop) {
    open_room("metronome", NULL);
    const double bpm = menu_exercise(&room.menu).bpm + 5;
    command(HIGH_TOM);
    command(CRASH);
    assert_int_equal(room.view, VIEW_PLAY);
    const double zero_ms = room.now->round.zero_ms;
    for (int beat = 0; beat < 12; beat++) {
        desk_hit(zero_ms + beat * 60000 / bpm + 20, SNARE, 100);
    }
    pass(zero_ms + 12 * 60000 / bpm - desk_now_ms());
    assert_near(room.meter.readings_ms[0], 20, 0.2);
    command(CRASH);
    assert_int_equal(room.view, VIEW_RESULT);
    assert_near(room.now->round.take.rules.target.bpm, bpm, 0);
    assert_int_equal(hits_count(&room.now->result.hits, REJECT_COMMAND), 2);
    assert_between(room.now->result.assessment.score, 998, 1000);
}

TEST(a_lost_server_is_reconnected_and_no_program_replaces_us) {
    const Exercise exercise = drill_plain(120, 4, 4);
    open_room("easy", &exercise);
    assert_true(desk.may_relaunch && room.view == VIEW_PLAY);
    desk.dead = true;
    room_poll(&room);
    assert_int_equal(room.view, VIEW_LOST);
    assert_contains(room.lost.text, "collapsed");
    assert_false(room_type(&room, ' '));
    room_act(&room, ROOM_CLICK_LOUDER);
    room_act(&room, ROOM_START);
    assert_true(!desk.may_relaunch && room.view == VIEW_HOME);
}

TEST(missions_grow_with_each_run_and_are_not_replayed) {
    archive_clear();
    open_room("tunnel", NULL);
    int32_t notes = 0;
    for (int run = 0; run < 2; run++) {
        room_act(&room, ROOM_START);
        pass(100);
        for (int note = 0; note < 8; note++) {
            desk_hit(room.now->round.zero_ms + note * 30000 / room.played.bpm, SNARE, 70);
        }
        pass(12000);
        assert_int_equal(room.view, VIEW_RESULT);
        notes += ((const Flight *)room.now->result.run.state)->totals.notes;
    }
    archive_sql("DELETE FROM takes");
    room_act(&room, ROOM_NEXT);
    assert_between(notes, 16, 100);
    assert_int_equal(room.menu.missions[0].counts[MISSION_NOTES], notes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ROOM_ALONE_TEST(actions_choose_what_is_up),
        ROOM_ALONE_TEST(the_pads_alone_change_the_tempo_start_and_stop),
        ROOM_ALONE_TEST(a_lost_server_is_reconnected_and_no_program_replaces_us),
        ROOM_ALONE_TEST(missions_grow_with_each_run_and_are_not_replayed),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, NULL);
}
