// A USB module on ALSA: with no server, and through each of jackd's bridges.
#include "tests/equipment/guest.h"
#include "tests/support/terminal.h"

static void replug_in_a_round(int32_t after_ms, int32_t away_ms) {
    Run round = round_start("");
    pause_ms(after_ms);
    module_unplug();
    pause_ms(away_ms);
    module_plug("TD-17");
    round_check(&round, true);
    assert_contains(round.err, "TD-17 has gone");
    assert_contains(round.err, "TD-17 is back");
    assert_string_equal(string_at(round.json, "sources.0.name"), "TD-17");
    run_cleanup(&round);
}

TEST(a_cable_that_is_jiggled_at_any_moment_loses_no_kit) {
    module_plug("TD-17");
    module_await();
    for (int32_t after_ms = 300; after_ms < 1300; after_ms += 330) {
        replug_in_a_round(after_ms, 0);
    }
    replug_in_a_round(500, 2000);
}

TEST(a_kit_that_comes_late_is_taken_and_not_blamed) {
    Run round = round_start("");
    pause_ms(500);
    module_plug("e-Drum");
    round_check(&round, true);
    assert_contains(round.err, "e-Drum makes its own sound");
    run_cleanup(&round);
}

static void replug_on_a_bridge(const char *port) {
    shell_await(text_of("tempolock ports | grep '\\* --midi-in .%s'", port));
    replug_in_a_round(200, 0);
    // RtMidi has not taken it from the bridge.
    shell(text_of("tempolock ports | grep '\\* --midi-in .%s'", port));
}

TEST(the_seq_bridge_gets_its_kit_back) {
    module_plug("TD-17");
    module_await();
    jackd_start("-X seq");
    replug_on_a_bridge("system");
}

TEST(the_raw_bridge_gets_its_kit_back) {
    module_plug("TD-17");
    module_await();
    jackd_start("-X raw");
    replug_on_a_bridge("system");
}

TEST(a2jmidid_started_late_doubles_no_hit_and_gets_its_kit_back) {
    module_plug("TD-17");
    module_await();
    jackd_start("");
    Run round = round_start("");
    daemon_start("a2jmidid -e");
    round_check(&round, false);
    run_cleanup(&round);
    replug_on_a_bridge("a2j");
}

TEST(a_bridge_that_ends_leaves_the_kit_to_rtmidi) {
    module_plug("TD-17");
    module_await();
    jackd_start("");
    Run *bridge = daemon_start("a2jmidid -e");
    shell_await("jack_lsp | grep TD-17");
    Run round = round_start("");
    pause_ms(1000);
    daemon_stop(bridge);
    round_check(&round, true);
    run_cleanup(&round);
}

TEST(the_practice_screen_shows_the_kit_and_a_result) {
    module_plug("TD-17");
    module_await();
    terminal_open(text_of("'%s/tempolock' play --bpm 240 --audible 2 --silent 1", PROGRAM_FOLDER),
                  100, 36);
    // The guest's clock races while tmux is read from disk, which can stall the server a little.
    const char *tempo = strstr(terminal_await("Your tempo"), "Your tempo");
    require(tempo, "the result has gone");
    assert_near(strtod(tempo + strlen("Your tempo"), NULL), 240, 10);
    assert_contains(tempo, "TD-17, roland map");
    terminal_keys("Escape");
    terminal_await("TD-17");
    terminal_keys("q");
    terminal_await("exit 0");
    terminal_close(NULL);
}

int main(int argc, char *argv[]) {
    const struct CMUnitTest tests[] = {
        GUEST_TEST(a_cable_that_is_jiggled_at_any_moment_loses_no_kit),
        GUEST_TEST(a_kit_that_comes_late_is_taken_and_not_blamed),
        GUEST_TEST(the_seq_bridge_gets_its_kit_back),
        GUEST_TEST(the_raw_bridge_gets_its_kit_back),
        GUEST_TEST(a2jmidid_started_late_doubles_no_hit_and_gets_its_kit_back),
        GUEST_TEST(a_bridge_that_ends_leaves_the_kit_to_rtmidi),
        GUEST_TEST(the_practice_screen_shows_the_kit_and_a_result),
    };
    return GUEST_MAIN(tests);
}
