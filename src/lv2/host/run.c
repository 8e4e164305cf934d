// One block of a hosted plugin. Audio thread.
#include "src/lv2/host/hosted.h"

#include <lv2/atom/util.h>
#include <math.h>

static void reset_sequences(const Hosted *hosted) {
    for (uint32_t i = 0; i < hosted->port_count; i++) {
        const HostedPort *port = &hosted->ports[i];
        LV2_Atom_Sequence *sequence = port->buffer;
        if (port->role == ROLE_EVENTS_IN) {
            *sequence = (LV2_Atom_Sequence){.atom = {sizeof sequence->body, hosted->sequence_urid}};
        } else if (port->role == ROLE_EVENTS_OUT) {
            sequence->atom =
                (LV2_Atom){port->bytes - (uint32_t)sizeof sequence->atom, hosted->chunk_urid};
        }
    }
}

static void send(const Hosted *hosted, uint32_t offset, MidiMessage message) {
    const HostedPort *port = &hosted->ports[hosted->midi_port];
    const struct {
        LV2_Atom_Event head;
        uint8_t bytes[8];
    } event = {{{offset}, {(uint32_t)midi_size(message), hosted->midi_urid}},
               {message.status, message.key, message.value}};
    lv2_atom_sequence_append_event(port->buffer, port->bytes - (uint32_t)sizeof(LV2_Atom),
                                   &event.head);
}

// Many modules never release a note, and a synthesiser would then hold it for ever.
static void send_messages(Hosted *hosted, const InstrumentBlock *block) {
    for (int note = 0; note < MIDI_NOTES; note++) {
        int64_t *left = &hosted->held_frames[note];
        if (*left > 0 && *left <= block->frames) {
            send(hosted, 0, midi_message(MIDI_NOTE_OFF, MIDI_DRUM_CHANNEL, (uint8_t)note, 0));
        }
        *left = *left > block->frames ? *left - block->frames : 0;
    }
    for (uint32_t i = 0; i < block->message_count; i++) {
        const uint32_t offset = block->messages[i].offset;
        MidiMessage message = block->messages[i].message;
        int64_t *left = &hosted->held_frames[message.key];
        if (midi_is_release(message)) {
            message =
                midi_message(MIDI_NOTE_OFF, midi_channel(message), message.key, message.value);
        }
        if (midi_channel(message) == MIDI_DRUM_CHANNEL &&
            (midi_is_hit(message) || midi_is_release(message))) {
            if (*left > 0 && midi_is_hit(message)) {
                send(hosted, offset,
                     midi_message(MIDI_NOTE_OFF, MIDI_DRUM_CHANNEL, message.key, 0));
            }
            *left = midi_is_hit(message) ? hosted->release_frames : 0;
        }
        send(hosted, offset, message);
    }
}

// What is not a number, or is absurdly loud, is a plugin's fault and becomes silence. So does the
// dither of an idle sampler, far below hearing, since our silence is exact.
static void add(float *out, const float *in, uint32_t frames) {
    for (uint32_t i = 0; i < frames; i++) {
        out[i] += fabsf(in[i]) > 1e-6F && fabsf(in[i]) < 1000 ? in[i] : 0;
    }
}

static void send_patch(Hosted *hosted) {
    LV2_Atom_Sequence *sequence = hosted->ports[hosted->patch_port].buffer;
    LV2_Atom_Event *event = lv2_atom_sequence_begin(&sequence->body);
    event->time.frames = 0;
    memcpy(&event->body, hosted->patch, lv2_atom_total_size(hosted->patch));
    sequence->atom.size += lv2_atom_pad_size((uint32_t)sizeof *event + hosted->patch->size);
    hosted->patch = NULL;
}

static void feed(const Hosted *hosted, const InstrumentBlock *block) {
    for (const HostedPort *port = hosted->ports; port < hosted->ports + hosted->port_count;
         port++) {
        if (port->role == ROLE_IN_LEFT || port->role == ROLE_IN_RIGHT) {
            memcpy(port->buffer, port->role == ROLE_IN_LEFT ? block->left : block->right,
                   block->frames * sizeof(float));
        }
        for (uint32_t i = 0; port->role == ROLE_IN_BOTH && i < block->frames; i++) {
            ((float *)port->buffer)[i] = (block->left[i] + block->right[i]) / 2;
        }
    }
}

bool hosted_run(Instrument *self, const InstrumentBlock *block) {
    Hosted *hosted = (Hosted *)self;
    reset_sequences(hosted);
    if (hosted->patch) {
        send_patch(hosted);
    }
    if (hosted->midi_port >= 0) {
        send_messages(hosted, block);
    }
    feed(hosted, block);
    lilv_instance_run(hosted->instance, block->frames);
    hosted->worked = services_end_run(&hosted->services);

    memset(block->left, 0, block->frames * sizeof(float));
    memset(block->right, 0, block->frames * sizeof(float));
    for (uint32_t i = 0; i < hosted->port_count; i++) {
        const HostedPort *port = &hosted->ports[i];
        if (port->role == ROLE_LEFT || port->role == ROLE_BOTH) {
            add(block->left, port->buffer, block->frames);
        }
        if (port->role == ROLE_RIGHT || port->role == ROLE_BOTH) {
            add(block->right, port->buffer, block->frames);
        }
    }
    return true;
}
