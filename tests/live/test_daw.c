// The transport, the MIDI output and the backing track.
#include "engine/base/maths.h"
#include "tests/support/audio.h"
#include "tests/support/stage.h"

#include <jack/midiport.h>
#include <signal.h>

enum { RATE = 48000, MOST_LOGGED = 4096 };

static const StageSetup USUAL = {.rate_hz = RATE, .period_frames = 256};

// A third client, "daw": it plays a constant, and logs MIDI and a second audio port.
static struct {
    jack_client_t *client;
    jack_port_t *song, *notes, *audio;
    Scripted messages[MOST_LOGGED];
    uint32_t onsets[MOST_LOGGED];
    _Atomic size_t message_count, onset_count;
    uint32_t quiet;
} daw;

static int daw_cycle(jack_nframes_t frames, void *data) {
    (void)data;
    const uint32_t start = jack_last_frame_time(daw.client);
    float *song = jack_port_get_buffer(daw.song, frames);
    const float *audio = jack_port_get_buffer(daw.audio, frames);
    for (uint32_t i = 0; i < frames; i++) {
        song[i] = 0.25F;
        if (audio[i] != 0 && daw.quiet > 1000 && daw.onset_count < MOST_LOGGED) {
            daw.onsets[daw.onset_count] = start + i;
            daw.onset_count++;
        }
        daw.quiet = audio[i] == 0 ? daw.quiet + 1 : 0;
    }
    void *notes = jack_port_get_buffer(daw.notes, frames);
    jack_midi_event_t event;
    for (uint32_t i = 0;
         jack_midi_event_get(&event, notes, i) == 0 && daw.message_count < MOST_LOGGED; i++) {
        daw.messages[daw.message_count] = (Scripted){
            start + event.time, 0, {event.buffer[0], event.size > 1 ? event.buffer[1] : 0}};
        daw.message_count++;
    }
    return 0;
}

static void open_daw(void) {
    memset(&daw, 0, sizeof daw);
    daw.client = server_join("daw");
    require(daw.client, "the DAW cannot join the server");
    daw.song = jack_port_register(daw.client, "song", JACK_DEFAULT_AUDIO_TYPE, JackPortIsOutput, 0);
    daw.audio =
        jack_port_register(daw.client, "audio", JACK_DEFAULT_AUDIO_TYPE, JackPortIsInput, 0);
    daw.notes = jack_port_register(daw.client, "notes", JACK_DEFAULT_MIDI_TYPE, JackPortIsInput, 0);
    jack_set_process_callback(daw.client, daw_cycle, NULL);
    assert_int_equal(jack_activate(daw.client), 0);
}

static Run start_klick(const Stage *stage, const char *arguments) {
    const Run run = run_start(text_of("klick -n klick %s", arguments));
    for (int polls = 0; jack_connect(stage->ears, "klick:out", "daw:audio") != 0;) {
        patience(&polls, "klick");
    }
    return run;
}

static void stop(Run *run) {
    kill(run->pid, SIGINT);
    run_wait(run);
    run_cleanup(run);
}

// How far a frame of the stage's recording is from the nearest of klick's clicks.
static double distance_to_klick(const Stage *stage, double frame) {
    double nearest_frames = INFINITY;
    for (size_t i = 0; i < daw.onset_count; i++) {
        nearest_frames =
            fmin(nearest_frames, fabs((int32_t)(daw.onsets[i] - stage->onset_frame) - frame));
    }
    return nearest_frames;
}

TEST(clicks_keep_to_a_masters_beats_through_a_relocation_and_a_stop) {
    Stage *stage = stage_open(USUAL);
    open_daw();
    Run klick = start_klick(stage, "-T 3/4 233");
    Run run = run_start("tempolock play --transport follow --audible 7 --silent 1 --wav live.wav "
                        "--json " STAGE_PORTS);
    run_await(&run, "Following");
    jack_transport_start(stage->ears);
    stage_await(stage, 60000);
    jack_transport_locate(stage->ears, 1234567);
    stage_await(stage, 130000);
    jack_transport_stop(stage->ears);
    stage_await(stage, stage->recorded + 30000);
    jack_transport_start(stage->ears);
    run_wait(&run);
    stop(&klick);
    jack_client_close(daw.client);

    assert_near(number_at(run.json, "target.bpm"), 233, 0.001);
    assert_int_equal(number_at(run.json, "target.beats_per_bar"), 3);
    assert_true(json_is_true(json_at(run.json, "complete")) &&
                json_is_false(json_at(run.json, "reliable")));
    assert_contains(run.out, "transport-moved");
    Numbers onsets = audio_onsets(stage->sound, stage->recorded);
    assert_between(onsets.count, 21, 24);
    for (size_t i = 0; i < onsets.count; i++) {
        assert_between(distance_to_klick(stage, onsets.items[i]), 0, 3);
        assert_true(i == 0 || onsets.items[i] - onsets.items[i - 1] > 0.06 * RATE);
    }
    // The recording has what was heard after the jumps too.
    Audio wav = audio_read("live.wav");
    Numbers recorded = audio_onsets(wav.samples, wav.frames);
    require(recorded.count && onsets.count, "no clicks");
    assert_near(*ARRAY_LAST(&recorded), *ARRAY_LAST(&onsets), 1);
    free(wav.samples);
    ARRAY_CLEANUP(&recorded);
    ARRAY_CLEANUP(&onsets);
    run_cleanup(&run);
    run = run_tempolock(0, "export last --json --midi take.mid");
    run_cleanup(&run);
}

TEST(klick_follows_our_lead) {
    Stage *stage = stage_open(USUAL);
    open_daw();
    Run klick = start_klick(stage, "-j");
    Run run = run_tempolock(
        0, "play --transport lead --bpm 233 --audible 2 --silent 1 --json " STAGE_PORTS);
    jack_position_t position;
    stage_await(stage, stage->recorded + 1024);
    assert_int_equal(jack_transport_query(stage->ears, &position), JackTransportStopped);
    stop(&klick);
    jack_client_close(daw.client);
    // klick places its clicks from whole ticks, of about 6 frames here.
    for (int beat = 0; beat < 16; beat++) {
        assert_between(distance_to_klick(stage, beat * 60.0 * RATE / 233), 0, 10);
    }
    run_cleanup(&run);
}

TEST(midi_out_carries_clock_click_and_pads_but_no_echo) {
    const double beat_frames = 60.0 * RATE / 333.3;
    Stage *stage = stage_open(USUAL);
    open_daw();
    stage_hit(stage, 40001, 38, 100);
    Run run = run_tempolock(0, "play --bpm 333.3 --audible 1 --silent 1 --name other --send "
                               "pads,click,clock --midi-out daw:notes --json " STAGE_PORTS);
    int counts[3] = {0};
    assert_int_equal(daw.messages[0].bytes[0], 0x99);
    assert_int_equal(daw.messages[2].bytes[0], 0xFA);
    assert_int_equal(daw.messages[daw.message_count - 1].bytes[0], 0xFC);
    for (size_t i = 0; i < daw.message_count; i++) {
        const Scripted *message = &daw.messages[i];
        const double frame = (int32_t)((uint32_t)message->frame - stage->onset_frame);
        if (message->bytes[0] == 0xF8) {
            assert_near(frame, counts[0] * beat_frames / 24, 0.5);
            counts[0]++;
        } else if (message->bytes[0] == 0x99) {
            const bool click = message->bytes[1] == 37;
            assert_near(frame, click ? counts[1] * beat_frames : 40001, 0.5);
            counts[click ? 1 : 2]++;
        }
    }
    assert_true(counts[0] >= 12 * 24 && counts[1] == 8 && counts[2] == 1);
    run_cleanup(&run);

    // The same client's own input gets nothing back, unless that is asked for.
    jack_client_close(daw.client);
    for (int echo = 0; echo < 2; echo++) {
        stage = stage_open(USUAL);
        open_daw();
        jack_port_t *keys =
            jack_port_register(daw.client, "keys", JACK_DEFAULT_MIDI_TYPE, JackPortIsOutput, 0);
        run = run_start(text_of("tempolock play --bpm 400 --audible 1 --silent 1 --midi-in "
                                "daw:keys --midi-out daw:notes --out ears:in --json %s",
                                echo ? "--send echo" : ""));
        run_await(&run, "Count-in");
        assert_int_equal(jack_disconnect(daw.client, jack_port_name(keys), "tempolock:midi_in") |
                             jack_connect(daw.client, "pads:out", "tempolock:midi_in"),
                         0);
        stage_hit(stage, 60000, 38, 100);
        run_wait(&run);
        assert_int_equal(json_array_size(json_at(run.json, "hits")),
                         1); // so the patchbay's change was left alone
        assert_int_equal(daw.message_count, echo);
        jack_client_close(daw.client);
        run_cleanup(&run);
    }
}

TEST(a_backing_track_drops_out_with_the_click) {
    Stage *stage = stage_open(USUAL);
    open_daw();
    Run run = run_start(
        "tempolock play --bpm 400 --audible 1 --silent 1 --return-bars 1 --backing daw:song "
        "--out ears:in --json");
    run_wait(&run);
    jack_client_close(daw.client);
    const float *sound = stage->sound;
    while (*sound == 0.25F) {
        sound++; // to the first click
    }
    assert_true(sound[8 * 7200 - 1] == 0.25F && sound[12 * 7200 + 3000] == 0.25F);
    assert_between(sound[8 * 7200 + 96], 0.1, 0.15);
    assert_near(audio_peak(sound + 8L * 7200 + 200, 4 * 7200 - 200), 0, 0);
    run_cleanup(&run);
}

TEST(freewheeling_suspends_the_round) {
    Stage *stage = stage_open(USUAL);
    Run run = run_start("tempolock play --bpm 400 --audible 2 --silent 1 --json " STAGE_PORTS);
    stage_await(stage, 30000);
    assert_int_equal(jack_set_freewheel(stage->ears, 1), 0);
    stage_hit(stage, 1000000, 38, 100);
    stage_await(stage, 1100000);
    assert_int_equal(jack_set_freewheel(stage->ears, 0), 0);
    run_wait(&run);
    assert_int_equal(run.status, 0);
    assert_int_equal(json_array_size(json_at(run.json, "hits")), 0);
    assert_true(json_is_true(json_at(run.json, "complete")) &&
                json_is_false(json_at(run.json, "reliable")));
    run_cleanup(&run);
}

TEST(a_transport_that_never_rolls_brings_a_hint) {
    stage_open(USUAL);
    Run run = run_start("tempolock play --transport follow --json " STAGE_PORTS);
    run_await(&run, "set it to sync with JACK's transport");
    stop(&run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(clicks_keep_to_a_masters_beats_through_a_relocation_and_a_stop),
        STAGE_TEST(klick_follows_our_lead),
        STAGE_TEST(midi_out_carries_clock_click_and_pads_but_no_echo),
        STAGE_TEST(a_backing_track_drops_out_with_the_click),
        STAGE_TEST(freewheeling_suspends_the_round),
        STAGE_TEST(a_transport_that_never_rolls_brings_a_hint),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, NULL);
}
