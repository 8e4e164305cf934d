// Starting, connecting and ending.
#include "tests/support/audio.h"
#include "tests/support/stage.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static const StageSetup USUAL = {.rate_hz = 48000, .period_frames = 512};

static bool is_connected(const Stage *stage, const char *port, const char *other) {
    const jack_port_t *found = jack_port_by_name(stage->ears, port);
    const char **names = found ? jack_port_get_all_connections(stage->ears, found) : NULL;
    const bool connected = names && strcmp(names[0], other) == 0 && !names[1];
    jack_free(names);
    return connected;
}

TEST(what_cannot_work_is_refused_before_the_count_in) {
    const Stage *stage = stage_open(USUAL);
    assert_refused(1, "play --json --midi-in nobody:out", "no JACK port called 'nobody:out'");
    assert_refused(1, "play --json --out nobody:in", "no JACK port called 'nobody:in'");
    assert_refused(1, "play --json --midi-in system:capture_1", "is not a MIDI source");
    assert_refused(1, "play --json --rtmidi nobody", "RtMidi cannot find 'nobody'");
    assert_refused(1, "play --json --wav no/folder/take.wav " STAGE_PORTS,
                   "cannot write no/folder/take.wav");
    assert_false(stage->heard);

    write_text("kept.wav", "an earlier take");
    assert_refused(1, "play --json --wav kept.wav --midi-in nobody:out", "nobody:out");
    char *kept = read_text("kept.wav");
    assert_string_equal(kept, "an earlier take");
    free(kept);
}

TEST(with_no_server_it_points_to_the_demo) {
    setenv("JACK_DEFAULT_SERVER", "tempolock-absent", 1);
    Run run = run_tempolock(1, "play --json");
    assert_string_equal(run.err, "tempolock: the JACK server 'tempolock-absent' is not running; "
                                 "start it first; `tempolock demo` needs no sound card\n");
    run_cleanup(&run);
}

TEST(with_only_pipewire_it_turns_to_that) {
    unsetenv("JACK_DEFAULT_SERVER");
    jack_client_t *desktop = server_join("probe");
    if (desktop) {
        jack_client_close(desktop);
        skip(); // this computer runs a JACK server of its own, which rightly comes first
    }
    Run pipewire = pipewire_start(48000, 256);
    Run run = run_start("tempolock ports --json");
    run_wait(&run);
    pipewire_stop(&pipewire);
    assert_string_equal(run.err, "");
    assert_string_equal(string_at(run.json, "server"), "PipeWire");
    run_cleanup(&run);
}

TEST(it_connects_outputs_and_each_device_on_a_port_of_its_own) {
    Stage *stage = stage_open(
        (StageSetup){.rate_hz = 48000, .period_frames = 512, .pads_name = "a2j", .hardware = true});
    const char *const names[] = {"Midi Through [14] (capture): Midi Through Port-0",
                                 "TD-17 [20] (capture): TD-17 MIDI 1"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_non_null(jack_port_register(stage->pads, names[i], JACK_DEFAULT_MIDI_TYPE,
                                           JackPortIsOutput | JackPortIsPhysical, 0));
    }
    Run ports = run_tempolock(0, "ports");
    assert_contains(ports.out,
                    "* --midi-in 'a2j:TD-17 [20] (capture): TD-17 MIDI 1'  (roland map)");
    assert_contains(ports.out, "Port-0'  (Midi Through)");
    assert_contains(ports.out, "* --out 'system:playback_2'");
    run_cleanup(&ports);

    Run run = run_start("tempolock play --bpm 60 --json");
    run_await(&run, "Count-in");
    assert_true(is_connected(stage, "tempolock:out_l", "system:playback_1"));
    assert_true(is_connected(stage, "tempolock:out_r", "system:playback_2"));
    assert_true(is_connected(stage, "tempolock:midi_in", "a2j:out"));
    assert_true(is_connected(stage, "tempolock:midi_in_2", text_of("a2j:%s", names[1])));
    assert_null(jack_port_by_name(stage->ears, "tempolock:midi_in_3"));
    run_interrupt(&run, SIGTERM);
    assert_string_equal(string_at(run.json, "sources.1.kit"), "roland");
    run_cleanup(&run);
}

TEST(ctrl_c_keeps_what_was_played) {
    Stage *stage = stage_open(USUAL);
    stage_hit(stage, 10000, 38, 100);
    Run run = run_start("tempolock play --bpm 60 --json --wav take.wav " STAGE_PORTS);
    stage_await(stage, 24000);
    run_interrupt(&run, SIGINT);
    assert_true(json_is_false(json_at(run.json, "complete")));
    assert_int_equal(json_array_size(json_at(run.json, "hits")), 1);
    Audio wav = audio_read("take.wav");
    assert_between(wav.frames, 23000, STAGE_FRAMES);
    free(wav.samples);
    run_cleanup(&run);
}

TEST(a_server_that_dies_leaves_the_take) {
    Stage *stage = stage_open(USUAL);
    Run run = run_start("tempolock play --bpm 60 --json --wav take.wav " STAGE_PORTS);
    stage_await(stage, 24000);
    stage_close(NULL);
    run_wait(&run);
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "the JACK server has stopped");
    assert_true(json_is_false(json_at(run.json, "complete")));
    Audio wav = audio_read("take.wav");
    assert_between(wav.frames, 23000, STAGE_FRAMES);
    free(wav.samples);
    run_cleanup(&run);
}

TEST(a_kit_that_is_plugged_in_again_is_heard_again) {
    Stage *stage = stage_open(USUAL);
    Run run = run_start("tempolock play --bpm 60 --json " STAGE_PORTS);
    run_await(&run, "Count-in");
    stage_unplug(stage);
    run_await(&run, "has gone");
    stage_plug(stage);
    run_await(&run, "is back");
    const size_t frame = stage->recorded + 24000;
    stage_hit(stage, (int64_t)frame, 38, 100);
    stage_await(stage, frame + 12000);
    run_interrupt(&run, SIGHUP);
    assert_int_equal(number_at(run.json, "hits.0.frame"), (int64_t)frame - 4LL * 48000);
    run_cleanup(&run);
}

TEST(capture_waits_for_a_player_who_started_late) {
    Stage *stage = stage_open(USUAL);
    for (int beat = 0; beat < 8; beat++) {
        stage_hit(stage, (4 + 3 + beat) * 7200LL, 38, 100);
    }
    Run run = run_tempolock(
        0, "play --bpm 400 --audible 1 --silent 1 --scoring classic --json " STAGE_PORTS);
    assert_int_equal(number_at(run.json, "score"), 1000);
    run_cleanup(&run);
}

TEST(the_demo_plays_a_round_and_cleans_up) {
    prctl(PR_SET_CHILD_SUBREAPER, 1); // whatever it leaves running becomes our child
    Run run = run_tempolock(0, "demo --bpm 240 --audible 2 --silent 2 --seed 1 --json");
    assert_int_equal(number_at(run.json, "classic.silent_taps"), 8);
    assert_between(number_at(run.json, "score"), 500, 999);
    assert_true(json_is_true(json_at(run.json, "complete")));
    Audio wav = audio_read("tempolock-demo.wav");
    assert_between(wav.frames, 5 * 48000, 7 * 48000);
    free(wav.samples);
    run_cleanup(&run);

    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
}

TEST(the_demo_says_when_jackd_is_missing) {
    Run run = run_start("env PATH=/nowhere '" PROGRAM_FOLDER "/tempolock' demo");
    run_wait(&run);
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "jackd is not installed");
    run_cleanup(&run);
}

static jack_client_t *open_speaker(void) {
    return stage_add_idler("speaker", "in", JACK_DEFAULT_AUDIO_TYPE, JackPortIsInput);
}

TEST(a_named_output_that_comes_back_is_connected_again) {
    stage_open(USUAL);
    jack_client_t *speaker = open_speaker();
    Run run = run_start("tempolock play --bpm 200 --audible 30 --json --out speaker:in");
    run_await(&run, "Play with the click");
    jack_client_close(speaker);
    run_await(&run, "The output, speaker, has gone");
    speaker = open_speaker();
    run_await(&run, "is back");
    assert_true(
        jack_port_connected_to(jack_port_by_name(speaker, "speaker:in"), "tempolock:out_l") ||
        jack_connect(speaker, "tempolock:out_l", "speaker:in") == EEXIST);
    run_interrupt(&run, SIGINT);
    jack_client_close(speaker);
    assert_string_equal(string_at(run.json, "outages.0.kind"), "unheard");
    run_cleanup(&run);
}

TEST(the_doctor_says_what_to_do_about_each_problem) {
    stage_open((StageSetup){48000, 1024});
    Run run = run_tempolock(0, "doctor --json " STAGE_PORTS);
    assert_contains(string_at(run.json, "checks.1.remedy"), "jack_bufsize 256");
    assert_string_equal(string_at(run.json, "checks.2.status"), "advice"); // it is not real-time
    assert_string_equal(string_at(run.json, "checks.3.found"), "ears:in");
    run_cleanup(&run);
    stage_close(NULL);
    run = run_tempolock(1, "doctor");
    assert_contains(run.out, "is not running; start it first");
    run_cleanup(&run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(what_cannot_work_is_refused_before_the_count_in),
        STAGE_TEST(with_no_server_it_points_to_the_demo),
        STAGE_TEST(with_only_pipewire_it_turns_to_that),
        STAGE_TEST(it_connects_outputs_and_each_device_on_a_port_of_its_own),
        STAGE_TEST(ctrl_c_keeps_what_was_played),
        STAGE_TEST(a_server_that_dies_leaves_the_take),
        STAGE_TEST(a_kit_that_is_plugged_in_again_is_heard_again),
        STAGE_TEST(capture_waits_for_a_player_who_started_late),
        STAGE_TEST(the_demo_plays_a_round_and_cleans_up),
        STAGE_TEST(the_demo_says_when_jackd_is_missing),
        STAGE_TEST(a_named_output_that_comes_back_is_connected_again),
        STAGE_TEST(the_doctor_says_what_to_do_about_each_problem),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, NULL);
}
