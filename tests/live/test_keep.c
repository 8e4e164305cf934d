// Live takes on their way into the history, and out again.
#include "tests/support/archive.h"
#include "tests/support/audio.h"
#include "tests/support/gear.h"

#include <signal.h>
#include <sqlite3.h>

enum { RATE = 48000, BEAT = 7200 };

#define QUICK "play --bpm 400 --audible 1 --silent 1 --json "

static const StageSetup USUAL = {.rate_hz = RATE, .period_frames = 512};

static void script_beats(Stage *stage, int beats) {
    for (int beat = 0; beat < beats; beat++) {
        stage_hit(stage, (4 + beat) * BEAT + 11 * beat, beat % 2 ? 38 : 36, 100);
    }
}

TEST(a_killed_round_keeps_all_but_its_last_second) {
    Stage *stage = stage_open(USUAL);
    script_beats(stage, 60);
    Run run = run_start("tempolock play --bpm 400 --audible 20 --json " STAGE_PORTS);
    stage_await(stage, 24UL * BEAT);
    kill(run.pid, SIGKILL);
    run_wait(&run);
    run_cleanup(&run);

    run = run_tempolock(0, "export last --json --wav killed.wav");
    assert_true(json_is_false(json_at(run.json, "complete")));
    assert_between(json_array_size(json_at(run.json, "hits")), 20 - 1.0 * RATE / BEAT, 60);
    assert_int_equal(number_at(run.json, "hits.12.frame"), 12 * BEAT + 11 * 12);
    Audio wav = audio_read("killed.wav");
    assert_between(wav.frames, 24 * BEAT - RATE, 64 * BEAT);
    free(wav.samples);
    run_cleanup(&run);
}

TEST(an_export_is_what_was_heard_and_what_was_recorded) {
    Stage *stage = stage_open(USUAL);
    script_beats(stage, 8);
    Run live = run_tempolock(0, QUICK "--wav live.wav " STAGE_PORTS);
    Run stored = run_tempolock(0, "export last --json --wav offline.wav");
    assert_string_equal(stored.out, live.out);
    Audio recorded = audio_read("live.wav");
    Audio offline = audio_read("offline.wav");
    assert_int_equal(offline.frames, recorded.frames);
    assert_memory_equal(offline.samples, recorded.samples, offline.frames * sizeof(float));
    for (size_t i = 0; i < 12UL * BEAT; i++) {
        assert_near(offline.samples[i], stage->sound[i], 0x1p-23);
    }
    free(recorded.samples);
    free(offline.samples);
    run_cleanup(&live);
    run_cleanup(&stored);
}

TEST(two_instances_store_at_once) {
    archive_clear();
    script_beats(stage_open(USUAL), 8);
    Run runs[] = {run_start("tempolock " QUICK STAGE_PORTS),
                  run_start("tempolock " QUICK "--midi-in pads:out")};
    double numbers = 0;
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        run_wait(&runs[i]);
        assert_lacks(runs[i].err, "Warning");
        numbers += number_at(runs[i].json, "take");
        run_cleanup(&runs[i]);
    }
    assert_int_equal(numbers, 1 + 2);
}

TEST(a_locked_history_is_caught_up_with) {
    Stage *stage = stage_open(USUAL);
    script_beats(stage, 8);
    sqlite3 *other = NULL;
    assert_int_equal(sqlite3_open(HISTORY_FILE, &other), SQLITE_OK);
    assert_int_equal(sqlite3_exec(other, "BEGIN IMMEDIATE", NULL, NULL, NULL), SQLITE_OK);
    Run run = run_start("tempolock " QUICK STAGE_PORTS);
    stage_await(stage, 9UL * BEAT);
    sqlite3_close(other);
    run_wait(&run);
    Run stored = run_tempolock(0, "export last --json");
    assert_int_equal(json_array_size(json_at(stored.json, "hits")), 8);
    assert_string_equal(stored.out, run.out);
    run_cleanup(&run);
    run_cleanup(&stored);
}

TEST(on_a_full_disk_the_round_goes_on_with_a_warning) {
    archive_clear();
    script_beats(stage_open(USUAL), 8);
    // In blocks of 512 bytes: room for the output and a little audio, but not for a history.
    Run run =
        run_start("sh -c 'ulimit -f 40; exec tempolock " QUICK "--wav full.wav " STAGE_PORTS "'");
    run_wait(&run);
    assert_contains(run.err, "Warning: ");
    assert_contains(run.err, "tempolock: cannot write full.wav");
    assert_int_equal(run.status, 1);
    assert_true(json_is_true(json_at(run.json, "complete")) &&
                json_is_null(json_at(run.json, "take")));
    assert_int_equal(number_at(run.json, "classic.silent_taps"), 4);
    Audio wav = audio_read("full.wav");
    assert_between(wav.frames, 1000, RATE);
    free(wav.samples);
    run_cleanup(&run);
    run = run_tempolock(0, "export last --json"); // once there is room again
    assert_int_equal(number_at(run.json, "classic.silent_taps"), 4);
    run_cleanup(&run);
}

TEST(a_take_that_cannot_be_stored_waits_in_a_file) {
    archive_clear();
    write_text(HISTORY_FILE, "This is no database, and so nothing can be stored in it.");
    script_beats(stage_open(USUAL), 8);
    Run live = run_tempolock(0, QUICK STAGE_PORTS);
    assert_contains(live.err, "unstored");
    archive_clear();
    for (int look = 0; look < 2; look++) {
        Run stored = run_tempolock(0, "export last --json");
        assert_int_equal(number_at(stored.json, "take"), 1);
        json_object_set(stored.json, "take", json_null());
        assert_true(json_equal(stored.json, live.json));
        run_cleanup(&stored);
    }
    run_cleanup(&live);
}

TEST(a_recording_is_replaced_only_once_the_round_has_begun) {
    write_text("yesterday.wav", "precious");
    for (int begun = 0; begun < 2; begun++) {
        const Stage *stage = stage_open(USUAL);
        Run run = run_start(text_of("tempolock play --bpm 200 --audible 100 --count-in %d --wav "
                                    "yesterday.wav --json " STAGE_PORTS,
                                    begun ? 1 : 32));
        stage_await(stage, RATE);
        kill(run.pid, SIGINT);
        run_wait(&run);
        run_cleanup(&run);
        char *text = read_text("yesterday.wav");
        assert_memory_equal(text, begun ? "RIFF" : "prec", 4);
        free(text);
    }
}

TEST(the_modules_own_sound_is_kept_where_its_hits_were_scored) {
    archive_clear();
    stage_open((StageSetup){.rate_hz = RATE, .period_frames = 512, .playback_latency = 700});
    gear_start(&(Gear){.note_frames = 144, .sound_frames = 480, .stroke_every_frames = 20000});
    Run run = run_tempolock(
        0, "calibrate set --audio-in-ms 10 --midi-ms 3 --in gear:sound --midi-in gear:notes");
    run_cleanup(&run);
    Run live = run_tempolock(0, QUICK
                             "--wav module.wav --in gear:sound --midi-in gear:notes --out ears:in");
    gear_stop();
    run = run_tempolock(0, "export last --stems stems --wav again.wav");
    Audio kit = audio_read("stems/kit.wav");
    Numbers onsets = audio_onsets(kit.samples, kit.frames);
    for (int hit = 1; hit <= 3; hit++) {
        const double frame = 4 * BEAT + number_at(live.json, text_of("hits.%d.frame", hit));
        const size_t index =
            array_count_below(onsets.items, onsets.count, sizeof(double), 0, frame);
        require(index < onsets.count, "the sound of hit %d is missing", hit);
        assert_int_equal(onsets.items[index], frame);
        assert_near(kit.samples[(size_t)frame], 0.5, 1e-6); // the module alone, at its own level
    }
    Audio recorded = audio_read("module.wav");
    Audio offline = audio_read("again.wav");
    assert_memory_equal(offline.samples, recorded.samples, recorded.frames * sizeof(float));
    ARRAY_CLEANUP(&onsets);
    free(kit.samples);
    free(recorded.samples);
    free(offline.samples);
    run_cleanup(&run);
    run_cleanup(&live);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_killed_round_keeps_all_but_its_last_second),
        STAGE_TEST(an_export_is_what_was_heard_and_what_was_recorded),
        STAGE_TEST(two_instances_store_at_once),
        STAGE_TEST(a_locked_history_is_caught_up_with),
        STAGE_TEST(on_a_full_disk_the_round_goes_on_with_a_warning),
        STAGE_TEST(the_modules_own_sound_is_kept_where_its_hits_were_scored),
        STAGE_TEST(a_take_that_cannot_be_stored_waits_in_a_file),
        STAGE_TEST(a_recording_is_replaced_only_once_the_round_has_begun),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, NULL);
}
