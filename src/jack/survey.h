// A look at what a server offers, which connects nothing.
#pragma once

#include "src/jack/routes.h"
#include "src/jack/server.h"

typedef struct {
    const char *server;
    uint32_t rate_hz, period_frames;
    Routes routes;
    PortInfos sinks, defaults;
    Fault no_alsa; // has an empty message where there is a sequencer
} Survey;

// Clean up either way.
bool survey_init(Survey *survey, ServerWish wish, Fault *fault);
void survey_cleanup(Survey *survey);
