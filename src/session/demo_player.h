// The simulated player at a simulated kit: it plays a live round over a real JACK port.
#pragma once

#include "engine/exercise/player.h"
#include "src/core/round.h"
#include "src/jack/midi_sender.h"

// Set `sender` and `player`, and zero the rest.
typedef struct {
    MidiSender *sender; // borrowed
    Player player;
    TempoMap tempo;      // as planned: it has to play ahead of what the core has reported
    int64_t start_frame; // of the round that it is playing
    bool mapped;
    int32_t mapped_beat;
    Hits waiting; // made, but not yet sent
} DemoPlayer;

// Sends the strokes of the next second or so. False when memory runs out.
bool demo_player_follow(DemoPlayer *demo, const Round *round, double heard_beat);
void demo_player_cleanup(DemoPlayer *demo);
