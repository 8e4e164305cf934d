// Starting a server of our own, on cards that give trouble.
#include "tests/equipment/guest.h"

#include <signal.h>

#define SHORT "play --bpm 400 --audible 1 --silent 1 --json"
#define NO_JACKD "! grep -sx jackd /proc/[0-9]*/comm"
#define AS_GUEST                                                                                   \
    "setpriv --reuid 1000 --regid 1000 --clear-groups env HOME=/tmp XDG_CONFIG_HOME=/tmp/guest "   \
    "XDG_DATA_HOME=/tmp/guest "

static void load_cards(const char *command) {
    shell(text_of("modprobe -r snd-dummy && %s && udevadm settle", command));
}

static void assert_starts(const char *options, const char *news) {
    Run run = run_tempolock(0, text_of(SHORT " %s", options));
    assert_contains(run.err, news);
    assert_true(json_is_true(json_at(run.json, "complete")));
    run_cleanup(&run);
    shell(NO_JACKD);
}

static Run *occupy(const char *program, const char *device, const char *status) {
    Run *holder = daemon_start(
        text_of("%s -D %s -f dat /dev/%s", program, device, program[1] == 'p' ? "zero" : "null"));
    shell_await(text_of("grep RUNNING /proc/asound/%s/sub0/status", status));
    return holder;
}

TEST(a_screen_comes_last_unless_it_is_named) {
    load_cards("modprobe snd-dummy enable=1,1 id=HDMI,Analogue");
    assert_starts("", "hw:1,0 (Analogue)");
    assert_starts("--card hdmi", "hw:0,0 (HDMI)");
    assert_refused(1, SHORT " --card 7", "--card takes one of: Analogue,0; HDMI,0");
}

TEST(a_busy_card_or_capture_side_is_worked_around) {
    load_cards("modprobe snd-dummy enable=1,1 id=One,Two pcm_substreams=1,1");
    occupy("aplay", "hw:One", "One/pcm0p");
    assert_starts("", "Not on hw:0,0 (One): another program is using it");
    Run *recorder = occupy("arecord", "hw:Two", "Two/pcm0c");
    assert_starts("", "hw:1,0 (Two, output only)");
    daemon_stop(recorder);
    occupy("aplay", "hw:Two", "Two/pcm0p");
    assert_refused(1, SHORT, "another program is using it");
}

// The loopback's clock ticks every 4 ms.
TEST(a_card_that_cannot_keep_256_frames_gets_more) {
    load_cards("modprobe snd-aloop");
    Run run = run_tempolock(0, SHORT);
    assert_contains(run.err, "(Loopback)");
    assert_lacks(run.err, "256 frames");
    run_cleanup(&run);
    shell(NO_JACKD);

    run = run_start("tempolock " SHORT);
    shell_await("grep -sx jackd /proc/[0-9]*/comm");
    kill(run.pid, SIGINT);
    run_wait(&run);
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "interrupted");
    run_cleanup(&run);
    shell(NO_JACKD);
}

TEST(a_card_that_is_pulled_out_ends_the_round_and_the_server) {
    Run round = round_start("");
    shell("echo snd_dummy.0 > /sys/bus/platform/drivers/snd_dummy/unbind");
    run_wait(&round);
    assert_int_equal(round.status, 1);
    assert_contains(round.err, "server has stopped");
    run_cleanup(&round);
    shell(NO_JACKD);
}

TEST(someone_outside_the_audio_group_is_told_so) {
    Run run = run_start(AS_GUEST "tempolock " SHORT);
    run_wait(&run);
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "usermod -aG audio");
    run_cleanup(&run);
}

TEST(the_doctor_finds_each_part_and_misses_a_kit) {
    Run run = run_tempolock(1, "doctor");
    assert_contains(run.out, "problem  kit");
    run_cleanup(&run);
    module_plug("TD-17");
    module_await();
    run = run_tempolock(0, "doctor");
    assert_contains(run.out, "ok       period     256 frames");
    assert_contains(run.out, "ok       real-time");
    assert_contains(run.out, "ok       kit        TD-17, with the roland map");
    run_cleanup(&run);
}

int main(int argc, char *argv[]) {
    const struct CMUnitTest tests[] = {
        GUEST_TEST(a_screen_comes_last_unless_it_is_named),
        GUEST_TEST(a_busy_card_or_capture_side_is_worked_around),
        GUEST_TEST(a_card_that_cannot_keep_256_frames_gets_more),
        GUEST_TEST(a_card_that_is_pulled_out_ends_the_round_and_the_server),
        GUEST_TEST(someone_outside_the_audio_group_is_told_so),
        GUEST_TEST(the_doctor_finds_each_part_and_misses_a_kit),
    };
    return GUEST_MAIN(tests);
}
