// Following a real Ardour, leading it, and running in it.
#include "src/lv2/plugin/ports.h"
#include "tests/equipment/ardour.h"

#define PORTS "--midi-in pads:out --out system:playback_1 --out ears:ours --sound none --json"

#define ARDOUR_LATENCY_MS (1000.0 * (256 + 16) / RATE) // the server's and its own, as it shows them

enum { CLOSE_FRAMES = 24 };

static const Song COMMON = {4, 4, 200};
static const Song SIX_EIGHT = {6, 8, 150};
static const Song SEVEN_EIGHT = {7, 8, 105};
static const Song QUICKENING = {4, 4, 133, 12, 171};

static void follow(const Song *song) {
    const Witness *witness = witness_open(song);
    ardour_prepare(song, "", true);
    Run ardour = ardour_open("", "");
    Run run =
        run_start("timeout 60 tempolock play --transport follow --audible 3 --silent 1 " PORTS);
    run_await(&run, "Following");
    jack_transport_start(witness->client);
    run_wait(&run);
    ardour_close(&ardour);

    assert_near(number_at(run.json, "target.bpm"), song->bpm * song->beat_unit / 4, 0.001);
    assert_int_equal(number_at(run.json, "target.beats_per_bar"), song->bar_beats);
    assert_int_equal(number_at(run.json, "target.beat_unit"), song->beat_unit);
    assert_int_equal(witness->ours.count, 4 * song->bar_beats);
    assert_between(witness_worst_frames(0), 0, CLOSE_FRAMES);
    assert_between(number_at(run.json, "score"), 990, 1000);
    assert_near(number_at(run.json, "groove.offset_ms"), 0, 0.5);
    assert_lacks(run.out, "transport-moved");
    run_cleanup(&run);
    run_cleanup(&ardour);
}

TEST(it_is_followed_in_common_time) {
    follow(&COMMON);
}

TEST(it_is_followed_in_eighths) {
    follow(&SIX_EIGHT);
    follow(&SEVEN_EIGHT);
}

TEST(it_is_followed_through_a_tempo_change) {
    follow(&QUICKENING);
    Run run = run_tempolock(0, "export last");
    assert_contains(run.out, "171.0 BPM in the silence (target 171)");
    run_cleanup(&run);
}

static double figure(const Run *ardour, const char *name) {
    const char *found = strstr(ardour->out, name);
    require(found, "Ardour gave no %s: %s", name, ardour->out);
    return strtod(found + strlen(name), NULL);
}

static void host_the_plugin(const Song *song, const char *track) {
    const Witness *witness = witness_open(song);
    ardour_prepare(song, track, true);
    Run ardour = ardour_open(
        text_of("arm_tracks() set_port(%d, 3) set_port(%d, 1) set_port(%d, %g)", PORT_AUDIBLE,
                PORT_SILENT, PORT_LATENCY_MS, ARDOUR_LATENCY_MS),
        text_of("print('score', get_port(%d), 'tempo', get_port(%d))", PORT_SCORE, PORT_TEMPO_BPM));
    witness_connect("ardour:Master/audio_out 1", "ears:ours");
    witness_connect("pads:out", "ardour:Drums/midi_in 1");
    jack_transport_start(witness->client);
    witness_await((int64_t)song_frame(song, 7 * song->bar_beats + 2));
    ardour_close(&ardour);

    assert_between(figure(&ardour, "score"), 990, 1000);
    assert_near(figure(&ardour, "tempo"), fmax(song->bpm, song->second_bpm) * song->beat_unit / 4,
                0.1);
    assert_between(witness->ours.count, 5 * song->bar_beats, 8 * song->bar_beats);
    assert_between(witness_worst_frames(0), 0, CLOSE_FRAMES);
    run_cleanup(&ardour);
}

#define AS_INSTRUMENT "add_midi_track('" PLUGIN_URI "')"

TEST(the_plugin_sounds_and_scores_as_the_tracks_instrument) {
    host_the_plugin(&COMMON, AS_INSTRUMENT);
    host_the_plugin(&SIX_EIGHT, AS_INSTRUMENT);
    host_the_plugin(&QUICKENING, AS_INSTRUMENT);
}

TEST(the_plugin_sounds_when_added_to_a_bare_track) {
    host_the_plugin(&SEVEN_EIGHT, "append_plugin(add_midi_track(), '" PLUGIN_URI "')");
}

static void lead(const Song *song) {
    witness_open(song);
    ardour_prepare(song, "add_audio_track()", false);
    Run ardour = ardour_open("arm_tracks() Session:maybe_enable_record(false)", "pause(1) save()");
    Run run = run_tempolock(
        0, text_of("play --transport lead --bpm %g --metre %d/%d --audible 2 --silent 1 " PORTS
                   " --out 'ardour:Tape/audio_in 1'",
                   song->bpm * song->beat_unit / 4, song->bar_beats, song->beat_unit));
    ardour_close(&ardour);
    // Ardour has no click on the frame that it starts from.
    assert_between(witness_worst_frames(1), 0, CLOSE_FRAMES);
    assert_between(number_at(run.json, "score"), 990, 1000);
    assert_near(number_at(run.json, "groove.offset_ms"), 0, 0.5);
    run_cleanup(&run);
    run_cleanup(&ardour);
}

TEST(it_follows_our_lead) {
    lead(&COMMON);
    lead(&SIX_EIGHT);
}

int main(int argc, char *argv[]) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_followed_in_common_time),
        cmocka_unit_test(it_is_followed_in_eighths),
        cmocka_unit_test(it_is_followed_through_a_tempo_change),
        cmocka_unit_test(the_plugin_sounds_and_scores_as_the_tracks_instrument),
        cmocka_unit_test(the_plugin_sounds_when_added_to_a_bare_track),
        cmocka_unit_test(it_follows_our_lead),
    };
    cmocka_set_test_filter(argc > 1 ? argv[1] : "*");
    return cmocka_run_group_tests(tests, enter_sandbox, witness_close);
}
