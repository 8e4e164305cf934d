#include "src/session/rig.h"

#include "engine/maths.h"
#include "src/files/text.h"

#include <string.h>

enum {
    SCAN_US = 1000000, // RtMidi gives no word of devices that come and go
    STALL_US = 10000000,
};

bool rig_default_outputs(jack_client_t *client, PortInfos *outputs, Fault *fault) {
    if (!graph_list(client, PORT_AUDIO_SINK, outputs, fault)) {
        return false;
    }
    size_t kept = 0;
    for (size_t i = 0; i < outputs->count && kept < 2; i++) {
        const PortInfo port = outputs->items[i];
        if (port.physical && (kept == 0 || strncmp(port.name, outputs->items[0].name,
                                                   strcspn(port.name, ":") + 1) == 0)) {
            outputs->items[kept++] = port;
        }
    }
    outputs->count = kept;
    return true;
}

static bool connect_outputs(Rig *rig, Fault *fault) {
    Driver *driver = rig->driver;
    const Wanted *wanted = &rig->setup.out;
    bool ok = true;
    for (size_t i = 0; ok && i < wanted->count; i++) {
        PortInfo port;
        ok = graph_find(driver->client, wanted->items[i], PORT_AUDIO_SINK, &port, fault) &&
             graph_connect(driver->client, driver->outputs[i % 2], port.name, fault);
    }
    if (wanted->count) {
        return ok;
    }
    PortInfos ports = {0};
    ok = rig_default_outputs(driver->client, &ports, fault);
    for (size_t side = 0; ok && ports.count && side < 2; side++) {
        ok = graph_connect(driver->client, driver->outputs[side],
                           ports.items[side % ports.count].name, fault);
    }
    if (ok && ports.count == 0) {
        listener_notice(&rig->listener, "The server has no physical output, so the click goes "
                                        "nowhere; name a port with --out.");
    }
    ARRAY_CLEANUP(&ports);
    return ok;
}

// The player times to the mix, or to the click's own port where only that is connected.
static void read_output_latency(Rig *rig) {
    Driver *driver = rig->driver;
    uint32_t longest = 0;
    *rig->output = '\0';
    for (int bus = BUS_LEFT; bus < BUS_CLICK || (bus == BUS_CLICK && !*rig->output); bus++) {
        PortInfo peer;
        uint32_t frames = 0;
        if (graph_slowest_peer(driver->client, driver->outputs[bus], &peer, &frames) &&
            (!*rig->output || frames > longest)) {
            longest = frames;
            TEXT_CLEAN(rig->output, peer.name);
        }
    }
    rig->output_latency = (Latency){1000.0 * longest / driver->rate_hz, LATENCY_REPORTED};
}

static void refresh(Rig *rig) {
    Driver *driver = rig->driver;
    rig->scanned_us = driver_now_us();
    inputs_refresh(&rig->inputs);
    read_output_latency(rig);
    for (size_t i = 0; i < MAX_SOURCES; i++) {
        const double ms = rig->inputs.items[i].source.latency.ms + rig->output_latency.ms +
                          rig->setup.extra_latency_ms;
        driver->inputs[i].latency_frames = (int32_t)nearest(ms * driver->rate_hz / 1000);
    }
}

static bool send_sounds(Rig *rig, const Sounds *sounds, const Sounds *before, Fault *fault) {
    Core *core = rig->driver->core;
    if (!before || strcmp(sounds->click, before->click) != 0) {
        ClickSound *click = sounds_make_click(sounds, rig->driver->rate_hz, fault);
        if (!click) {
            return false;
        }
        core_send(core, &(Command){.kind = COMMAND_CLICK, .loan.click = click});
    }
    if (!before || strcmp(sounds->instrument, before->instrument) != 0) {
        Instrument *instrument = NULL;
        if (!sounds_make_instrument(sounds, rig->driver->rate_hz, &instrument, fault)) {
            return false;
        }
        core_send(core, &(Command){.kind = COMMAND_INSTRUMENT, .loan.instrument = instrument});
    }
    core_send(core, &(Command){.kind = COMMAND_GAINS, .gains = sounds->gains});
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
    jack_client_t *client = server_find("tempolock", rig->setup.argv, &rig->server, fault);
    rig->driver = client ? driver_new(client, fault) : NULL;
    if (rig->driver && rig->server.pid) {
        listener_notice(&rig->listener, "Started jackd on %s; it stops when tempolock does.",
                        rig->server.about);
    }
    if (!rig->driver || !connect_outputs(rig, fault) ||
        !inputs_init(&rig->inputs, rig->driver, &rig->setup, &rig->listener, fault) ||
        !send_sounds(rig, &rig->setup.sounds, NULL, fault) || !driver_settle(rig->driver, fault)) {
        return false;
    }
    refresh(rig);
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
    if (rig) {
        inputs_cleanup(&rig->inputs);
        driver_free(rig->driver);
        server_stop(&rig->server);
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
