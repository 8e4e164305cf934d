#include "src/jack/rig.h"

#include "engine/base/maths.h"
#include "src/formats/text.h"
#include "src/jack/timebase.h"

#include <string.h>

enum {
    SCAN_US = 1000000, // RtMidi gives no word of devices that come and go
    STALL_US = 10000000,
};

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
    ok = graph_default_ports(client, kind, &ports, fault);
    for (size_t side = 0; ok && ports.count && side < 2; side++) {
        ok = graph_connect(client, own[side], ports.items[side % ports.count].name, fault);
    }
    ARRAY_CLEANUP(&ports);
    return ok;
}

Calibration rig_calibration(const JackRig *jack, LatencyTerm term) {
    return calibration_of(
        term, term == TERM_OUTPUT ? jack->rig.wiring.output.port : jack->rig.wiring.audio_in.port,
        jack->driver->rate_hz, driver_period_frames(jack->driver));
}

// Reads the slowest way from any of our `ports`.
static void read_link(JackRig *jack, LatencyTerm term, jack_port_t *const ports[], size_t count) {
    AudioLink *link = term == TERM_OUTPUT ? &jack->rig.wiring.output : &jack->rig.wiring.audio_in;
    uint32_t longest = 0;
    *link->port = '\0';
    for (size_t i = 0; i < count; i++) {
        PortInfo peer;
        uint32_t frames = 0;
        if (graph_slowest_peer(jack->driver->client, ports[i], &peer, &frames) &&
            (!*link->port || frames > longest)) {
            longest = frames;
            TEXT_CLEAN(link->port, peer.name);
        }
    }
    link->reported_ms = 1000.0 * longest / jack->driver->rate_hz;
    link->latency = (Latency){link->reported_ms, LATENCY_REPORTED};
    const Calibration wanted = rig_calibration(jack, term);
    calibrations_apply(&jack->calibrations, &wanted, &link->latency);
}

static void refresh(JackRig *jack) {
    Driver *driver = jack->driver;
    jack->scanned_us = driver_now_us();
    inputs_refresh(&jack->inputs, &jack->calibrations);
    driver_publish_latency(driver);
    driver->has_backing =
        jack_port_connected(driver->backing[0]) || jack_port_connected(driver->backing[1]);
    read_link(jack, TERM_AUDIO_IN, driver->audio_in, 2);
    // The player times to the mix, or to the click's own port where only that is connected.
    read_link(jack, TERM_OUTPUT, driver->outputs, 2);
    if (!*jack->rig.wiring.output.port) {
        read_link(jack, TERM_OUTPUT, &driver->outputs[BUS_CLICK], 1);
    }
    Wiring *wiring = &jack->rig.wiring;
    wiring->stereo_in = jack_port_connected(driver->audio_in[1]);
    for (size_t i = 0; i < MAX_SOURCES; i++) {
        const double ms = wiring->inputs[i].source.latency.ms + wiring->output.latency.ms +
                          wiring->extra_latency_ms;
        wiring->inputs[i].latency_frames = (int32_t)nearest(ms * driver->rate_hz / 1000);
        driver->inputs[i].latency_frames = wiring->inputs[i].latency_frames;
    }
}

bool rig_save_calibrations(JackRig *jack, Fault *fault) {
    refresh(jack);
    return calibrations_save(&jack->calibrations, fault);
}

static bool start(JackRig *jack, Fault *fault) {
    const Setup *setup = &jack->setup;
    if (!calibrations_load(&jack->calibrations, fault)) {
        return false;
    }
    jack_client_t *client = server_find(setup->client_name, jack->setup.argv, &jack->server, fault);
    jack->driver = client ? driver_new(client, fault) : NULL;
    if (jack->driver && jack->server.pid) {
        listener_tell(&jack->listener, phrase("Started jackd on %s; it stops when tempolock does.",
                                              jack->server.about));
    }
    if (!jack->driver ||
        !connect_pair(client, jack->driver->outputs, PORT_AUDIO_SINK, &setup->out, true, fault) ||
        !connect_pair(client, jack->driver->audio_in, PORT_AUDIO_SOURCE, &setup->in,
                      setup->wants_audio_in, fault) ||
        !connect_pair(client, jack->driver->backing, PORT_AUDIO_SOURCE, &setup->backing, false,
                      fault) ||
        !connect_pair(client, (jack_port_t *[]){jack->driver->midi_out, jack->driver->midi_out},
                      PORT_MIDI_SINK, &setup->midi_out, false, fault) ||
        !inputs_init(&jack->inputs, jack->driver, &jack->rig.wiring, &jack->setup, &jack->listener,
                     fault)) {
        return false;
    }
    jack->rig.core = jack->driver->core;
    jack->rig.wiring.rate_hz = jack->driver->rate_hz;
    jack->cycles = jack->driver->cycles;
    core_send(jack->rig.core, &(Command){.kind = COMMAND_SENDS, .sends = setup->sends});
    return true;
}

static bool ready(Rig *rig, Fault *fault) {
    JackRig *jack = (JackRig *)rig;
    if (!driver_settle_since(jack->driver, jack->cycles, fault)) {
        return false;
    }
    refresh(jack);
    if (!*rig->wiring.output.port) {
        listener_tell(&jack->listener,
                      phrase("The server has no physical output, so the click goes "
                             "nowhere; name a port with --out."));
    }
    jack->moved_us = driver_now_us();
    return true;
}

static bool tend(Rig *rig, Fault *fault) {
    JackRig *jack = (JackRig *)rig;
    Driver *driver = jack->driver;
    if (!driver_check(driver, fault)) {
        return false;
    }
    const uint64_t now_us = driver_now_us();
    if (driver->cycles != jack->cycles) {
        jack->cycles = driver->cycles;
        jack->moved_us = now_us;
    } else if (now_us - jack->moved_us > STALL_US) {
        return FAIL(
            fault,
            "the JACK server has stopped processing audio; check its sound card, or restart it");
    }
    if (atomic_exchange(&driver->graph_changed, false) || now_us - jack->scanned_us > SCAN_US) {
        refresh(jack);
    }
    return true;
}

static void release(Rig *rig) {
    JackRig *jack = (JackRig *)rig;
    if (jack->driver && jack->setup.sends.clock) {
        driver_settle(jack->driver, &(Fault){0}); // so that the clock's Stop goes out
    }
    inputs_cleanup(&jack->inputs);
    driver_free(jack->driver);
    server_stop(&jack->server);
    ARRAY_CLEANUP(&jack->calibrations);
    free(jack);
}

static void voice(Rig *rig, bool yields, uint32_t latency_frames) {
    JackRig *jack = (JackRig *)rig;
    if (atomic_exchange(&jack->driver->instrument_latency_frames, latency_frames) !=
        latency_frames) {
        jack_recompute_total_latencies(jack->driver->client);
    }
    inputs_voice(&jack->inputs, yields);
}

static void tap(Rig *rig, MidiMessage message) {
    inputs_tap(&((JackRig *)rig)->inputs, message);
}

static bool host_tempo(const Rig *rig, double *bpm, Metre *metre) {
    return rig->wiring.transport == TRANSPORT_FOLLOW &&
           transport_query(((const JackRig *)rig)->driver, bpm, metre);
}

static bool cue(Rig *rig, Position opening, Fault *fault) {
    Driver *driver = ((JackRig *)rig)->driver;
    if (rig->wiring.transport == TRANSPORT_FOLLOW) {
        transport_follow(driver, opening.bpm, opening.section.metre.beats);
    }
    return rig->wiring.transport != TRANSPORT_LEAD || transport_lead(driver, opening, fault);
}

static void roll(Rig *rig, bool rolling) {
    transport_roll(((JackRig *)rig)->driver, rolling);
}

Rig *rig_open_jack(const Setup *setup, Listener listener, Fault *fault) {
    JackRig *jack = calloc(1, sizeof *jack);
    if (!jack) {
        return FAIL_MEMORY_NULL(fault);
    }
    jack->rig =
        (Rig){NULL,    {.transport = setup->transport, .extra_latency_ms = setup->extra_latency_ms},
              ready,   tend,
              release, voice,
              tap,     host_tempo,
              cue,     roll};
    jack->setup = *setup;
    jack->listener = listener;
    if (!start(jack, fault)) {
        release(&jack->rig);
        return NULL;
    }
    return &jack->rig;
}
