// A JACK client of its own that sends MIDI on the frames it is told to: the demo's drum kit.
#pragma once

#include "engine/fault.h"
#include "midi/message.h"

typedef struct Puppet Puppet;

Puppet *puppet_new(const char *client_name, Fault *fault);
void puppet_free(Puppet *puppet);

const char *puppet_port_name(const Puppet *puppet);

// Queues a message for a frame on the server's clock, in time order. False when the queue is full.
bool puppet_play(Puppet *puppet, uint32_t frame, MidiMessage message);
