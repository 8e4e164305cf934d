#include "src/jack/midi_sender.h"

#include "src/core/queue.h"
#include "src/jack/server.h"

#include <jack/midiport.h>
#include <stdlib.h>

typedef struct {
    uint32_t frame;
    MidiMessage message;
} Stroke;

struct MidiSender {
    jack_client_t *client;
    jack_port_t *port;
    Queue strokes;
    Stroke storage[INLET_QUEUE_LENGTH];
};

static int process(jack_nframes_t frames, void *data) {
    MidiSender *sender = data;
    void *buffer = jack_port_get_buffer(sender->port, frames);
    if (!buffer) {
        return 0;
    }
    jack_midi_clear_buffer(buffer);
    const uint32_t start_frame = jack_last_frame_time(sender->client);
    int32_t offset = 0;
    for (const Stroke *next = queue_peek(&sender->strokes); next;
         next = queue_peek(&sender->strokes)) {
        const int32_t due = (int32_t)(next->frame - start_frame);
        if (due >= (int32_t)frames) {
            break;
        }
        offset = due > offset ? due : offset;
        const uint8_t bytes[] = {next->message.status, next->message.key, next->message.value};
        jack_midi_event_write(buffer, (uint32_t)offset, bytes, midi_size(next->message));
        queue_drop(&sender->strokes);
    }
    return 0;
}

MidiSender *midi_sender_new(const char *client_name, Fault *fault) {
    MidiSender *sender = calloc(1, sizeof *sender);
    if (!sender) {
        return FAIL_MEMORY_NULL(fault);
    }
    QUEUE_INIT(&sender->strokes, sender->storage);
    sender->client = server_join(client_name);
    if (sender->client) {
        sender->port =
            jack_port_register(sender->client, "pads", JACK_DEFAULT_MIDI_TYPE, JackPortIsOutput, 0);
    }
    if (!sender->port || jack_set_process_callback(sender->client, process, sender) != 0 ||
        jack_activate(sender->client) != 0) {
        midi_sender_free(sender);
        return FAIL_NULL(fault, "the simulated drummer cannot join the JACK server");
    }
    return sender;
}

void midi_sender_free(MidiSender *sender) {
    if (sender && sender->client) {
        jack_client_close(sender->client);
    }
    free(sender);
}

const char *midi_sender_port_name(const MidiSender *sender) {
    return jack_port_name(sender->port);
}

bool midi_sender_send(MidiSender *sender, uint32_t frame, MidiMessage message) {
    return queue_push(&sender->strokes, &(Stroke){frame, message});
}
