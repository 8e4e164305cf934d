// What can go wrong in the middle of a take.
#include "tests/support/audio.h"
#include "tests/support/stage.h"

#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

enum { RATE = 48000, BEAT = 12000, COUNT_IN = 4 };
#define PLAY "tempolock play --bpm 240 --json --sound none "

static const StageSetup USUAL = {.rate_hz = RATE, .period_frames = 512};

static size_t frame_of(int beat) {
    return (size_t)(COUNT_IN + beat) * BEAT;
}

static void script_beats(Stage *stage, int beats) {
    for (int beat = 0; beat < beats; beat++) {
        stage_hit(stage, (int64_t)frame_of(beat), 38, 100);
    }
}

static void finish(Run *run, int status) {
    run_wait(run);
    require(run->status == status, "exit %d: %s", run->status, run->err);
}

static void assert_hits_on_the_beats(const Run *run, int beats) {
    assert_int_equal(json_array_size(json_at(run->json, "hits")), beats);
    for (int beat = 0; beat < beats; beat++) {
        assert_int_equal(number_at(run->json, text_of("hits.%d.frame", beat)), beat * BEAT);
    }
}

static void assert_stored_alike(const Run *run) {
    Run stored = run_tempolock(0, "export last --json");
    assert_string_equal(stored.out, run->out);
    run_cleanup(&stored);
}

TEST(a_change_of_buffer_size_moves_no_click_and_no_hit) {
    Stage *stage =
        stage_open((StageSetup){.rate_hz = RATE, .period_frames = 512, .counts_frames = true});
    script_beats(stage, 12);
    Run run = run_start(PLAY "--audible 2 --silent 1 " STAGE_PORTS);
    const uint32_t sizes[] = {128, 2048, 256};
    for (int i = 0; i < (int)COUNT_OF(sizes); i++) {
        stage_await(stage, frame_of(3 * i) + BEAT / 4);
        assert_int_equal(jack_set_buffer_size(stage->ears, sizes[i]), 0);
    }
    finish(&run, 0);

    Numbers clicks = audio_onsets(stage->sound, stage->recorded);
    assert_int_equal(clicks.count, COUNT_IN + 8);
    for (size_t i = 0; i < clicks.count; i++) {
        assert_int_equal(clicks.items[i], i * BEAT);
    }
    assert_hits_on_the_beats(&run, 12);
    ARRAY_CLEANUP(&clicks);
    run_cleanup(&run);
}

TEST(pipewire_changing_its_rate_ends_the_round_and_keeps_it) {
    Stage *stage = stage_open((StageSetup){.rate_hz = RATE, .period_frames = 1024});
    Run run = run_start(PLAY "--audible 100 --wav take.wav " STAGE_PORTS);
    stage_await(stage, frame_of(1));
    Run change = run_start("pw-metadata -n settings 0 clock.force-rate 44100");
    finish(&change, 0);
    finish(&run, 1);
    assert_contains(run.err, "sample rate changed");
    assert_true(json_is_false(json_at(run.json, "complete")));
    assert_stored_alike(&run);
    Audio wav = audio_read("take.wav");
    assert_int_equal(wav.rate_hz, RATE);
    assert_between(wav.frames, frame_of(0), STAGE_FRAMES);
    free(wav.samples);
    run_cleanup(&change);
    run_cleanup(&run);
}

// Each change has PipeWire call for our latencies while it has other callbacks waiting.
TEST(pipewire_changing_its_quantum_again_and_again_stops_nothing) {
    Stage *stage =
        stage_open((StageSetup){.rate_hz = RATE, .period_frames = 1024, .playback_latency = 700});
    Run run = run_start(PLAY "--audible 100 " STAGE_PORTS);
    stage_await(stage, BEAT);
    for (int i = 0; i < 12; i++) {
        Run change = run_start(
            text_of("pw-metadata -n settings 0 clock.force-quantum %d", i % 2 ? 1024 : 512));
        finish(&change, 0);
        run_cleanup(&change);
        stage_await(stage, stage->recorded + BEAT / 4);
    }
    const size_t from = stage->recorded;
    stage_await(stage, from + 4UL * BEAT);
    assert_true(audio_peak(stage->sound + from, 4UL * BEAT) > 0.1);

    jack_latency_range_t range = {0, 0};
    jack_port_get_latency_range(jack_port_by_name(stage->ears, "tempolock:midi_in"),
                                JackPlaybackLatency, &range);
    assert_int_equal(range.max, 700);
    run_interrupt(&run, SIGINT);
    run_cleanup(&run);
}

// PipeWire goes on without a client that is stopped, and never tells it so.
TEST(pipewire_skipping_us_is_a_dropout_and_no_miss) {
    Stage *stage = stage_open((StageSetup){.rate_hz = RATE, .period_frames = 1024});
    script_beats(stage, 16);
    Run run = run_start(PLAY "--audible 1 --silent 3 --scoring classic " STAGE_PORTS);
    stage_await(stage, frame_of(6) + BEAT / 2);
    kill(run.pid, SIGSTOP);
    usleep(700000);
    kill(run.pid, SIGCONT);
    finish(&run, 0);
    assert_true(number_at(run.json, "dropouts") >= 1);
    assert_true(json_is_false(json_at(run.json, "reliable")));
    assert_between(number_at(run.json, "classic.silent_taps"), 1, 10);
    assert_int_equal(number_at(run.json, "classic.missed_beats"), 0);
    assert_stored_alike(&run);
    run_cleanup(&run);
}

static void check_replugging(const char *route, bool at_once) {
    enum { BEATS = 4 * 41 };
    Stage *stage = stage_open(USUAL);
    script_beats(stage, BEATS);
    // A busy machine can take seconds to plug it in, so the round lasts until it has been heard.
    Run run = run_start(
        text_of(PLAY "--audible 1 --silent 40 --scoring classic --out ears:in %s pads:out", route));
    stage_await(stage, frame_of(5) + BEAT / 2);
    stage_unplug(stage);
    stage_await(stage, at_once ? 0 : stage->recorded + 4UL * BEAT);
    stage_plug(stage);
    run_await(&run, "is back");
    stage_await(stage, stage->recorded + 4UL * BEAT);
    run_interrupt(&run, SIGINT);

    const size_t last = json_array_size(json_at(run.json, "hits")) - 1;
    const double beats = 1 + round(number_at(run.json, text_of("hits.%zu.frame", last)) / BEAT);
    assert_between(number_at(run.json, "classic.silent_taps"), 4, beats - (at_once ? 4 : 8));
    // The only misses are the beats that the round never reached.
    assert_int_equal(number_at(run.json, "classic.missed_beats"), BEATS - beats);
    assert_true(json_is_false(json_at(run.json, "reliable")));
    assert_stored_alike(&run);
    run_cleanup(&run);
}

TEST(an_unplugged_kit_comes_back_and_costs_no_misses) {
    check_replugging("--midi-in", false);
    check_replugging("--midi-in", true);
}

TEST(so_does_one_on_rtmidi) {
    check_replugging("--rtmidi", false);
    check_replugging("--rtmidi", true);
}

TEST(a_flood_with_long_and_broken_messages_loses_no_hit) {
    static const Scripted NOISE[] = {
        {0, 3, {0xB9, 4, 90}}, {0, 1, {0xF8}},    {0, 2, {0x99, 38}},       {0, 3, {0xA9, 49, 0}},
        {0, 1, {0x99}},        {0, 2, {38, 100}}, {0, 3, {0x99, 38, 0x90}}, {0, 3, {0xE0, 1, 64}}};
    Stage *stage = stage_open(USUAL);
    // 12,000 messages a second, and a SysEx of 8 kB just before each hit.
    for (int64_t frame = 0; frame < 8LL * BEAT; frame += 4) {
        Scripted noise = NOISE[(size_t)frame / 4 % COUNT_OF(NOISE)];
        noise.frame = (int64_t)frame_of(0) + frame;
        stage_script(stage, noise);
        if (frame % BEAT == 0) {
            stage_script(stage, (Scripted){noise.frame, 8000});
            stage_hit(stage, noise.frame, 38, 100);
        }
    }
    Run run = run_start(PLAY "--audible 1 --silent 1 " STAGE_PORTS);
    finish(&run, 0);
    assert_hits_on_the_beats(&run, 8);
    assert_int_equal(number_at(run.json, "lost_messages"), 0);
    assert_stored_alike(&run);
    run_cleanup(&run);
}

TEST(with_its_output_closed_a_round_is_still_played_and_kept) {
    script_beats(stage_open(USUAL), 8);
    Run run = run_start("sh -c '{ " PLAY "--audible 1 --silent 1 --wav piped.wav " STAGE_PORTS
                        " 2>&1; echo exit $? >&2; } | true'");
    finish(&run, 0);
    assert_string_equal(run.err, "exit 1\n");
    Run stored = run_tempolock(0, "export last --json");
    assert_hits_on_the_beats(&stored, 8);
    Audio wav = audio_read("piped.wav");
    assert_between(wav.frames, frame_of(8), frame_of(12));
    free(wav.samples);
    run_cleanup(&stored);
    run_cleanup(&run);
}

TEST(no_signal_leaves_our_server_behind_or_a_file_unreadable) {
    prctl(PR_SET_CHILD_SUBREAPER, 1); // whatever it leaves running becomes our child
    const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGKILL};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        Run run = run_start("tempolock demo --bpm 400 --audible 200 --wav demo.wav");
        run_await(&run, "Play with the click");
        kill(run.pid, signals[i]);
        finish(&run, signals[i] == SIGKILL ? 128 + SIGKILL : 1);
        // Only after SIGKILL is the server left for the kernel to end.
        for (int polls = 0; signals[i] == SIGKILL && waitpid(-1, NULL, WNOHANG) != -1;) {
            patience(&polls, "the server to end");
        }
        assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
        Audio wav = audio_read("demo.wav");
        assert_between(wav.frames, signals[i] == SIGKILL ? 0 : 20000, STAGE_FRAMES);
        free(wav.samples);
        run_cleanup(&run);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_change_of_buffer_size_moves_no_click_and_no_hit),
        STAGE_TEST(pipewire_changing_its_rate_ends_the_round_and_keeps_it),
        STAGE_TEST(pipewire_changing_its_quantum_again_and_again_stops_nothing),
        STAGE_TEST(pipewire_skipping_us_is_a_dropout_and_no_miss),
        STAGE_TEST(an_unplugged_kit_comes_back_and_costs_no_misses),
        STAGE_TEST(so_does_one_on_rtmidi),
        STAGE_TEST(a_flood_with_long_and_broken_messages_loses_no_hit),
        STAGE_TEST(with_its_output_closed_a_round_is_still_played_and_kept),
        STAGE_TEST(no_signal_leaves_our_server_behind_or_a_file_unreadable),
    };
    (server_is_pipewire() ? cmocka_set_test_filter : cmocka_set_skip_filter)("pipewire_*");
    return cmocka_run_group_tests(tests, enter_sandbox, NULL);
}
