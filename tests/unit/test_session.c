// The session by itself, with no server.
#include "engine/exercise/drill.h"
#include "engine/games/salvo/salvo.h"
#include "src/history/takes.h"
#include "tests/support/desk.h"
#include "tests/support/program.h"

enum { KICK = 36, SNARE = 38 };

static Studio studio;

static int close_studio(void **state) {
    (void)state;
    studio_close(&studio);
    return 0;
}

#define STUDIO_TEST(name) cmocka_unit_test_teardown(name, close_studio)

// Its first click is at 0 ms.
static void start(Exercise exercise, const Kit *kit, History *history) {
    exercise_set_seed(&exercise, 1);
    assert_ok(studio_open(&studio, desk_open,
                          &(Setup){.kit = kit, .sounds = {"beep", {SOUND_NONE}, 70, 70}}, &fault));
    assert_ok(session_start(studio.session, &exercise, &(RoundSetup){.history = history}, &fault));
}

static void play_until(double ms) {
    while (desk_now_ms() < ms && studio.now->playing) {
        desk_run(20);
        assert_ok(session_look(studio.session, &fault));
    }
}

TEST(a_round_is_played_scored_and_stored) {
    History *history = history_open(HISTORY_CREATE, &fault);
    start(drill_plain(120, 1, 1), NULL, history);
    for (int beat = 0; beat < 8; beat++) {
        desk_hit(2000 + 500 * beat + (beat < 4 ? 0 : 25), SNARE, 100);
    }
    play_until(60000);
    assert_true(studio.now->scored && studio.now->stored && studio.now->round.take.complete);
    assert_int_equal(studio.now->result.assessment.score, 800);
    assert_int_equal(desk.onsets_ms.count, 8);
    Take stored = {0};
    assert_ok(history_load(history, studio.now->round.take.id, &stored, &(Sounds){""}, &fault));
    assert_int_equal(stored.messages.count, 8);
    assert_int_equal(stored.stored.score, 800);
    take_cleanup(&stored);
    history_close(history);
}

TEST(its_thread_feeds_a_game_that_no_one_looks_at) {
    start(salvo_exercise(DEFAULT_SALVO), NULL, NULL);
    const double beat_before = studio.now->round.heard_beat;
    while (desk_now_ms() < 12000) {
        desk_run(600);
        // By the second from now, one whole step has seen the new time.
        const uint32_t wanted = desk.tendings + 2;
        for (int polls = 0; desk.tendings < wanted;) {
            patience(&polls, "the session's thread");
        }
    }
    assert_int_equal(desk.onsets_ms.count, 20);
    assert_near(*ARRAY_LAST(&desk.onsets_ms), 19 * 600, 0);
    assert_near(studio.now->round.heard_beat, beat_before, 0);
}

TEST(a_live_game_waits_for_the_filters_and_so_agrees_with_its_replay) {
    Kit kit = kit_general_midi();
    kit.filters.crosstalk_ms = MAX_FILTER_MS;
    start(salvo_exercise(DEFAULT_SALVO), &kit, NULL);
    desk_hit(2400 + 600, SNARE, 10);
    desk_hit(2400 + 790, KICK, 120);
    desk_hit(2400 + 1500, SNARE, 100);
    play_until(2400 + 2200);
    assert_int_equal(((const Battle *)studio.now->run.state)->picks[0].step, 5);
    assert_ok(session_stop(studio.session, INFINITY, &fault));
    assert_int_equal(((const Battle *)studio.now->result.run.state)->picks[0].step, 5);
}

TEST(a_rig_that_dies_ends_the_round_once_and_keeps_it) {
    start(drill_plain(120, 8, 8), NULL, NULL);
    desk_hit(2000, SNARE, 100);
    play_until(4000);
    desk.dead = true;
    assert_fails(session_look(studio.session, &fault), "collapsed");
    assert_true(studio.now->lost && !studio.now->playing && !studio.now->round.take.complete);
    assert_int_equal(studio.now->result.hits.count, 1);
    Phrase notice;
    assert_true(mailbox_take(&studio.mailbox, &notice));
    assert_contains(notice.text, "The take is kept in");
    assert_ok(session_look(studio.session, &fault));
}

TEST(a_copy_of_a_take_follows_messages_that_come_out_of_order) {
    Rng rng = {1};
    Take take = {0};
    Take copy = {0};
    for (int i = 0; i < 3000; i++) {
        assert_true(
            take_add(&take, (TakeMessage){10.0 * i - floor(MAX_LATENCY_MS * rng_uniform(&rng)),
                                          {0x99, (uint8_t)(i % 128), 1}}));
        size_t unchanged = SIZE_MAX;
        if (rng_next(&rng) % 7 == 0) {
            assert_true(take_follow(&copy, &take, &unchanged));
            for (size_t n = 0; n < take.messages.count; n++) {
                assert_int_equal(copy.messages.items[n].message.key,
                                 take.messages.items[n].message.key);
            }
            assert_between(unchanged, i - 500, i);
        }
    }
    take_cleanup(&take);
    take_cleanup(&copy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_round_is_played_scored_and_stored),
        STUDIO_TEST(its_thread_feeds_a_game_that_no_one_looks_at),
        STUDIO_TEST(a_live_game_waits_for_the_filters_and_so_agrees_with_its_replay),
        STUDIO_TEST(a_rig_that_dies_ends_the_round_once_and_keeps_it),
        STUDIO_TEST(a_copy_of_a_take_follows_messages_that_come_out_of_order),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, NULL);
}
