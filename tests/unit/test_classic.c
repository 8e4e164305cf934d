#include "engine/base/rng.h"
#include "engine/scoring/classic.h"
#include "engine/scoring/score.h"
#include "tests/support/test.h"

// Beats of 500 ms; beats 4 to 7 are silent.
static const Target SHORT = {.bpm = 120, .metre = {4, 4}, .audible_bars = 1, .silent_bars = 1};

#define SCORE(...)                                                                                 \
    score_of((double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))

static Classic score_of(double *taps_ms, size_t count) {
    return classic_score(&SHORT, &(Numbers){taps_ms, count, count}, NULL, NULL);
}

TEST(perfect_taps_score_1000) {
    const Classic classic = SCORE(0, 500, 1000, 1500, 2000, 2500, 3000, 3500);
    assert_int_equal(classic.score, 1000);
    assert_int_equal(classic.silent_taps, 4);
    assert_int_equal(classic.missed_beats, 0);
    assert_near(classic.tempo_bpm, 120, 1e-9);
}

TEST(the_grid_starts_on_the_first_tap_and_only_silent_taps_count) {
    // Drifts of 10, 20, 30 and 40 ms average 25, a fifth of a quarter beat.
    const Classic classic = SCORE(100, 700, 1000, 1650, 2110, 2580, 3130, 3560, 4200);
    assert_near(classic.drift_ms, 25, 1e-9);
    assert_int_equal(classic.score, 800);
}

TEST(taps_in_the_count_in_are_ignored) {
    assert_int_equal(SCORE(-1111, -250.5, 0, 2000, 2500, 3000, 3500).score, 1000);
    assert_int_equal(SCORE(-250, 1750, 2250, 2750, 3250).score, 1000);
}

TEST(a_tie_goes_to_the_later_beat) {
    assert_int_equal(SCORE(0, 1750).silent_taps, 1);
    assert_int_equal(SCORE(0, 3750).silent_taps, 0);
}

TEST(two_taps_on_a_beat_both_count_and_a_miss_costs_half_a_beat) {
    const Classic classic = SCORE(0, 2000, 2050, 2500, 3000);
    assert_int_equal(classic.silent_taps, 4);
    assert_int_equal(classic.missed_beats, 1);
    assert_near(classic.drift_ms, (50 + 250) / 5.0, 1e-9);
    assert_int_equal(classic.score, 520);
}

TEST(fewer_than_two_taps_score_nothing) {
    for (size_t count = 0; count < 2; count++) {
        const Classic classic = score_of((double[]){2000}, count);
        assert_near(classic.drift_ms, 250, 0);
        assert_int_equal(classic.score, 0);
        assert_true(isnan(classic.tempo_bpm));
    }
}

TEST(halves_round_up) {
    assert_int_equal(SCORE(0, 2000.75, 2500, 3000, 3500).score, 999); // 998.5
}

TEST(verdicts_change_at_their_scores) {
    const struct {
        int32_t score;
        const char *verdict;
    } cases[] = {{850, "Locked in!"}, {849, "Tight."},  {650, "Tight."},
                 {649, "Wobbly."},    {350, "Wobbly."}, {349, "Lost the beat."}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(score_verdict(cases[i].score), cases[i].verdict);
    }
}

TEST(tempo_leaves_out_empty_intervals_and_takes_late_taps) {
    assert_near(SCORE(0, 400, 400, 800).tempo_bpm, 150, 1e-9);
    assert_near(SCORE(0, 60000).tempo_bpm, 1, 1e-9);
}

TEST(shifting_all_taps_changes_nothing) {
    Rng rng = {1};
    for (int trial = 0; trial < 500; trial++) {
        double taps_ms[8];
        double shifted_ms[8];
        const double shift_ms = 5000 * rng_uniform(&rng);
        for (int i = 0; i < 8; i++) {
            taps_ms[i] = 500.0 * i + 100 * rng_uniform(&rng);
            shifted_ms[i] = taps_ms[i] + shift_ms;
        }
        assert_near(score_of(shifted_ms, 8).drift_ms, score_of(taps_ms, 8).drift_ms, 1e-6);
    }
}

TEST(random_tapping_scores_about_nothing) {
    const Target target = {.bpm = 120, .metre = {4, 4}, .audible_bars = 4, .silent_bars = 8};
    Rng rng = {2};
    double total = 0;
    for (int trial = 0; trial < 200; trial++) {
        double taps_ms[60] = {0};
        for (size_t i = 1; i < COUNT_OF(taps_ms); i++) {
            taps_ms[i] = taps_ms[i - 1] + 1000 * rng_uniform(&rng);
        }
        const Numbers taps = {taps_ms, COUNT_OF(taps_ms), 0};
        total += classic_score(&target, &taps, NULL, NULL).score;
    }
    assert_between(total / 200, 0, 15);
}

TEST(the_generator_is_splitmix64) {
    Rng rng = {0};
    assert_int_equal(rng_next(&rng), 0xE220A8397B1DCDAF);
    assert_int_equal(rng_next(&rng), 0x6E789E6AA1B965F4);
    assert_int_equal(target_pick_bpm(0, 70, 100), 70 + 0xE220A8397B1DCDAF % 31);
}

TEST(seeds_reach_both_ends_of_a_level) {
    int32_t lowest = 1000;
    int32_t highest = 0;
    for (uint64_t seed = 0; seed < 1000; seed++) {
        const int32_t bpm = target_pick_bpm(seed, 110, 170);
        lowest = bpm < lowest ? bpm : lowest;
        highest = bpm > highest ? bpm : highest;
    }
    assert_int_equal(lowest, 110);
    assert_int_equal(highest, 170);
}

TEST(the_daily_seed_is_the_date) {
    assert_int_equal(target_daily_seed(2028, 2, 29), 20280229);
    assert_int_equal(target_daily_seed(2100, 2, 29), 0);
    assert_int_equal(target_daily_seed(2028, 13, 1), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(perfect_taps_score_1000),
        cmocka_unit_test(the_grid_starts_on_the_first_tap_and_only_silent_taps_count),
        cmocka_unit_test(taps_in_the_count_in_are_ignored),
        cmocka_unit_test(a_tie_goes_to_the_later_beat),
        cmocka_unit_test(two_taps_on_a_beat_both_count_and_a_miss_costs_half_a_beat),
        cmocka_unit_test(fewer_than_two_taps_score_nothing),
        cmocka_unit_test(halves_round_up),
        cmocka_unit_test(verdicts_change_at_their_scores),
        cmocka_unit_test(tempo_leaves_out_empty_intervals_and_takes_late_taps),
        cmocka_unit_test(shifting_all_taps_changes_nothing),
        cmocka_unit_test(random_tapping_scores_about_nothing),
        cmocka_unit_test(the_generator_is_splitmix64),
        cmocka_unit_test(seeds_reach_both_ends_of_a_level),
        cmocka_unit_test(the_daily_seed_is_the_date),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
