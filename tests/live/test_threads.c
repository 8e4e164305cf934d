// A round with every thread at work: the callback, the recorder, the tape, the history and RtMidi.
// It is here for ThreadSanitizer, which fails the program on any race.
#include "tests/support/gear.h"
#include "tests/support/stage.h"

TEST(a_round_with_every_thread_at_work_ends_well) {
    Stage *stage = stage_open((StageSetup){.rate_hz = 48000, .period_frames = 512});
    gear_start(&(Gear){.stroke_every_frames = 9000});
    for (int beat = 0; beat < 16; beat++) {
        stage_hit(stage, (4 + beat) * 7200LL, 38, 100);
    }
    Run run = run_tempolock(
        0,
        "play --preset speed-trainer --bpm 380 --audible 2 --repeat 2 --json --wav take.wav --in "
        "gear:sound --rtmidi gear:notes --send pads,click,clock --transport lead " STAGE_PORTS);
    gear_stop();
    assert_lacks(run.err, "ThreadSanitizer");
    assert_int_equal(json_array_size(json_at(run.json, "sources")), 2);
    assert_true(json_array_size(json_at(run.json, "hits")) > 16);
    run_cleanup(&run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_round_with_every_thread_at_work_ends_well),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, NULL);
}
