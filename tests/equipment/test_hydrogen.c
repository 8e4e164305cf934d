// A real Hydrogen as timebase master.
#include "tests/equipment/witness.h"

#include <grp.h>
#include <signal.h>
#include <unistd.h>

#define DATA "/usr/share/hydrogen/data"
#define AS_MASTER                                                                                  \
    "s/>Auto</>JACK</; s/NO_JACK_TIME_MASTER/USE_JACK_TIME_MASTER/; "                              \
    "/jack_timebase_enabled/s/false/true/"

static const Song SONG = {4, 4, 180};

// As root, Hydrogen would write into /usr/share; and a server lets only its own user's clients in.
static int become_unprivileged(void **state) {
    enum { NOBODY = 65534 };
    const int failed = enter_sandbox(state);
    if (failed || getuid() != 0) {
        return failed;
    }
    Run copy =
        run_start("cp '" PROGRAM_FOLDER "/tempolock' ."); // the build may be out of its reach
    run_wait(&copy);
    run_cleanup(&copy);
    setenv("PATH", text_of("%s:%s", getenv("XDG_RUNTIME_DIR"), getenv("PATH")), 1);
    return chown(".", NOBODY, NOBODY) || setgroups(0, NULL) || setgid(NOBODY) || setuid(NOBODY);
}

static Run start_hydrogen(void) {
    write_text("start.sh",
               "export HOME=$PWD QT_QPA_PLATFORM=offscreen\n"
               "mkdir .hydrogen\n"
               "sed '" AS_MASTER "' " DATA "/hydrogen.default.conf > .hydrogen/hydrogen.conf\n"
               "sed 's|<bpm>[0-9.]*<|<bpm>180<|' " DATA
               "/demo_songs/GM_kit_demo3.h2song > song.h2song\n"
               "exec h2cli --driver jack --song song.h2song\n");
    return run_start("sh start.sh");
}

TEST(every_beat_of_its_bar_is_clicked) {
    const Witness *witness = witness_open(&SONG);
    Run hydrogen = start_hydrogen();
    jack_position_t position = {0};
    for (int polls = 0; !(position.valid & JackPositionBBT); patience(&polls, "Hydrogen")) {
        jack_transport_query(witness->client, &position);
    }
    jack_transport_start(witness->client);
    Run run = run_tempolock(0, "play --transport follow --audible 2 --silent 1 --midi-in pads:out "
                               "--out ears:ours --sound none --json");
    jack_transport_query(witness->client, &position);
    print_message("its position: beat %d, tick %d of %g\n", position.beat, position.tick,
                  position.ticks_per_beat);
    kill(hydrogen.pid, SIGINT);
    run_wait(&hydrogen);

    assert_near(number_at(run.json, "target.bpm"), SONG.bpm, 0.001);
    assert_between(number_at(run.json, "score"), 990, 1000);
    assert_lacks(run.out, "transport-moved");
    assert_int_equal(witness->ours.count, 12);
    const double beat_frames = song_frame(&SONG, 1);
    assert_near(remainder((double)witness->ours.frames[0], 4 * beat_frames), 0, 24);
    for (size_t i = 1; i < witness->ours.count; i++) {
        assert_near(witness->ours.frames[i] - witness->ours.frames[0], (double)i * beat_frames, 24);
    }
    run_cleanup(&run);
    run_cleanup(&hydrogen);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_beat_of_its_bar_is_clicked)};
    return cmocka_run_group_tests(tests, become_unprivileged, witness_close);
}
