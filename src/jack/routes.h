// The ways that MIDI devices can reach us, and which of them to use. One device often shows up
// several times: through a JACK bridge, through a second bridge, and through RtMidi.
#pragma once

#include "midi/rtmidi_input.h"
#include "midi/sequencer_news.h"
#include "src/jack/graph.h"

typedef enum { ROUTE_JACK, ROUTE_RTMIDI_ALSA, ROUTE_RTMIDI_JACK, ROUTE_SPACE_BAR } RouteKind;

// Whether automatic connection takes a route, and if not, why.
typedef enum { USE_YES, USE_NOT_HARDWARE, USE_THROUGH, USE_DOUBLE, USE_COUNT } RouteUse;

typedef struct {
    RouteKind kind;
    char port[TEXT_SIZE];
    char device[TEXT_SIZE]; // its one name, the same by every route
    bool hardware;
    bool bridged;   // comes through something that holds each message for a period
    bool anonymous; // hardware that does not say which device it is
    bool vacant;    // a socket that is listed with or without a device in it
    uint8_t alsa_client;
    bool held; // by us already, which the caller says
    RouteUse use;
} Route;

typedef ARRAY(Route) Routes;

Route route_of_jack(const PortInfo *port);
Route route_of_rtmidi(BackEnd back_end, const char *port);

// Whether two routes may well lead to one device or program, in either direction.
bool routes_share_device(const Route *one, const Route *other);

// Sets each route's use. Of the ways to a device, one that is held wins, and else the earliest.
void routes_choose(Routes *routes);

// Replaces `routes` with those there are now, JACK's first, and chooses. `alsa` may be NULL.
bool routes_scan(jack_client_t *client, RtInput *alsa, Routes *routes, Fault *fault);
