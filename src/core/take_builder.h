// Turns the core's events of one round into its take, for every driver. It allocates only where the
// take's arrays have no room.
#pragma once

#include "engine/scoring/take.h"
#include "src/core/core.h"

// Set `take`, which has its rate and its first tempo, and zero the rest.
typedef struct {
    Take *take;
    bool started, paused;
    double paused_beat;
    int64_t start_frame, zero_frame; // the core's frames of the first beat and of beat 0
} TakeBuilder;

// Any event but a message, whose source is the driver's to know. False when memory runs out.
bool take_builder_event(TakeBuilder *builder, const Event *event);

double take_builder_ms(const TakeBuilder *builder,
                       int64_t frame); // a frame of the core as a time in the take
