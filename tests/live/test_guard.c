#include "tests/support/gear.h"

#include "tests/support/band.h"

static Run run_guarded(const char *command) {
    Run run = run_start(text_of("env LD_PRELOAD='%s' %s", getenv("GUARD"), command));
    run_wait(&run);
    return run;
}

TEST(the_callback_neither_allocates_nor_locks) {
    Stage *stage = stage_open((StageSetup){.rate_hz = 48000, .period_frames = 256});
    for (int i = 0; i < 200; i++) {
        const uint8_t status[] = {0x99, 0x90, 0xA9, 0x80, 0xB0};
        stage_script(stage,
                     (Scripted){2000 + 400 * i, 3, {status[i % 5], (uint8_t)(35 + i % 31), 100}});
    }
    Run run = run_guarded(
        "tempolock play --bpm 400 --audible 1 --silent 1 --wav take.wav --json " STAGE_PORTS);
    require(run.status == 0, "exit %d: %s", run.status, run.err);
    assert_contains(run.err, "guard: watching");
    assert_int_equal(json_array_size(json_at(run.json, "hits")), 80);
    run_cleanup(&run);
}

TEST(nor_does_it_with_a_soundfont) {
    Stage *stage = stage_open((StageSetup){.rate_hz = 48000, .period_frames = 256});
    for (int i = 0; i < 400; i++) {
        stage_hit(stage, 2000 + 200LL * i, (uint8_t)(35 + i % 31), 100);
    }
    Run run = run_guarded("tempolock play --bpm 400 --audible 1 --silent 1 --sound "
                          "/usr/share/sounds/sf2/TimGM6mb.sf2 --json " STAGE_PORTS);
    require(run.status == 0, "exit %d: %s", run.status, run.err);
    assert_contains(run.err, "guard: watching");
    run_cleanup(&run);
}

TEST(nor_does_it_with_a_hosted_instrument_backing_and_transport) {
    Stage *stage = stage_open((StageSetup){.rate_hz = 48000, .period_frames = 256});
    gear_start(&(Gear){.stroke_every_frames = 9000});
    for (int beat = 4; beat < 12; beat++) {
        stage_hit(stage, beat * 7200LL, 38, 100);
    }
    Run run =
        run_guarded("tempolock play --bpm 400 --audible 1 --silent 1 --sound 'black pearl "
                    "drumkit' --backing gear:sound --in gear:sound --midi-in gear:notes --send "
                    "pads,click,clock --transport lead --json " STAGE_PORTS);
    require(run.status == 0, "exit %d: %s", run.status, run.err);
    assert_contains(run.err, "guard: watching");
    assert_true(json_array_size(json_at(run.json, "hits")) > 8);
    run_cleanup(&run);

    jack_transport_start(stage->ears);
    run = run_guarded(
        "tempolock play --bpm 400 --audible 1 --silent 1 --transport follow --json " STAGE_PORTS);
    gear_stop();
    require(run.status == 0, "exit %d: %s", run.status, run.err);
    assert_true(json_is_true(json_at(run.json, "complete")));
    run_cleanup(&run);
}

TEST(the_guard_catches_a_callback_that_does) {
    stage_open((StageSetup){.rate_hz = 48000, .period_frames = 256});
    const char *const sins[] = {"malloc", "pthread_mutex_lock", "fprintf",
                                "sleep",  "sem_timedwait",      "clock_nanosleep"};
    for (size_t i = 0; i < COUNT_OF(sins); i++) {
        Run run = run_guarded(text_of("'%s' %s", getenv("CARELESS"), sins[i]));
        assert_int_equal(run.status, 99);
        assert_contains(run.err, sins[i]);
        run_cleanup(&run);
    }
}

TEST(nor_does_it_with_a_song) {
    Numbers beats_ms = band_record("song.ogg", (BandSetup){400, 0, 3, .rate_hz = 44100});
    ARRAY_CLEANUP(&beats_ms);
    band_write_midi("band.mid", 400, 3);
    const char *const songs[] = {"song.ogg --song-bpm 400", "band.mid"};
    for (size_t i = 0; i < COUNT_OF(songs); i++) {
        const Stage *stage = stage_open((StageSetup){.rate_hz = 48000, .period_frames = 256});
        Run run = run_guarded(text_of("tempolock play --song %s --speed 90 --loop 2 --repeat 2 "
                                      "--click-volume 0 --json " STAGE_PORTS,
                                      songs[i]));
        require(run.status == 0, "exit %d: %s", run.status, run.err);
        assert_contains(run.err, "guard: watching");
        assert_true(stage->heard);
        run_cleanup(&run);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(the_callback_neither_allocates_nor_locks),
        STAGE_TEST(the_guard_catches_a_callback_that_does),
        STAGE_TEST(nor_does_it_with_a_soundfont),
        STAGE_TEST(nor_does_it_with_a_hosted_instrument_backing_and_transport),
        STAGE_TEST(nor_does_it_with_a_song),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, NULL);
}
