// The plugin's ports, in the order of tempolock.ttl.
#pragma once

#define PLUGIN_URI "urn:tempolock:trainer"

typedef enum {
    PORT_EVENTS,
    PORT_IN_LEFT,
    PORT_IN_RIGHT,
    PORT_OUT_LEFT,
    PORT_OUT_RIGHT,
    PORT_PLAY,
    PORT_FOLLOW,
    PORT_BPM,
    PORT_BEATS,
    PORT_AUDIBLE,
    PORT_SILENT,
    PORT_LATENCY_MS,
    PORT_CLICK_VOLUME,
    PORT_KIT_VOLUME,
    PORT_GAP_INPUT,
    PORT_SCORE,
    PORT_DRIFT_MS,
    PORT_TEMPO_BPM,
    PORT_ROUNDS,
    PORT_NEWS,
    PORT_COUNT
} PluginPort;
