#include "tests/support/stage.h"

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

TEST(the_guard_catches_a_callback_that_does) {
    stage_open((StageSetup){.rate_hz = 48000, .period_frames = 256});
    const char *const sins[][2] = {{"allocate", "called malloc"},
                                   {"lock", "called pthread_mutex_lock"}};
    for (size_t i = 0; i < COUNT_OF(sins); i++) {
        Run run = run_guarded(text_of("'%s' %s", getenv("CARELESS"), sins[i][0]));
        assert_int_equal(run.status, 99);
        assert_contains(run.err, sins[i][1]);
        run_cleanup(&run);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(the_callback_neither_allocates_nor_locks),
        STAGE_TEST(the_guard_catches_a_callback_that_does),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, NULL);
}
