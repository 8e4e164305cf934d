#include "tests/support/gear.h"

#include <jack/midiport.h>

static Gear gear;

static int process(jack_nframes_t frames, void *data) {
    (void)data;
    const uint32_t start = jack_last_frame_time(gear.client);
    const float *from = jack_port_get_buffer(gear.from, frames);
    float *back = jack_port_get_buffer(gear.back, frames);
    float *sound = jack_port_get_buffer(gear.sound, frames);
    void *notes = jack_port_get_buffer(gear.notes, frames);
    jack_midi_clear_buffer(notes);
    for (uint32_t i = 0; i < frames; i++) {
        gear.cable[(start + i) % GEAR_FRAMES] = from[i];
        back[i] =
            -0.4F *
            gear.cable[(start + i - gear.cable_frames) % GEAR_FRAMES]; // quieter, and inverted
        const uint32_t age = (start + i - gear.sound_frames) % gear.stroke_every_frames;
        sound[i] = age < 2000 ? 0.5F * cosf(0.05F * (float)age) * (1 - (float)age / 2000) : 0;
        if ((start + i - gear.note_frames) % gear.stroke_every_frames == 0) {
            jack_midi_event_write(notes, i, (const uint8_t[]){0x99, 37, 100}, 3);
        }
    }
    return 0;
}

static void report_nothing(jack_latency_callback_mode_t mode, void *data) {
    (void)mode;
    (void)data;
}

void gear_start(const Gear *setup) {
    gear = *setup;
    gear.client = server_join("gear");
    require(gear.client, "the gear cannot join the server");
    gear.from =
        jack_port_register(gear.client, "from", JACK_DEFAULT_AUDIO_TYPE, JackPortIsInput, 0);
    gear.back =
        jack_port_register(gear.client, "back", JACK_DEFAULT_AUDIO_TYPE, JackPortIsOutput, 0);
    gear.sound =
        jack_port_register(gear.client, "sound", JACK_DEFAULT_AUDIO_TYPE, JackPortIsOutput, 0);
    gear.notes =
        jack_port_register(gear.client, "notes", JACK_DEFAULT_MIDI_TYPE, JackPortIsOutput, 0);
    jack_set_process_callback(gear.client, process, NULL);
    jack_set_latency_callback(gear.client, report_nothing, NULL);
    assert_int_equal(jack_activate(gear.client), 0);
}

void gear_stop(void) {
    jack_client_close(gear.client);
}
