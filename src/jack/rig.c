#include "src/jack/rig.h"

#include "engine/base/maths.h"
#include "src/formats/text.h"

#include <string.h>

enum {
    SCAN_US = 1000000, // RtMidi gives no word of devices that come and go
    STALL_US = 10000000,
};

bool rig_default_ports(jack_client_t *client, PortKind kind, PortInfos *ports, Fault *fault) {
    if (!graph_list(client, kind, ports, fault)) {
        return false;
    }
    size_t kept = 0;
    for (size_t i = 0; i < ports->count && kept < 2; i++) {
        const PortInfo port = ports->items[i];
        if (port.physical && (kept == 0 || strncmp(port.name, ports->items[0].name,
                                                   strcspn(port.name, ":") + 1) == 0)) {
            ports->items[kept++] = port;
        }
    }
    ports->count = kept;
    return true;
}

// Connects a left and a right port of ours to those named, or else, if `automatic`, to the usual
// ones.
static bool connect_pair(jack_client_t *client, jack_port_t *const own[2], PortKind kind,
                         const StringList *wanted, bool automatic, Fault *fault) {
    bool ok = true;
    for (size_t i = 0; ok && i < wanted->count; i++) {
        PortInfo port;
        ok = graph_find(client, wanted->items[i], kind, &port, fault) &&
             graph_connect(client, own[i % 2], port.name, fault);
    }
    if (wanted->count || !automatic) {
        return ok;
    }
    PortInfos ports = {0};
    ok = rig_default_ports(client, kind, &ports, fault);
    for (size_t side = 0; ok && ports.count && side < 2; side++) {
        ok = graph_connect(client, own[side], ports.items[side % ports.count].name, fault);
    }
    ARRAY_CLEANUP(&ports);
    return ok;
}

Calibration rig_calibration(const Rig *rig, LatencyTerm term) {
    return calibration_of(term, term == TERM_OUTPUT ? rig->output.port : rig->audio_in.port,
                          rig->driver->rate_hz, driver_period_frames(rig->driver));
}

// Reads the slowest way from any of our `ports`.
static void read_link(Rig *rig, LatencyTerm term, jack_port_t *const ports[], size_t count) {
    AudioLink *link = term == TERM_OUTPUT ? &rig->output : &rig->audio_in;
    uint32_t longest = 0;
    *link->port = '\0';
    for (size_t i = 0; i < count; i++) {
        PortInfo peer;
        uint32_t frames = 0;
        if (graph_slowest_peer(rig->driver->client, ports[i], &peer, &frames) &&
            (!*link->port || frames > longest)) {
            longest = frames;
            TEXT_CLEAN(link->port, peer.name);
        }
    }
    link->reported_ms = 1000.0 * longest / rig->driver->rate_hz;
    link->latency = (Latency){link->reported_ms, LATENCY_REPORTED};
    const Calibration wanted = rig_calibration(rig, term);
    calibrations_apply(&rig->calibrations, &wanted, &link->latency);
}

static void refresh(Rig *rig) {
    Driver *driver = rig->driver;
    rig->scanned_us = driver_now_us();
    inputs_refresh(&rig->inputs, &rig->calibrations);
    driver_publish_latency(driver);
    driver->has_backing =
        jack_port_connected(driver->backing[0]) || jack_port_connected(driver->backing[1]);
    read_link(rig, TERM_AUDIO_IN, driver->audio_in, 2);
    // The player times to the mix, or to the click's own port where only that is connected.
    read_link(rig, TERM_OUTPUT, driver->outputs, 2);
    if (!*rig->output.port) {
        read_link(rig, TERM_OUTPUT, &driver->outputs[BUS_CLICK], 1);
    }
    for (size_t i = 0; i < MAX_SOURCES; i++) {
        const double ms = rig->inputs.items[i].source.latency.ms + rig->output.latency.ms +
                          rig->setup.extra_latency_ms;
        driver->inputs[i].latency_frames = (int32_t)nearest(ms * driver->rate_hz / 1000);
    }
}

bool rig_save_calibrations(Rig *rig, Fault *fault) {
    refresh(rig);
    return calibrations_save(&rig->calibrations, fault);
}

static bool send_sounds(Rig *rig, const Sounds *sounds, const Sounds *before, Fault *fault) {
    Core *core = rig->driver->core;
    if (!before || strcmp(sounds->click, before->click) != 0) {
        ClickSound *click = sounds_make_click(sounds, rig->driver->rate_hz, fault);
        if (!click) {
            return false;
        }
        core_send(core, &(Command){.kind = COMMAND_CLICK, .sounds.click = click});
    }
    if (!before || strcmp(sounds->instrument, before->instrument) != 0) {
        Instrument *instrument = NULL;
        if (!sounds_make_instrument(sounds, rig->driver->rate_hz, true, &instrument, fault)) {
            return false;
        }
        const uint32_t latency_frames = instrument ? instrument->latency_frames : 0;
        if (atomic_exchange(&rig->driver->instrument_latency_frames, latency_frames) !=
            latency_frames) {
            jack_recompute_total_latencies(rig->driver->client);
        }
        core_send(core, &(Command){.kind = COMMAND_INSTRUMENT, .sounds.instrument = instrument});
    }
    core_send(core, &(Command){.kind = COMMAND_GAINS, .gains = sounds_gains(sounds)});
    return true;
}

bool rig_set_sounds(Rig *rig, const Sounds *sounds, Fault *fault) {
    if (!send_sounds(rig, sounds, &rig->setup.sounds, fault)) {
        return false;
    }
    const bool new_instrument = strcmp(sounds->instrument, rig->setup.sounds.instrument) != 0;
    rig->setup.sounds = *sounds;
    if (new_instrument) {
        inputs_voice(&rig->inputs);
    }
    return true;
}

static bool start(Rig *rig, Fault *fault) {
    const Setup *setup = &rig->setup;
    if (!calibrations_load(&rig->calibrations, fault)) {
        return false;
    }
    jack_client_t *client = server_find(setup->client_name, rig->setup.argv, &rig->server, fault);
    rig->driver = client ? driver_new(client, fault) : NULL;
    if (rig->driver && rig->server.pid) {
        listener_notice(&rig->listener, "Started jackd on %s; it stops when tempolock does.",
                        rig->server.about);
    }
    if (!rig->driver ||
        !connect_pair(client, rig->driver->outputs, PORT_AUDIO_SINK, &setup->out, true, fault) ||
        !connect_pair(client, rig->driver->audio_in, PORT_AUDIO_SOURCE, &setup->in,
                      setup->wants_audio_in, fault) ||
        !connect_pair(client, rig->driver->backing, PORT_AUDIO_SOURCE, &setup->backing, false,
                      fault) ||
        !connect_pair(client, (jack_port_t *[]){rig->driver->midi_out, rig->driver->midi_out},
                      PORT_MIDI_SINK, &setup->midi_out, false, fault) ||
        !inputs_init(&rig->inputs, rig->driver, &rig->setup, &rig->listener, fault)) {
        return false;
    }
    // The connections settle while the sounds are made.
    const uint32_t connected_cycle = rig->driver->cycles;
    if (!send_sounds(rig, &rig->setup.sounds, NULL, fault) ||
        !driver_settle_since(rig->driver, connected_cycle, fault)) {
        return false;
    }
    core_send(rig->driver->core, &(Command){.kind = COMMAND_SENDS, .sends = setup->sends});
    refresh(rig);
    if (!*rig->output.port) {
        listener_notice(&rig->listener, "The server has no physical output, so the click goes "
                                        "nowhere; name a port with --out.");
    }
    rig->moved_us = driver_now_us();
    return true;
}

Rig *rig_new(const Setup *setup, Listener listener, Fault *fault) {
    Rig *rig = calloc(1, sizeof *rig);
    if (!rig) {
        return FAIL_MEMORY_NULL(fault);
    }
    rig->setup = *setup;
    rig->listener = listener;
    if (!start(rig, fault)) {
        rig_free(rig);
        return NULL;
    }
    return rig;
}

void rig_free(Rig *rig) {
    Fault ignored;
    if (rig && rig->driver && rig->setup.sends.clock) {
        driver_settle(rig->driver, &ignored); // so that the clock's Stop goes out
    }
    if (rig) {
        inputs_cleanup(&rig->inputs);
        driver_free(rig->driver);
        server_stop(&rig->server);
        ARRAY_CLEANUP(&rig->calibrations);
    }
    free(rig);
}

bool rig_tend(Rig *rig, Fault *fault) {
    Driver *driver = rig->driver;
    if (!driver_check(driver, fault)) {
        return false;
    }
    const uint64_t now_us = driver_now_us();
    if (driver->cycles != rig->cycles) {
        rig->cycles = driver->cycles;
        rig->moved_us = now_us;
    } else if (now_us - rig->moved_us > STALL_US) {
        return FAIL(
            fault,
            "the JACK server has stopped processing audio; check its sound card, or restart it");
    }
    if (atomic_exchange(&driver->graph_changed, false) || now_us - rig->scanned_us > SCAN_US) {
        refresh(rig);
    }
    return true;
}

int64_t rig_longest_latency_frames(const Rig *rig) {
    int64_t longest = 0;
    for (size_t i = 0; i < MAX_SOURCES; i++) {
        const int64_t frames = rig->driver->inputs[i].latency_frames;
        longest = frames > longest ? frames : longest;
    }
    return longest;
}
