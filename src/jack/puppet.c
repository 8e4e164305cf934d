#include "src/jack/puppet.h"

#include "src/core/queue.h"
#include "src/jack/server.h"

#include <jack/midiport.h>
#include <stdlib.h>

typedef struct {
    uint32_t frame;
    MidiMessage message;
} Stroke;

struct Puppet {
    jack_client_t *client;
    jack_port_t *port;
    Queue strokes;
    Stroke storage[INLET_QUEUE_LENGTH];
};

static int process(jack_nframes_t frames, void *data) {
    Puppet *puppet = data;
    void *buffer = jack_port_get_buffer(puppet->port, frames);
    if (!buffer) {
        return 0;
    }
    jack_midi_clear_buffer(buffer);
    const uint32_t start_frame = jack_last_frame_time(puppet->client);
    int32_t offset = 0;
    for (const Stroke *next = queue_peek(&puppet->strokes); next;
         next = queue_peek(&puppet->strokes)) {
        const int32_t due = (int32_t)(next->frame - start_frame);
        if (due >= (int32_t)frames) {
            break;
        }
        offset = due > offset ? due : offset;
        const uint8_t bytes[] = {next->message.status, next->message.key, next->message.value};
        jack_midi_event_write(buffer, (uint32_t)offset, bytes, midi_size(next->message));
        queue_drop(&puppet->strokes);
    }
    return 0;
}

Puppet *puppet_new(const char *client_name, Fault *fault) {
    Puppet *puppet = calloc(1, sizeof *puppet);
    if (!puppet) {
        return FAIL_MEMORY_NULL(fault);
    }
    QUEUE_INIT(&puppet->strokes, puppet->storage);
    puppet->client = server_join(client_name);
    if (puppet->client) {
        puppet->port =
            jack_port_register(puppet->client, "pads", JACK_DEFAULT_MIDI_TYPE, JackPortIsOutput, 0);
    }
    if (!puppet->port || jack_set_process_callback(puppet->client, process, puppet) != 0 ||
        jack_activate(puppet->client) != 0) {
        puppet_free(puppet);
        return FAIL_NULL(fault, "the simulated drummer cannot join the JACK server");
    }
    return puppet;
}

void puppet_free(Puppet *puppet) {
    if (puppet && puppet->client) {
        jack_client_close(puppet->client);
    }
    free(puppet);
}

const char *puppet_port_name(const Puppet *puppet) {
    return jack_port_name(puppet->port);
}

bool puppet_play(Puppet *puppet, uint32_t frame, MidiMessage message) {
    return queue_push(&puppet->strokes, &(Stroke){frame, message});
}
