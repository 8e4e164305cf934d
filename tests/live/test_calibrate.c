#include "tests/support/gear.h"

#include <unistd.h>

enum { RATE = 48000, PERIOD = 256 };

static const StageSetup USUAL = {.rate_hz = RATE, .period_frames = PERIOD};

static double frames_at(const Run *run, const char *term) {
    return number_at(run->json, text_of("%s.latency_ms", term)) * RATE / 1000;
}

TEST(a_loop_gives_the_audio_terms) {
    stage_open(USUAL);
    gear_start(&(Gear){.cable_frames = 777, .stroke_every_frames = RATE});
    Run run = run_tempolock(0, "calibrate loopback --out gear:from --in gear:back --json");
    // A loop in the graph takes a period of its own.
    assert_near(frames_at(&run, "output") + frames_at(&run, "audio_in"), 777 + PERIOD, 1);
    assert_string_equal(string_at(run.json, "output.latency_basis"), "calibrated");
    assert_contains(run.err, "Not measured");
    run_cleanup(&run);
    gear_stop();
    assert_refused(1, "calibrate loopback --json", "did not come back cleanly on system:capture_1");
}

TEST(the_modules_sound_gives_the_midi_term) {
    stage_open(USUAL);
    gear_start(&(Gear){.note_frames = 333, .sound_frames = 96, .stroke_every_frames = RATE / 2});
    Run set = run_tempolock(0, "calibrate set --audio-in-ms 2 --in gear:sound");
    Run run = run_tempolock(0, "calibrate module --in gear:sound --midi-in gear:notes --json");
    assert_near(frames_at(&run, "midi.0"), 333, 1);
    run_cleanup(&set);
    run_cleanup(&run);
    gear_stop();
}

TEST(stored_terms_move_hits_on_their_own_route_and_buffer_size_only) {
    Stage *stage = stage_open(USUAL);
    Run run = run_tempolock(0, "calibrate set --output-ms 10 --midi-ms 2.5 " STAGE_PORTS);
    assert_contains(run.out, "2.5 ms (calibrated)");
    run_cleanup(&run);
    stage_hit(stage, 4 * 7200 + 600, 38, 100);
    run = run_tempolock(0, "play --bpm 400 --audible 1 --silent 1 --json " STAGE_PORTS);
    assert_int_equal(number_at(run.json, "hits.0.frame"), 0);
    run_cleanup(&run);

    run = run_tempolock(0, "calibrate --json --midi-in pads:out");
    assert_string_equal(string_at(run.json, "output.latency_basis"), "reported");
    run_cleanup(&run);
    stage_open((StageSetup){.rate_hz = RATE, .period_frames = 2 * PERIOD});
    run = run_tempolock(0, "calibrate " STAGE_PORTS);
    assert_lacks(run.out, "(calibrated)");
    run_cleanup(&run);
    stage_open(USUAL);
    run = run_tempolock(0, "calibrate reset " STAGE_PORTS);
    assert_lacks(run.out, "(calibrated)");
    run_cleanup(&run);
}

TEST(tapping_comes_with_its_warning_and_is_not_moved_by_strays) {
    Stage *stage = stage_open(USUAL);
    for (int beat = 0; beat < 24; beat++) {
        stage_hit(stage, (4 + beat) * 28800 + 1000, 38, 100);
        if (beat % 12 == 5) {
            stage_hit(stage, (4 + beat) * 28800 + 9000, 38, 100);
        }
    }
    Run run = run_tempolock(0, "calibrate tap --json " STAGE_PORTS);
    assert_contains(run.err, "your own lead");
    assert_near(frames_at(&run, "midi.0"), 1000, 1);
    run_cleanup(&run);
    unlink("config/tempolock/latency.ini");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_loop_gives_the_audio_terms),
        STAGE_TEST(the_modules_sound_gives_the_midi_term),
        STAGE_TEST(stored_terms_move_hits_on_their_own_route_and_buffer_size_only),
        STAGE_TEST(tapping_comes_with_its_warning_and_is_not_moved_by_strays),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, NULL);
}
