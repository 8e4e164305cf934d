// A JACK client of its own that sends MIDI on the frames it is told to: the demo's drum kit.
#pragma once

#include "engine/base/fault.h"
#include "engine/notes/message.h"

typedef struct MidiSender MidiSender;

MidiSender *midi_sender_new(const char *client_name, Fault *fault);
void midi_sender_free(MidiSender *sender);

const char *midi_sender_port_name(const MidiSender *sender);

// Queues a message for a frame on the server's clock, in time order. False when the queue is full.
bool midi_sender_send(MidiSender *sender, uint32_t frame, MidiMessage message);
