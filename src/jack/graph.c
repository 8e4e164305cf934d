#include "src/jack/graph.h"

#include "src/jack/server.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char *type, *noun;
    int direction;
} KINDS[] = {
    [PORT_MIDI_SOURCE] = {JACK_DEFAULT_MIDI_TYPE, "a MIDI source", JackPortIsOutput},
    [PORT_AUDIO_SINK] = {JACK_DEFAULT_AUDIO_TYPE, "an audio output", JackPortIsInput},
    [PORT_AUDIO_SOURCE] = {JACK_DEFAULT_AUDIO_TYPE, "an audio source", JackPortIsOutput},
    [PORT_MIDI_SINK] = {JACK_DEFAULT_MIDI_TYPE, "a MIDI destination", JackPortIsInput},
};

static PortInfo describe(const jack_port_t *port) {
    PortInfo info = {.physical = jack_port_flags(port) & JackPortIsPhysical};
    char first[2 * TEXT_SIZE] = "";
    char second[2 * TEXT_SIZE] = "";
    const int aliases = jack_port_get_aliases(port, (char *const[]){first, second});
    snprintf(info.name, sizeof info.name, "%s", jack_port_name(port));
    // PipeWire's first is only the object's path.
    const char *alias = aliases < 1 ? "" : server_is_pipewire() ? second : first;
    snprintf(info.alias, sizeof info.alias, "%.*s", TEXT_SIZE - 1, alias);
    return info;
}

bool graph_list(jack_client_t *client, PortKind kind, PortInfos *ports, Fault *fault) {
    const char **names =
        jack_get_ports(client, NULL, KINDS[kind].type, (unsigned long)KINDS[kind].direction);
    bool ok = true;
    for (size_t i = 0; ok && names && names[i]; i++) {
        const jack_port_t *port = jack_port_by_name(client, names[i]);
        ok = !port || jack_port_is_mine(client, port) || ARRAY_PUSH(ports, describe(port));
    }
    jack_free(names);
    return ok || FAIL_MEMORY(fault);
}

bool graph_find(jack_client_t *client, const char *name, PortKind kind, PortInfo *port,
                Fault *fault) {
    const jack_port_t *found = *name ? jack_port_by_name(client, name) : NULL;
    if (!found) {
        return FAIL(fault, "there is no JACK port called '%s'; `tempolock ports` lists them", name);
    }
    if (strcmp(jack_port_type(found), KINDS[kind].type) != 0 ||
        !(jack_port_flags(found) & KINDS[kind].direction) || jack_port_is_mine(client, found)) {
        return FAIL(fault, "the JACK port '%s' is not %s; `tempolock ports` lists those that are",
                    name, KINDS[kind].noun);
    }
    *port = describe(found);
    return true;
}

bool graph_connect(jack_client_t *client, jack_port_t *own, const char *other, Fault *fault) {
    const bool sends = jack_port_flags(own) & JackPortIsOutput;
    const char *ours = jack_port_name(own);
    const int error = jack_connect(client, sends ? ours : other, sends ? other : ours);
    return error == 0 || error == EEXIST ||
           FAIL(fault, "JACK refused to connect '%s' with '%s'", ours, other);
}

void graph_disconnect(jack_client_t *client, jack_port_t *own, const char *other) {
    const bool sends = jack_port_flags(own) & JackPortIsOutput;
    const char *ours = jack_port_name(own);
    jack_disconnect(client, sends ? ours : other, sends ? other : ours);
}

bool graph_peers(jack_client_t *client, jack_port_t *own, PortInfos *peers) {
    const char **names = jack_port_get_connections(own);
    bool ok = true;
    for (size_t i = 0; ok && names && names[i]; i++) {
        const jack_port_t *port = jack_port_by_name(client, names[i]);
        ok = !port || ARRAY_PUSH(peers, describe(port));
    }
    jack_free(names);
    return ok;
}

// The peers are asked, not our own port, because the server passes their figures on only some time
// after a connection is made.
bool graph_slowest_peer(jack_client_t *client, jack_port_t *own, PortInfo *peer,
                        uint32_t *latency_frames) {
    const bool sends = jack_port_flags(own) & JackPortIsOutput;
    const char **names = jack_port_get_connections(own);
    bool found = false;
    for (size_t i = 0; names && names[i]; i++) {
        jack_port_t *port = jack_port_by_name(client, names[i]);
        jack_latency_range_t range = {0, 0};
        if (port) {
            jack_port_get_latency_range(port, sends ? JackPlaybackLatency : JackCaptureLatency,
                                        &range);
        }
        if (port && (!found || range.max > *latency_frames)) {
            *peer = describe(port);
            *latency_frames = range.max;
            found = true;
        }
    }
    jack_free(names);
    return found;
}

bool graph_default_ports(jack_client_t *client, PortKind kind, PortInfos *ports, Fault *fault) {
    if (!graph_list(client, kind, ports, fault)) {
        return false;
    }
    size_t kept = 0;
    for (size_t i = 0; i < ports->count && kept < 2; i++) {
        const PortInfo port = ports->items[i];
        // A sink's ports are called playback, where a program's are called input.
        const bool is_device =
            port.physical || (server_is_pipewire() && strstr(port.name, ":playback_"));
        if (is_device && (kept == 0 || strncmp(port.name, ports->items[0].name,
                                               strcspn(port.name, ":") + 1) == 0)) {
            ports->items[kept++] = port;
        }
    }
    ports->count = kept;
    return true;
}
