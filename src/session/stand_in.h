// The simulated player at a simulated kit: it plays a live round over a real JACK port.
#pragma once

#include "engine/player.h"
#include "src/jack/puppet.h"
#include "src/session/round.h"

// Set `puppet` and `player`, and zero the rest.
typedef struct {
    Puppet *puppet; // borrowed
    Player player;
    TempoMap tempo;      // as planned: it has to play ahead of what the core has reported
    int64_t start_frame; // of the round that it is playing
    bool mapped;
    int32_t mapped_beat;
    Hits waiting; // made, but not yet sent
} StandIn;

// Sends the strokes of the next second or so. Call it after each poll of the round.
bool stand_in_follow(StandIn *stand_in, const Round *round, Fault *fault);
void stand_in_cleanup(StandIn *stand_in);
