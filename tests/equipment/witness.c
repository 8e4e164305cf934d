#include "tests/equipment/witness.h"

#include "engine/base/maths.h"
#include "src/jack/server.h"

#include <jack/midiport.h>

enum { PERIOD = 256, QUIET_FRAMES = 960 };

static Witness witness;
static Server server;
static Song played;
static jack_client_t *pads;
static jack_port_t *pad, *ears[2];

double song_frame(const Song *song, int32_t beat) {
    const double quarters = beat * 4.0 / song->beat_unit;
    const double later = song->change_quarters > 0 ? fmax(0, quarters - song->change_quarters) : 0;
    return 60.0 * RATE *
           ((quarters - later) / song->bpm + (later > 0 ? later / song->second_bpm : 0));
}

static int listen_to_both(jack_nframes_t frames, void *data) {
    static uint32_t quiet_frames[2];
    (void)data;
    jack_position_t position;
    const bool rolling = jack_transport_query(witness.client, &position) == JackTransportRolling;
    for (int side = 0; side < 2; side++) {
        Onsets *onsets = side ? &witness.theirs : &witness.ours;
        const float *sound = jack_port_get_buffer(ears[side], frames);
        for (uint32_t i = 0; i < frames; i++) {
            const bool loud = fabsf(sound[i]) > 1e-6F;
            if (loud && rolling && quiet_frames[side] > QUIET_FRAMES &&
                onsets->count < MOST_ONSETS) {
                onsets->frames[onsets->count] = position.frame + i;
                onsets->count++;
            }
            quiet_frames[side] = loud ? 0 : quiet_frames[side] + 1;
        }
    }
    return 0;
}

static int play(jack_nframes_t frames, void *data) {
    (void)data;
    jack_position_t position;
    void *buffer = jack_port_get_buffer(pad, frames);
    jack_midi_clear_buffer(buffer);
    if (jack_transport_query(pads, &position) != JackTransportRolling) {
        return 0;
    }
    int64_t offset = -1;
    for (int32_t beat = 0; offset < 0; beat++) {
        offset = nearest(song_frame(&played, beat)) - position.frame;
    }
    if (offset < frames) {
        jack_midi_event_write(buffer, (uint32_t)offset, (const uint8_t[]){0x99, 38, 100}, 3);
    }
    return 0;
}

Witness *witness_open(const Song *song) {
    witness_close(NULL);
    played = *song;
    assert_ok(server_start_private(&server, RATE, PERIOD, &fault));
    witness.client = server_join("ears");
    pads = server_join("pads");
    require(witness.client && pads, "the witness cannot join the server");
    ears[0] =
        jack_port_register(witness.client, "ours", JACK_DEFAULT_AUDIO_TYPE, JackPortIsInput, 0);
    ears[1] =
        jack_port_register(witness.client, "theirs", JACK_DEFAULT_AUDIO_TYPE, JackPortIsInput, 0);
    pad = jack_port_register(pads, "out", JACK_DEFAULT_MIDI_TYPE, JackPortIsOutput, 0);
    jack_set_process_callback(witness.client, listen_to_both, NULL);
    jack_set_process_callback(pads, play, NULL);
    assert_int_equal(jack_activate(witness.client) | jack_activate(pads), 0);
    return &witness;
}

int witness_close(void **state) {
    (void)state;
    if (witness.client) {
        jack_client_close(witness.client);
    }
    if (pads) {
        jack_client_close(pads);
    }
    server_stop(&server);
    memset(&witness, 0, sizeof witness);
    pads = NULL;
    return 0;
}

void witness_connect(const char *from, const char *to) {
    for (int polls = 0; jack_connect(witness.client, from, to) != 0;) {
        patience(&polls, from);
    }
}

void witness_await(int64_t transport_frame) {
    for (int polls = 0; jack_get_current_transport_frame(witness.client) < transport_frame;) {
        patience(&polls, "the transport");
    }
}

int64_t witness_worst_frames(size_t first) {
    int64_t worst = 0;
    require(witness.ours.count > first, "only %zu clicks of ours", witness.ours.count);
    for (size_t i = first; i < witness.ours.count; i++) {
        int64_t least = INT32_MAX;
        for (size_t j = 0; j < witness.theirs.count; j++) {
            const int64_t frames = llabs(witness.ours.frames[i] - witness.theirs.frames[j]);
            least = frames < least ? frames : least;
        }
        if (least > 24) {
            print_message("the click on frame %lld is %lld out\n",
                          (long long)witness.ours.frames[i], (long long)least);
        }
        worst = least > worst ? least : worst;
    }
    print_message("%zu clicks, the worst %lld frames out\n", witness.ours.count, (long long)worst);
    return worst;
}
