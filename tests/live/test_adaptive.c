// Drills whose schedule is made while they play.
#include "engine/base/maths.h"
#include "tests/support/audio.h"
#include "tests/support/stage.h"

#include <signal.h>

TEST(the_speed_trainer_rises_only_after_a_pass_that_was_held) {
    Stage *stage = stage_open((StageSetup){.rate_hz = 48000, .period_frames = 512});
    const double tempos_bpm[] = {240, 246, 246, 252};
    double clicks[32];
    double frame = 0;
    for (int beat = 0; beat < 32; beat++) {
        const double frames = 60 * 48000 / tempos_bpm[beat / 8];
        clicks[beat] = frame;
        if (beat / 8 != 1 && beat > 0) { // the second pass is sat out
            stage_hit(stage, nearest(frame), 38, 100);
            stage_hit(stage, nearest(frame + frames / 2), 38, 100);
        }
        frame += frames;
    }
    write_text("steps.ini",
               "bpm = 240\ncount-in = 0\nrepeat = 4\nscoring = grid\nsubdivision = 2\nevery-step = "
               "yes\nhold-score = 500\nstep-bpm = 6\n[click]\nbars = 2\n");
    Run run = run_tempolock(0, "play --preset steps.ini --sound none --json " STAGE_PORTS);
    Numbers onsets = audio_onsets(stage->sound, stage->recorded);
    assert_int_equal(onsets.count, COUNT_OF(clicks));
    for (size_t i = 0; i < onsets.count; i++) {
        assert_near(onsets.items[i], clicks[i], 0.5);
    }
    assert_near(number_at(run.json, "grid.mean_error_ms"), 0, 0.02);
    assert_near(number_at(run.json, "sections.3.bpm"), 252, 0);
    ARRAY_CLEANUP(&onsets);
    run_cleanup(&run);
}

TEST(the_demo_holds_a_growing_gap) {
    Run run = run_tempolock(0, "demo --preset growing-gap --bpm 300 --repeat 2 --seed 2 --json");
    assert_int_equal(number_at(run.json, "gaps.0.beats"), 4);
    assert_int_equal(number_at(run.json, "gaps.1.beats"), 8);
    assert_true(json_is_null(json_at(run.json, "classic")));
    run_cleanup(&run);
}

TEST(an_endless_metronome_goes_on_until_it_is_stopped) {
    Stage *stage = stage_open((StageSetup){.rate_hz = 48000, .period_frames = 512});
    Run run = run_start("tempolock play --preset metronome --bpm 400 --audible 1 --repeat endless "
                        "--json " STAGE_PORTS);
    stage_await(stage, 40 * 7200UL);
    kill(run.pid, SIGINT);
    run_wait(&run);
    Numbers onsets = audio_onsets(stage->sound, 40 * 7200UL);
    assert_int_equal(onsets.count, 40);
    assert_int_equal(run.status, 0);
    assert_true(json_is_true(json_at(run.json, "complete")));
    ARRAY_CLEANUP(&onsets);
    run_cleanup(&run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(the_speed_trainer_rises_only_after_a_pass_that_was_held),
        STAGE_TEST(the_demo_holds_a_growing_gap),
        STAGE_TEST(an_endless_metronome_goes_on_until_it_is_stopped),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, NULL);
}
