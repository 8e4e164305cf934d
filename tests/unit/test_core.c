#include "engine/base/maths.h"
#include "engine/base/rng.h"
#include "src/jack/frame_clock.h"
#include "tests/support/audio.h"
#include "tests/support/workbench.h"

enum { RATE = 48000 };

static const Event *nth_event(const Workbench *bench, EventKind kind, size_t n) {
    for (size_t i = 0; i < bench->events.count; i++) {
        if (bench->events.items[i].kind == kind && n-- == 0) {
            return &bench->events.items[i];
        }
    }
    test_fail(__FILE__, __LINE__, "too few events of kind %d", kind);
}

TEST(block_size_changes_neither_audio_nor_hits) {
    enum { FRAMES = 3 * RATE, MESSAGES = 300 };
    static const uint8_t STATUSES[] = {0x99, 0x99, 0x99, 0x90, 0x80, 0xA9, 0xB0};
    Timed script[MESSAGES];
    Rng rng = {3};
    for (int64_t i = 0, frame = 0; i < MESSAGES; i++, frame += (int64_t)(rng_next(&rng) % 800)) {
        script[i] =
            (Timed){frame,
                    {STATUSES[rng_next(&rng) % COUNT_OF(STATUSES)],
                     (uint8_t)(35 + rng_next(&rng) % 30), (uint8_t)(1 + rng_next(&rng) % 127)}};
    }
    Exercise exercise = drill_plain(301.7, 2, 1);
    exercise.drill.blocks[0].end_bpm_pct = 120;
    exercise.drill.blocks[0].grid.subdivision = 2;
    exercise.drill.blocks[0].gate_ms = 25;

    float *reference = NULL;
    const uint32_t blocks[] = {1, 64, 1000, 4096, 20000, 0};
    for (size_t b = 0; b < COUNT_OF(blocks); b++) {
        Workbench bench = workbench_start(&exercise, RATE, 1000);
        bench.script = script;
        bench.script_length = MESSAGES;
        bench.latency_frames = 123;
        float *left = workbench_run(&bench, FRAMES, blocks[b]);
        for (size_t i = 0; i < MESSAGES; i++) {
            assert_int_equal(nth_event(&bench, EVENT_MESSAGE, i)->frame,
                             1000 + script[i].frame - 123);
        }
        if (reference) {
            assert_memory_equal(left, reference, FRAMES * sizeof *left);
            free(left);
        } else {
            assert_between(audio_peak(left, FRAMES), 0.5, 1);
            reference = left;
        }
        workbench_cleanup(&bench);
    }
    free(reference);
}

TEST(each_click_starts_on_the_nearest_frame_at_any_tempo_and_rate) {
    const uint32_t rates[] = {8000, 44100, 48000, 96000, 192000};
    Rng rng = {4};
    for (int trial = 0; trial < 20; trial++) {
        const double bpm = trial == 0   ? MIN_BPM
                           : trial == 1 ? MAX_BPM
                                        : 60 + 340 * rng_uniform(&rng);
        const uint32_t rate_hz = rates[trial % 5];
        const double beat_frames = 60.0 * rate_hz / bpm;
        const Exercise exercise = drill_plain(bpm, 1, 1);
        Workbench bench = workbench_start(&exercise, rate_hz, trial);
        const size_t frames = (size_t)(12 * beat_frames);
        float *left = workbench_run(&bench, frames, 0);
        Numbers onsets = audio_onsets(left, frames);
        assert_int_equal(onsets.count, 8);
        for (size_t i = 0; i < onsets.count; i++) {
            assert_near(onsets.items[i], (double)i * beat_frames, 0.5);
            const size_t over = rate_hz * 60 / 1000;
            assert_near(
                audio_peak(left + (size_t)onsets.items[i] + over, (size_t)beat_frames - over - 1),
                0, 0);
        }
        ARRAY_CLEANUP(&onsets);
        free(left);
        workbench_cleanup(&bench);
    }
}

TEST(the_first_beat_of_a_bar_is_higher) {
    Exercise exercise = drill_plain(240, 2, 1);
    exercise.metre.beats = 3;
    exercise.drill.count_in_beats = 2;
    Workbench bench = workbench_start(&exercise, RATE, 0);
    float *left = workbench_run(&bench, 2UL * RATE, 256);
    const int plain = audio_crossings(left, 1000);
    for (size_t click = 0; click < 8; click++) {
        assert_near(audio_crossings(left + click * 12000, 1000),
                    click % 3 == 2 ? 1.5 * plain : plain, 3);
    }
    free(left);
    workbench_cleanup(&bench);
}

TEST(clicks_do_not_drift_in_24_hours_or_across_the_frame_wrap) {
    enum { BLOCK = 8192, FAST_RATE = 44100 };
    const double beat_frames = 60.0 * FAST_RATE / 133;
    const int64_t day_frames = 24LL * 3600 * FAST_RATE;
    Exercise exercise = drill_plain(133, MAX_BARS, 0);
    exercise.drill.repeats = 5;
    const uint32_t first_frame = UINT32_MAX - 100000;
    FrameClock clock = {.rate_hz = FAST_RATE};
    Workbench bench = workbench_start(&exercise, FAST_RATE, first_frame);
    static float left[BLOCK];
    for (int64_t click = 0; bench.frame < day_frames;) {
        frame_clock_advance(&clock, (CycleTimes){.start_frame = first_frame + (uint32_t)bench.frame,
                                                 .frames = BLOCK});
        assert_int_equal(clock.start_frame, bench.start_frame + bench.frame);
        // Listening to every 50th click keeps the test quick.
        const int64_t offset = nearest((double)click * beat_frames) - bench.frame;
        workbench_cycle(&bench, BLOCK, offset < BLOCK ? left : NULL);
        if (offset < BLOCK) {
            assert_true(left[offset] != 0 && (offset == 0 || left[offset - 1] == 0));
            click += 50;
        }
    }
    workbench_cleanup(&bench);
}

TEST(a_gap_in_the_frames_is_reported_and_moves_no_click) {
    const Exercise exercise = drill_plain(240, 2, 1);
    Workbench bench = workbench_start(&exercise, RATE, 0);
    workbench_cycle(&bench, 8000, NULL);
    bench.frame += 5000; // over the click at 12000
    float *left = workbench_run(&bench, 20000, 256);
    Numbers onsets = audio_onsets(left, 20000);
    assert_int_equal(onsets.count, 1);
    assert_int_equal(onsets.items[0], 24000 - 13000);
    assert_int_equal(nth_event(&bench, EVENT_DROPOUT, 0)->frames, 5000);
    ARRAY_CLEANUP(&onsets);
    free(left);
    workbench_cleanup(&bench);
}

TEST(a_new_round_ends_the_old_one) {
    const Exercise exercise = drill_plain(240, 100, 1);
    Workbench bench = workbench_start(&exercise, RATE, 0);
    workbench_cycle(&bench, 8000, NULL);
    core_new_round(bench.core);
    bench.next_beat = schedule_end_beat(&bench.schedule);
    assert_false(workbench_cycle(&bench, 50000, NULL));
    bench.next_beat = schedule_first_beat(&bench.schedule);
    assert_true(workbench_cycle(&bench, 1, NULL));
    assert_int_equal(nth_event(&bench, EVENT_STARTED, 1)->frame, 58000);
    workbench_cleanup(&bench);
}

TEST(a_full_queue_counts_what_it_loses) {
    static CycleMessage messages[MAX_CYCLE_MESSAGES];
    Core *core = core_new(RATE);
    for (int64_t i = 0; i < 10; i++) {
        core_process(core, &(Cycle){.start_frame = i,
                                    .frames = 1,
                                    .messages = messages,
                                    .message_count = MAX_CYCLE_MESSAGES});
    }
    uint32_t kept = 0;
    uint32_t lost = 0;
    for (Event event; core_receive(core, &event);) {
        kept += event.kind == EVENT_MESSAGE;
        lost += event.kind == EVENT_LOST ? event.count : 0;
    }
    assert_int_equal(kept, EVENT_QUEUE_LENGTH);
    assert_int_equal(kept + lost, 10 * MAX_CYCLE_MESSAGES);
    core_free(core);
}

TEST(times_either_side_of_a_cycle_become_frames) {
    FrameClock clock = {.rate_hz = RATE};
    frame_clock_advance(&clock, (CycleTimes){100, 480, 1000000, 1010000});
    assert_int_equal(frame_clock_offset(&clock, 999000), -48);
    assert_int_equal(frame_clock_offset(&clock, 1005000), 240);
    // A cycle with no length in time, after a count that jumped back.
    frame_clock_advance(&clock, (CycleTimes){7, 480, 2000000, 2000000});
    assert_int_equal(clock.start_frame, 580);
    assert_int_equal(frame_clock_offset(&clock, 1999000), -48);
}

// The peak over 100 ms from `at_ms`, of a script played with no click.
static float level_at(const Timed *script, size_t length, size_t at_ms) {
    const Exercise exercise = drill_plain(120, 1, 1);
    Workbench bench = workbench_start(&exercise, RATE, 0);
    bench.next_beat = schedule_end_beat(&bench.schedule);
    bench.script = script;
    bench.script_length = length;
    float *left = workbench_run(&bench, (at_ms + 100) * 48, 256);
    Numbers onsets = audio_onsets(left, (at_ms + 100) * 48);
    require(onsets.count > 0, "note %d is silent", script->message.key);
    assert_int_equal(onsets.items[0], script->frame);
    const float peak = audio_peak(left + at_ms * 48, 4800);
    ARRAY_CLEANUP(&onsets);
    free(left);
    workbench_cleanup(&bench);
    return peak;
}

TEST(every_drum_starts_on_its_frame_and_follows_velocity) {
    const uint8_t notes[] = {22, 26, 36, 37, 38, 41, 42, 43, 44, 45, 46, 48, 49, 51, 53, 57, 99};
    for (size_t i = 0; i < COUNT_OF(notes); i++) {
        const float loud = level_at(&(Timed){77, {0x99, notes[i], 127}}, 1, 0);
        const float soft = level_at(&(Timed){77, {0x99, notes[i], 40}}, 1, 0);
        assert_between(loud, 0.08, 0.75);
        assert_between(soft, loud / 20, loud / 3);
    }
}

TEST(a_choke_and_the_pedal_stop_a_cymbal) {
    const Timed crash[] = {{0, {0x99, 49, 127}}, {480, {0xA9, 49, 127}}};
    const Timed hat[] = {{0, {0x99, 46, 127}}, {480, {0x99, 44, 100}}};
    assert_true(level_at(crash, 1, 200) > 0 && level_at(crash, 2, 200) == 0);
    assert_true(level_at(hat, 1, 400) > 0 && level_at(hat, 2, 400) == 0);
}

TEST(a_key_sounds_until_it_and_the_sustain_pedal_are_released) {
    const Timed plain[] = {{5, {0x90, 69, 100}}, {480, {0x90, 69, 0}}};
    const Timed pedalled[] = {
        {5, {0x90, 69, 100}}, {100, {0xB0, 64, 127}}, {480, {0x80, 69, 0}}, {960, {0xB0, 64, 0}}};
    assert_true(level_at(plain, 1, 400) > 0.02F && level_at(plain, 2, 400) == 0);
    assert_true(level_at(pedalled, 3, 400) > 0.02F && level_at(pedalled, 4, 400) == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(block_size_changes_neither_audio_nor_hits),
        cmocka_unit_test(each_click_starts_on_the_nearest_frame_at_any_tempo_and_rate),
        cmocka_unit_test(the_first_beat_of_a_bar_is_higher),
        cmocka_unit_test(clicks_do_not_drift_in_24_hours_or_across_the_frame_wrap),
        cmocka_unit_test(a_gap_in_the_frames_is_reported_and_moves_no_click),
        cmocka_unit_test(a_new_round_ends_the_old_one),
        cmocka_unit_test(a_full_queue_counts_what_it_loses),
        cmocka_unit_test(times_either_side_of_a_cycle_become_frames),
        cmocka_unit_test(every_drum_starts_on_its_frame_and_follows_velocity),
        cmocka_unit_test(a_choke_and_the_pedal_stop_a_cymbal),
        cmocka_unit_test(a_key_sounds_until_it_and_the_sustain_pedal_are_released),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, NULL);
}
