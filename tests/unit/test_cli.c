// The commands that need no server, through the real program.
#include "engine/time/target.h"
#include "tests/support/audio.h"
#include "tests/support/program.h"

#include <glob.h>
#include <sndfile.h>
#include <unistd.h>

TEST(a_seed_and_a_level_fix_the_target) {
    const struct {
        const char *level;
        int32_t low_bpm, high_bpm, silent_bars;
    } levels[] = {{"easy", 70, 100, 4}, {"medium", 90, 130, 6}, {"hard", 110, 170, 8}};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        Run run = run_tempolock(
            0, text_of("target --level %s --date 2030-01-31 --json", levels[i].level));
        assert_int_equal(number_at(run.json, "bpm"),
                         target_pick_bpm(20300131, levels[i].low_bpm, levels[i].high_bpm));
        assert_int_equal(number_at(run.json, "seed"), 20300131);
        assert_int_equal(number_at(run.json, "silent_start"), 16);
        assert_int_equal(number_at(run.json, "total_beats"), 16 + 4 * levels[i].silent_bars);
        run_cleanup(&run);
    }
}

TEST(practice_shows_a_seed_that_plays_the_round_again) {
    Run first = run_tempolock(0, "target --level hard --json");
    Run other = run_tempolock(0, "target --level hard --json");
    Run again = run_tempolock(
        0, text_of("target --level hard --json --seed %.0f", number_at(first.json, "seed")));
    assert_string_equal(again.out, first.out);
    assert_string_not_equal(other.out, first.out);
    run_cleanup(&first);
    run_cleanup(&other);
    run_cleanup(&again);
}

TEST(flags_override_a_level) {
    Run run = run_tempolock(0, "target --level hard --bpm=92.5 --beats 7 --audible 2 --json");
    assert_string_equal(
        run.out, "{\"bpm\": 92.5, \"audible_bars\": 2, \"silent_bars\": 8, \"beats_per_bar\": 7, "
                 "\"beat_ms\": 648.648649, "
                 "\"total_beats\": 70, \"silent_start\": 14, \"beat_unit\": 4, \"seed\": null}\n");
    run_cleanup(&run);
}

TEST(wrong_usage_names_its_cause) {
    const char *const cases[][2] = {
        {"juggle", "no command 'juggle'"},
        {"play --tempo 90", "no option --tempo"},
        {"target --bpm", "--bpm needs a value"},
        {"target --bpm 19.9", "from 20 to 400"},
        {"target --bpm nan", "--bpm: 'nan'"},
        {"target --audible 1.5", "whole number from 1 to 10000"},
        {"target --beats 33", "from 1 to 32"},
        {"target --level brutal", "easy, medium or hard"},
        {"target --date 2031-02-29", "not a date"},
        {"target --seed 9007199254740992", "--seed"},
        {"target --daily --seed 1", "only one of"},
        {"target --json=yes", "takes no value"},
        {"target extra", "does not take 'extra'"},
        {"play --latency-ms soon", "--latency-ms"},
        {"click --bpm 90", "needs --wav"},
        {"click --wav a.wav --bits 8", "16, 24 or 32"},
        {"score", "needs a file"},
        {"demo chess", "tunnel or salvo"},
        {"demo tunnel --level hard", "--level: it describes a drill"},
        {"tunnel fast", "takes demo"},
        {"audit", "tunnel or salvo"},
        {"salvo --strength pirate", "cadet, captain or admiral"},
        {"target --scoring tunnel", "--scoring"},
        {"click --wav a.wav --audible 10000 --beats 32 --repeat 1000", "limit of 4194304 beats"},
        {"target --level \"$(printf '\\033[2J')\"", "'?[2J'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(2, cases[i][0], cases[i][1]);
    }
}

TEST(every_command_has_help_with_examples) {
    Run overview = run_tempolock(0, "--help");
    int commands = 0;
    for (const char *line = strstr(overview.out, "Commands:\n") + strlen("Commands:\n");
         *line == ' '; line = strchr(line, '\n') + 1, commands++) {
        const int length = (int)strcspn(line + 2, " ");
        Run help = run_tempolock(0, text_of("%.*s --help", length, line + 2));
        assert_contains(help.out, text_of("Examples:\n  tempolock %.*s", length, line + 2));
        run_cleanup(&help);
    }
    assert_between(commands, 6, 100);
    run_cleanup(&overview);
}

TEST(a_table_of_times_is_scored_and_shown) {
    write_text("taps.txt", "1000\n1500\n2000\n2500\n3010\n3520\n4530\n");
    Run run = run_tempolock(0, "score taps.txt --bpm 120 --audible 1 --silent 1");
    const char *const parts[] = {"380 / 1000   Wobbly.",
                                 "77.5 ms",
                                 "118.3 BPM in the silence (target 120)",
                                 "Silent taps    3",
                                 "1 beat without one",
                                 "ahead",
                                 "behind",
                                 "silence",
                                 "×"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        assert_contains(run.out, parts[i]);
    }
    run_cleanup(&run);
}

TEST(the_click_renders_in_each_format) {
    const int encodings[] = {SF_FORMAT_PCM_16, SF_FORMAT_PCM_24, SF_FORMAT_FLOAT};
    for (int i = 0; i < 3; i++) {
        Run run = run_tempolock(0, text_of("click --bpm 133 --audible 2 --silent 1 --return-bars 1 "
                                           "--rate 44100 --channels 1 --bits %d --wav click.wav",
                                           16 + 8 * i));
        Audio wav = audio_read("click.wav");
        assert_int_equal(wav.format, SF_FORMAT_WAV | encodings[i]);
        assert_near(wav.frames, 20 * 60.0 * 44100 / 133, 0.5);
        Numbers onsets = audio_onsets(wav.samples, wav.frames);
        assert_int_equal(onsets.count, 16);
        for (size_t click = 0; click < onsets.count; click++) {
            assert_near(onsets.items[click],
                        (double)(click < 12 ? click : click + 4) * 60 * 44100 / 133, 0.5);
        }
        ARRAY_CLEANUP(&onsets);
        free(wav.samples);
        run_cleanup(&run);
    }
}

TEST(a_full_disk_leaves_no_half_file) {
    Run run = run_start("sh -c 'ulimit -f 100; exec tempolock click --bpm 100 --wav big.wav'");
    run_wait(&run);
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "cannot write big.wav");
    glob_t found;
    assert_int_equal(glob("big.wav*", 0, NULL, &found), GLOB_NOMATCH);
    run_cleanup(&run);
    assert_refused(1, "target --json >/dev/full", "cannot write the output");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seed_and_a_level_fix_the_target),
        cmocka_unit_test(practice_shows_a_seed_that_plays_the_round_again),
        cmocka_unit_test(flags_override_a_level),
        cmocka_unit_test(wrong_usage_names_its_cause),
        cmocka_unit_test(every_command_has_help_with_examples),
        cmocka_unit_test(a_table_of_times_is_scored_and_shown),
        cmocka_unit_test(the_click_renders_in_each_format),
        cmocka_unit_test(a_full_disk_leaves_no_half_file),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, NULL);
}
