// A look at what a server offers, which connects nothing.
#pragma once

#include "src/jack/routes.h"

typedef struct {
    const char *server;
    uint32_t rate_hz, period_frames;
    Routes routes;
    PortInfos sinks, defaults;
    Fault no_alsa; // has an empty message where there is a sequencer
} Survey;

// `argv` is as for server_find. Clean up either way.
bool survey_init(Survey *survey, char *const argv[], Fault *fault);
void survey_cleanup(Survey *survey);
