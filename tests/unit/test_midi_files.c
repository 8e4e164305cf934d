// MIDI files as DAWs and notation programs save them, scored by the real program.
#include "tests/support/program.h"

enum { QUARTER = 480, BAR = 4 * QUARTER, DRUMS = 10 };

typedef struct {
    int32_t tick, order;
    uint8_t size, bytes[7];
} Entry;

static ARRAY(Entry) song;

static void put(Entry entry) {
    entry.order = (int32_t)song.count;
    require(ARRAY_PUSH(&song, entry), "out of memory");
}

static void tempo(int32_t tick, int32_t bpm) {
    const int32_t us = 60000000 / bpm;
    put((Entry){tick, 0, 6, {0xFF, 0x51, 3, (uint8_t)(us >> 16), (uint8_t)(us >> 8), (uint8_t)us}});
}

static void metre(int32_t tick, uint8_t quarters) {
    put((Entry){tick, 0, 7, {0xFF, 0x58, 4, quarters, 2, 24, 8}});
}

static void note(int32_t tick, int channel, int key, int32_t ticks) {
    put((Entry){tick, 0, 3, {(uint8_t)(0x8F + channel), (uint8_t)key, 90}});
    put((Entry){tick + ticks, 0, 3, {(uint8_t)(0x7F + channel), (uint8_t)key, 0}});
}

static void rock(int32_t tick, int channel, int32_t beats) {
    for (int32_t eighth = 0; eighth < 2 * beats; eighth++) {
        note(tick + eighth * QUARTER / 2, channel, 42, 30);
        if (eighth % 2 == 0) {
            note(tick + eighth * QUARTER / 2, channel, eighth % 4 ? 38 : 36, 30);
        }
    }
}

// A walking bass under chords, on keys that would be toms and cymbals.
static void piano(int channel, int32_t beats) {
    const int bass[] = {43, 45, 47, 48};
    for (int32_t beat = 0; beat < beats; beat++) {
        note(beat * QUARTER, channel, bass[beat % 4], QUARTER - 40);
        for (int key = 59; beat % 2 == 0 && key < 70; key += 4) {
            note(beat * QUARTER, channel, key, 2 * QUARTER - 40);
        }
    }
}

static int by_time(const void *a, const void *b) {
    const Entry *x = a;
    const Entry *y = b;
    return x->tick != y->tick ? x->tick - y->tick : x->order - y->order;
}

// Saves what has been put so far, and starts again.
static Run score(const char *flags) {
    qsort(song.items, song.count, sizeof(Entry), by_time);
    static uint8_t bytes[1 << 16] = "MThd\0\0\0\6\0\0\0\1\x01\xE0MTrk";
    size_t size = 22;
    for (size_t i = 0; i < song.count; i++) {
        const Entry *entry = &song.items[i];
        const int32_t delta = entry->tick - (i ? entry[-1].tick : 0);
        bytes[size++] = (uint8_t)(0x80 | delta >> 7);
        bytes[size++] = delta & 0x7F;
        memcpy(bytes + size, entry->bytes, entry->size);
        size += entry->size;
    }
    bytes[20] = (uint8_t)((size - 22) >> 8);
    bytes[21] = (uint8_t)(size - 22);
    write_file("song.mid", bytes, size);
    ARRAY_CLEANUP(&song);
    return run_tempolock(0, text_of("score song.mid --json %s", flags));
}

static void check_perfect(Run run, double bpm, const char *code) {
    assert_int_equal(number_at(run.json, "score"), 1000);
    assert_near(number_at(run.json, "target.bpm"), bpm, 0);
    assert_int_equal(number_at(run.json, "target.beats_per_bar"), 4);
    assert_contains(run.out, text_of("\"code\": \"%s\"", code));
    run_cleanup(&run);
}

TEST(of_a_band_only_the_drums_are_scored) {
    const int channels[] = {DRUMS, 3};
    for (size_t i = 0; i < COUNT_OF(channels); i++) {
        tempo(0, 100);
        rock(0, channels[i], 32);
        for (int32_t beat = 0; beat < 32; beat++) {
            note(beat * QUARTER + 70 * (beat % 3), 2, 43 + beat % 5, QUARTER / 2);
        }
        const Run run = score("--audible 4 --silent 4");
        assert_contains(run.out, text_of("the drums on channel %d", channels[i]));
        assert_lacks(run.out, "\"tom");
        check_perfect(run, 100, "channel-chosen");
    }
}

TEST(a_piano_has_hands_and_keys_on_any_channel_but_the_drums) {
    tempo(0, 100);
    piano(1, 32);
    const Run run = score("--audible 4 --silent 4");
    Run text = run_tempolock(0, "score song.mid --audible 4 --silent 4");
    assert_contains(text.out, "left hand");
    run_cleanup(&text);
    assert_lacks(run.out, "ride");
    assert_lacks(run.out, "\"counted\": false");
    check_perfect(run, 100, "keyboard");

    tempo(0, 100);
    rock(0, 1, 32);
    Run drums = score("--audible 4 --silent 4");
    assert_lacks(drums.out, "keyboard");
    assert_string_equal(string_at(drums.json, "hits.1.pad"), "kick");
    run_cleanup(&drums);
}

TEST(a_pickup_comes_before_bar_1) {
    tempo(0, 100);
    metre(0, 1);
    note(QUARTER / 2, DRUMS, 38, 30);
    metre(QUARTER, 4);
    rock(QUARTER, DRUMS, 32);
    const Run run = score("--audible 4 --silent 4");
    assert_near(number_at(run.json, "hits.0.ms"), -300, 0.001);
    check_perfect(run, 100, "start-moved");
}

TEST(a_tempo_that_is_set_late_is_still_the_files) {
    tempo(1, 100);
    rock(0, DRUMS, 32);
    check_perfect(score("--audible 4 --silent 4"), 100, "steady");
    tempo(BAR, 100);
    rock(BAR, DRUMS, 32);
    check_perfect(score("--audible 4 --silent 4"), 100, "start-moved");
}

TEST(empty_bars_and_a_missing_tempo_are_pointed_out) {
    tempo(0, 100);
    rock(2 * BAR, DRUMS, 32);
    const Run late = score("--audible 4 --silent 4");
    assert_contains(late.out, "2 empty bars");
    assert_contains(late.out, "--start-ms 4800 ");
    check_perfect(late, 100, "late-start");
    rock(0, DRUMS, 32);
    check_perfect(score("--audible 4 --silent 4"), 120, "no-tempo");
}

TEST(a_metre_that_cuts_a_bar_short_restarts_the_grid) {
    const int32_t cuts[] = {2 * QUARTER, 5 * QUARTER / 2, 7 * QUARTER / 3};
    for (size_t i = 0; i < COUNT_OF(cuts); i++) {
        tempo(0, 100);
        metre(0, 4);
        rock(0, DRUMS, 18);
        metre(4 * BAR + cuts[i], 4);
        rock(4 * BAR + cuts[i], DRUMS, 16);
        Run run = score("");
        assert_int_equal(number_at(run.json, "score"), 1000);
        assert_int_equal(number_at(run.json, "target.audible_bars"), 9);
        assert_lacks(run.out, "turned-round");
        run_cleanup(&run);
    }
}

TEST(an_impossible_value_is_read_with_a_warning) {
    tempo(0, 100);
    put((Entry){0, 0, 3, {0xB9, 7, 255}});
    rock(0, DRUMS, 32);
    const Run run = score("--audible 4 --silent 4");
    assert_contains(run.err, "Warning: 1 value");
    check_perfect(run, 100, "repaired");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(of_a_band_only_the_drums_are_scored),
        cmocka_unit_test(a_piano_has_hands_and_keys_on_any_channel_but_the_drums),
        cmocka_unit_test(a_pickup_comes_before_bar_1),
        cmocka_unit_test(a_tempo_that_is_set_late_is_still_the_files),
        cmocka_unit_test(empty_bars_and_a_missing_tempo_are_pointed_out),
        cmocka_unit_test(a_metre_that_cuts_a_bar_short_restarts_the_grid),
        cmocka_unit_test(an_impossible_value_is_read_with_a_warning),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, NULL);
}
