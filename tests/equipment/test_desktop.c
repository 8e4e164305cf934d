// PipeWire with WirePlumber, as on a desktop.
#include "tests/equipment/guest.h"

#define CARD_DRIVER "/sys/bus/platform/drivers/snd_dummy"

static void assert_calibrated_and_learnt(const Run *round) {
    assert_string_equal(string_at(round->json, "sources.0.name"), "TD-17");
    assert_string_equal(string_at(round->json, "sources.0.kit"), "mine");
    assert_near(number_at(round->json, "sources.0.latency_ms"), 7, 0);
}

TEST(a_kit_keeps_what_was_stored_under_either_of_its_names) {
    module_plug("TD-17");
    module_await();
    pipewire_start_desktop();
    shell_await("pw-link -o | grep 'TD-17 at usb'");
    // As they were stored while the port's name stood for the device.
    shell(
        "tempolock calibrate set --midi-ms 7 && cd config/tempolock && mkdir kits && "
        "name='Roland TD-17 at usb-dummy_hcd-0-1- high speed' && "
        "sed -i \\\"s/TD-17 via/\\$name via/\\\" latency.ini && grep high.speed latency.ini && "
        "printf '[kit]\\nmodules = %s\\n[notes]\\nsnare = 38\\n' \\\"\\$name\\\" > kits/mine.ini");
    Run round = round_start("");
    pause_ms(500);
    module_unplug();
    module_plug("TD-17");
    round_check(&round, true);
    assert_calibrated_and_learnt(&round);
    run_cleanup(&round);

    shell("pw-link -o | grep TD-17 | grep -v 'at usb'");
    round = round_start("");
    round_check(&round, false);
    assert_calibrated_and_learnt(&round);
    run_cleanup(&round);
}

TEST(wireplumber_restarted_doubles_no_hit) {
    module_plug("TD-17");
    module_await();
    Run *wireplumber = pipewire_start_desktop();
    shell_await("pw-link -o | grep TD-17");
    Run round = round_start("--audible 8");
    daemon_stop(wireplumber);
    daemon_start("wireplumber");
    round_check(&round, true);
    assert_contains(round.err, "The output");
    run_cleanup(&round);
}

TEST(a_lost_output_is_told_and_connected_again) {
    pipewire_start_desktop();
    Run round = round_start("--audible 12");
    shell("echo snd_dummy.0 > " CARD_DRIVER "/unbind");
    run_await(&round, "has gone");
    shell("echo snd_dummy.0 > " CARD_DRIVER "/bind");
    run_await(&round, "is back");
    shell_await("pw-link -l | grep -A1 ^tempolock:out_r | grep playback_FR");
    run_wait(&round);
    assert_contains(round.out, "output-lost");
    assert_true(json_is_false(json_at(round.json, "reliable")));
    run_cleanup(&round);
}

TEST(the_default_sink_is_followed_even_to_a_virtual_one) {
    pipewire_start_desktop();
    daemon_start("pw-loopback --capture-props='media.class=Audio/Sink node.name=eq "
                 "node.description=Equaliser'");
    shell_await("pw-link -i | grep eq:playback");
    Run round = round_start("--audible 8");
    shell(
        "pw-metadata 0 default.configured.audio.sink '{\\\"name\\\": \\\"eq\\\"}' Spa:String:JSON");
    run_await(&round, "The output is now Equaliser");
    shell_await("pw-link -l | grep -A2 ^tempolock:out_l | grep -c playback | grep -x 1");
    shell("pw-link -l | grep -A1 ^tempolock:out_l | grep eq:playback");
    run_wait(&round);
    run_cleanup(&round);
}

TEST(a_module_gets_the_click_but_not_its_own_notes_back) {
    const Run *module = module_plug("TD-17");
    module_await();
    pipewire_start_desktop();
    shell_await("pw-link -i | grep TD-17");
    Run round =
        round_start("--send pads,click --midi-out \"$(pw-jack jack_lsp | grep 'playback_0) TD')\"");
    round_check(&round, false);
    char *received = read_text(text_of("err-%d", module->number));
    assert_contains(received, "got 99 37");
    assert_lacks(received, "got 99 38");
    free(received);
    run_cleanup(&round);
}

TEST(a_pipewire_for_video_alone_is_passed_over) {
    daemon_start("pipewire");
    shell_await("pw-link -o");
    Run run = run_tempolock(0, ROUND " --audible 1 --silent 1");
    assert_contains(run.err, "Started jackd on hw:0,0");
    run_cleanup(&run);
}

int main(int argc, char *argv[]) {
    const struct CMUnitTest tests[] = {
        GUEST_TEST(a_kit_keeps_what_was_stored_under_either_of_its_names),
        GUEST_TEST(wireplumber_restarted_doubles_no_hit),
        GUEST_TEST(a_lost_output_is_told_and_connected_again),
        GUEST_TEST(the_default_sink_is_followed_even_to_a_virtual_one),
        GUEST_TEST(a_module_gets_the_click_but_not_its_own_notes_back),
        GUEST_TEST(a_pipewire_for_video_alone_is_passed_over),
    };
    return GUEST_MAIN(tests);
}
