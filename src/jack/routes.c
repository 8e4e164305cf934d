#include "src/jack/routes.h"

#include "engine/notes/kit.h"
#include "src/formats/text.h"

#include <ctype.h>
#include <string.h>

enum { FIRST_ALSA_PROGRAM = 128 }; // lower client numbers belong to the kernel's drivers

static bool starts(const char *text, const char *beginning) {
    return strncmp(text, beginning, strlen(beginning)) == 0;
}

static void set_device(Route *route, const char *name, const char *ends) {
    char cut[TEXT_SIZE];
    TEXT_COPY(cut, name);
    cut[strcspn(cut, ends)] = '\0';
    TEXT_CLEAN(route->device, text_trim(cut));
}

// PipeWire writes "TD-17 3:(capture_0) TD-17 MIDI 1", where the 3 changes with the socket.
static void set_pipewire_device(Route *route, const char *name) {
    set_device(route, name, ":");
    char *last_word = strrchr(route->device, ' ');
    if (last_word && strspn(last_word, " 0123456789") == strlen(last_word)) {
        *last_word = '\0';
    }
}

Route route_of_jack(const PortInfo *port) {
    Route route = {.kind = ROUTE_JACK, .hardware = port->physical, .bridged = true};
    TEXT_COPY(route.port, port->name);
    const char *own_name = strchr(port->name, ':') ? strchr(port->name, ':') + 1 : port->name;
    if (starts(port->name, "a2j")) {
        set_device(&route, own_name, "[(");
    } else if (starts(port->name, "Midi-Bridge")) {
        set_pipewire_device(&route, own_name);
    } else if (starts(port->name, "system") && *port->alias) {
        set_device(&route,
                   port->alias + (starts(port->alias, "alsa_pcm:") ? strlen("alsa_pcm:") : 0),
                   ":/");
    } else {
        set_device(&route, port->name, "");
        route.bridged = port->physical;
        route.anonymous = port->physical && starts(port->name, "system");
    }
    return route;
}

Route route_of_rtmidi(BackEnd back_end, const char *port) {
    Route route = {.kind = back_end == BACK_END_ALSA ? ROUTE_RTMIDI_ALSA : ROUTE_RTMIDI_JACK};
    TEXT_COPY(route.port, port);
    set_device(&route, port, back_end == BACK_END_ALSA ? ":" : "");
    // ALSA's names end in "client:port".
    const char *numbers = strrchr(port, ' ');
    route.hardware =
        back_end == BACK_END_ALSA && numbers && strtol(numbers, NULL, 10) < FIRST_ALSA_PROGRAM;
    return route;
}

// The same bridge, or RtMidi both times: two ports there are two devices, or two cables of one.
static bool same_way(const Route *one, const Route *other) {
    const size_t client = strcspn(one->port, ":") + 1;
    return one->kind == other->kind &&
           (one->kind != ROUTE_JACK || strncmp(one->port, other->port, client) == 0);
}

bool routes_share_device(const Route *one, const Route *other) {
    // A port with no name could be any device, and a missed one is better than doubled hits.
    const bool unknown = (one->anonymous && other->hardware) || (other->anonymous && one->hardware);
    const bool one_client =
        one->kind == ROUTE_JACK && strcmp(one->device, one->port) == 0 && same_way(one, other);
    return unknown || one_client || kit_name_match(one->device, other->device) ||
           kit_name_match(other->device, one->device);
}

static bool doubles(const Route *route, const Route *earlier) {
    return earlier->use == USE_YES && !same_way(route, earlier) &&
           routes_share_device(route, earlier);
}

void routes_choose(Routes *routes) {
    for (size_t i = 0; i < routes->count; i++) {
        Route *route = &routes->items[i];
        route->use = kit_name_match("Midi Through", route->device) ? USE_THROUGH
                     : route->hardware                             ? USE_YES
                                                                   : USE_NOT_HARDWARE;
        for (size_t earlier = 0; earlier < i && route->use == USE_YES; earlier++) {
            route->use = doubles(route, &routes->items[earlier]) ? USE_DOUBLE : USE_YES;
        }
    }
}

bool routes_scan(jack_client_t *client, RtInput *alsa, Routes *routes, Fault *fault) {
    PortInfos ports = {0};
    PortNames names = {0};
    bool ok = graph_list(client, PORT_MIDI_SOURCE, &ports, fault) &&
              (!alsa || rt_input_list(alsa, &names, fault));
    routes->count = 0;
    for (size_t i = 0; ok && i < ports.count + names.count; i++) {
        const Route route = i < ports.count
                                ? route_of_jack(&ports.items[i])
                                : route_of_rtmidi(BACK_END_ALSA, names.items[i - ports.count].text);
        ok = ARRAY_PUSH(routes, route) || FAIL_MEMORY(fault);
    }
    routes_choose(routes);
    ARRAY_CLEANUP(&ports);
    ARRAY_CLEANUP(&names);
    return ok;
}
