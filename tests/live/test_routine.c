// Routines and songs on a real server.
#include "src/jack/midi_sender.h"
#include "tests/support/audio.h"
#include "tests/support/band.h"
#include "tests/support/stage.h"
#include "tests/support/terminal.h"
#include "tests/support/test.h"

enum { RATE = 48000, SNARE = 38, CRASH = 49, BEAT = RATE / 4 };

static void record(const char *path, BandSetup band) {
    Numbers beats_ms = band_record(path, band);
    ARRAY_CLEANUP(&beats_ms);
}

static void strike(const Stage *stage, MidiSender *hands, uint8_t note, uint32_t after,
                   uint32_t count) {
    const uint32_t frame = jack_frame_time(stage->ears) + after;
    for (uint32_t i = 0; i < count; i++) {
        midi_sender_send(hands, frame + i * BEAT, (MidiMessage){0x99, note, 100});
    }
}

TEST(a_drill_a_part_and_a_song_are_played_by_pads_alone) {
    write_text("config/tempolock/routines/lesson/routine.ini",
               "[routine]\ntitle = Lesson\nrest = 1\n"
               "[step]\ntitle = Gaps\nbpm = 240\naudible = 2\nsilent = 1\n"
               "[step]\npart = first-beat\nbpm = 240\naudible = 3\nsilent = 0\n"
               "[step]\nsong = tune.flac\nsong-bpm = 320\nspeed = 75\n");
    record("config/tempolock/routines/lesson/tune.flac",
           (BandSetup){320, 0, 2.25, .rate_hz = 44100});
    write_text("config/tempolock/settings.ini", "preset = routine-lesson\n");
    const Stage *stage = stage_open((StageSetup){.rate_hz = RATE, .period_frames = 512});
    MidiSender *hands = midi_sender_new("hands", &fault);
    terminal_open("tempolock --midi-in hands:pads", 80, 24);
    terminal_await("Lesson: 3 steps");
    strike(stage, hands, CRASH, 8 * RATE / 5, 2);
    const char *const rounds[] = {"then First beat", "then tune", "tune: 240 BPM (75%)"};
    for (size_t i = 0; i < COUNT_OF(rounds); i++) {
        terminal_await(rounds[i]);
        terminal_await("Esc  pause");
        strike(stage, hands, SNARE, RATE, 6);
    }
    assert_contains(terminal_await("3 of 3 steps played through"), "lesson-");
    midi_sender_free(hands);

    Run run = run_tempolock(0, "history --json");
    assert_int_equal(json_array_size(json_at(run.json, "takes")), 3);
    assert_string_equal(string_at(run.json, "takes.0.preset"), "tune");
    assert_string_equal(string_at(run.json, "takes.1.preset"), "first-beat");
    run_cleanup(&run);
    run = run_start("cat data/tempolock/routines/lesson-*.html");
    run_wait(&run);
    assert_contains(run.out, "3. tune");
    run_cleanup(&run);
}

TEST(with_no_screen_a_routine_prints_its_summary) {
    write_text("one.ini", "[step]\nbpm = 240\naudible = 1\nsilent = 1\nrest = 0\n[step]\nbpm = "
                          "240\naudible = 1\nsilent = 1\n");
    Stage *stage = stage_open((StageSetup){.rate_hz = RATE, .period_frames = 512});
    for (int beat = 4; beat < 12; beat++) {
        stage_hit(stage, (int64_t)beat * BEAT, SNARE, 100);
    }
    Run run = run_tempolock(1, "play --routine one.ini --json " STAGE_PORTS);
    assert_contains(run.err, "Nothing was played");
    assert_int_equal(number_at(run.json, "steps.0.best"), 1000);
    assert_string_equal(string_at(run.json, "steps.1.outcome"), "open");
    run_cleanup(&run);
}

TEST(a_song_leaves_on_the_clicks_frames_and_not_in_the_gap) {
    record("live.wav", (BandSetup){240, 500, 4.5, .rate_hz = RATE});
    Stage *stage = stage_open((StageSetup){.rate_hz = RATE, .period_frames = 256});
    Run run = run_tempolock(
        0, "play --song live.wav --song-bpm 240 --first-beat-ms 500 --audible 1 --silent 1 "
           "--repeat 2 --click-volume 0 --wav live-take.wav --json " STAGE_PORTS);
    run_cleanup(&run);
    Audio take = audio_read("live-take.wav");
    Numbers heard = audio_onsets(stage->sound, stage->recorded);
    Numbers written = audio_onsets(take.samples, take.frames);
    assert_true(heard.count == 8 && written.count == 8);
    for (size_t i = 0; i < 8; i++) {
        const size_t beat = i + i / 4 * 4;
        assert_near(heard.items[i], beat * BEAT, 0);
        assert_near(written.items[i], (beat + 4) * BEAT, 0);
    }
    free(take.samples);
    ARRAY_CLEANUP(&heard);
    ARRAY_CLEANUP(&written);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ROOM_TEST(a_drill_a_part_and_a_song_are_played_by_pads_alone),
        ROOM_TEST(with_no_screen_a_routine_prints_its_summary),
        ROOM_TEST(a_song_leaves_on_the_clicks_frames_and_not_in_the_gap),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, NULL);
}
