// Starts a plugin: all that allocates.
#include "src/lv2/host/hosted.h"

#include "midi/hush.h"

#include <ctype.h>
#include <lv2/atom/atom.h>
#include <lv2/midi/midi.h>
#include <math.h>
#include <stdio.h>

static void free_hosted(Instrument *self) {
    Hosted *hosted = (Hosted *)self;
    const int saved = hush();
    services_stop_thread(&hosted->services);
    if (hosted->active) {
        lilv_instance_deactivate(hosted->instance);
    }
    lilv_instance_free(hosted->instance);
    for (uint32_t i = 0; i < hosted->port_count; i++) {
        free(hosted->ports[i].buffer);
    }
    free(hosted->ports);
    world_cleanup(&hosted->world);
    free(hosted);
    unhush(saved);
}

static bool find_plugin(Hosted *hosted, const char *uri, Fault *fault) {
    LilvNode *node = lilv_new_uri(hosted->world.lilv, uri);
    hosted->plugin =
        node ? lilv_plugins_get_by_uri(lilv_world_get_all_plugins(hosted->world.lilv), node) : NULL;
    lilv_node_free(node);
    const int midi_port = hosted->plugin ? world_midi_port(&hosted->world, hosted->plugin) : -1;
    if (midi_port < 0) {
        return FAIL(fault, "it is not installed, or is no instrument");
    }
    hosted->midi_port = (uint32_t)midi_port;
    LilvNodes *needs = lilv_plugin_get_required_features(hosted->plugin);
    bool ok = true;
    for (LilvIter *at = lilv_nodes_begin(needs); ok && !lilv_nodes_is_end(needs, at);
         at = lilv_nodes_next(needs, at)) {
        const char *need = lilv_node_as_string(lilv_nodes_get(needs, at));
        ok = services_offer(&hosted->services, need) ||
             FAIL(fault, "it needs the feature %s, which we do not offer", need);
    }
    lilv_nodes_free(needs);
    return ok;
}

// Of two outputs the first is left. Of any other number, only a name tells a side.
static PortRole side_of(const char *symbol, unsigned number, unsigned outputs) {
    const size_t length = strlen(symbol);
    const bool initial = length > 1 && (isupper((unsigned char)symbol[length - 1]) ||
                                        !isalpha((unsigned char)symbol[length - 2]));
    const int last = initial ? toupper((unsigned char)symbol[length - 1]) : 0;
    if (outputs == 2) {
        return number == 0 ? ROLE_LEFT : ROLE_RIGHT;
    }
    if (outputs > 2 && (last == 'L' || strcasestr(symbol, "left"))) {
        return ROLE_LEFT;
    }
    return outputs > 2 && (last == 'R' || strcasestr(symbol, "right")) ? ROLE_RIGHT : ROLE_BOTH;
}

static bool prepare_port(Hosted *hosted, uint32_t index, Fault *fault) {
    const World *world = &hosted->world;
    const LilvPlugin *plugin = hosted->plugin;
    const LilvPort *description = lilv_plugin_get_port_by_index(plugin, index);
    const bool input = world_port_is(world, plugin, index, URI_INPUT);
    HostedPort *port = &hosted->ports[index];
    if (world_port_is(world, plugin, index, URI_CONTROL)) {
        LilvNode *usual = NULL;
        lilv_port_get_range(plugin, description, &usual, NULL, NULL);
        *port = (HostedPort){.role = input ? ROLE_CONTROL : ROLE_OTHER,
                             .value = usual ? lilv_node_as_float(usual) : 0};
        lilv_node_free(usual);
        lilv_instance_connect_port(hosted->instance, index, &port->value);
        return true;
    }
    if (world_port_is(world, plugin, index, URI_ATOM)) {
        LilvNode *least = lilv_port_get(plugin, description, world->uris[URI_MINIMUM_SIZE]);
        *port = (HostedPort){
            .role = input ? ROLE_EVENTS_IN : ROLE_EVENTS_OUT,
            .bytes = (uint32_t)fmax(SEQUENCE_BYTES, least ? lilv_node_as_int(least) : 0)};
        lilv_node_free(least);
    } else if (world_port_is(world, plugin, index, URI_AUDIO) ||
               world_port_is(world, plugin, index, URI_CV)) {
        *port = (HostedPort){.role = !input && world_port_is(world, plugin, index, URI_AUDIO)
                                         ? ROLE_BOTH
                                         : ROLE_OTHER,
                             .bytes = MAX_BLOCK_FRAMES * sizeof(float)};
    } else {
        return lilv_port_has_property(plugin, description, world->uris[URI_OPTIONAL]) ||
               FAIL(fault, "its port %s is of a kind that we do not know",
                    world_port_symbol(plugin, index));
    }
    port->buffer = calloc(1, port->bytes);
    lilv_instance_connect_port(hosted->instance, index, port->buffer);
    return port->buffer || FAIL_MEMORY(fault);
}

static bool prepare_ports(Hosted *hosted, Fault *fault) {
    const uint32_t count = lilv_plugin_get_num_ports(hosted->plugin);
    hosted->ports = calloc(count, sizeof *hosted->ports);
    bool ok = hosted->ports || FAIL_MEMORY(fault);
    unsigned outputs = 0;
    for (; ok && hosted->port_count < count; hosted->port_count++) {
        ok = prepare_port(hosted, hosted->port_count, fault);
        outputs += hosted->ports[hosted->port_count].role == ROLE_BOTH;
    }
    for (uint32_t i = 0, number = 0; ok && i < count; i++) {
        if (hosted->ports[i].role == ROLE_BOTH) {
            hosted->ports[i].role =
                side_of(world_port_symbol(hosted->plugin, i), number++, outputs);
        }
    }
    return ok;
}

static bool set_control(const Hosted *hosted, const char *symbol, float value) {
    for (uint32_t i = 0; i < hosted->port_count; i++) {
        if (hosted->ports[i].role == ROLE_CONTROL &&
            strcmp(world_port_symbol(hosted->plugin, i), symbol) == 0) {
            LilvNode *ends[2] = {NULL, NULL};
            lilv_port_get_range(hosted->plugin, lilv_plugin_get_port_by_index(hosted->plugin, i),
                                NULL, &ends[0], &ends[1]);
            hosted->ports[i].value =
                fminf(fmaxf(value, ends[0] ? lilv_node_as_float(ends[0]) : NAN),
                      ends[1] ? lilv_node_as_float(ends[1]) : NAN);
            lilv_node_free(ends[0]);
            lilv_node_free(ends[1]);
            return true;
        }
    }
    return false;
}

static void on_port_value(const char *symbol, void *data, const void *value, uint32_t size,
                          uint32_t type) {
    Hosted *hosted = data;
    if (size == sizeof(float) && type == g_quark_from_string(LV2_ATOM__Float)) {
        set_control(hosted, symbol, *(const float *)value);
    } else if (size == sizeof(double) && type == g_quark_from_string(LV2_ATOM__Double)) {
        set_control(hosted, symbol, (float)*(const double *)value);
    } else if (size == sizeof(int32_t)) {
        set_control(hosted, symbol, (float)*(const int32_t *)value);
    }
}

static void restore(Hosted *hosted, const LilvNode *subject) {
    LilvState *state =
        lilv_state_new_from_world(hosted->world.lilv, &hosted->services.map, subject);
    if (state) {
        lilv_state_restore(state, hosted->instance, on_port_value, hosted, 0,
                           hosted->services.features);
    }
    lilv_state_free(state);
}

static bool apply_setting(Hosted *hosted, char *value, Fault *fault) {
    const char *key = strsep(&value, "=");
    if (value && strcmp(key, HOST_PRESET) == 0) {
        LilvNode *preset = world_find_preset(&hosted->world, hosted->plugin, value, NULL);
        const bool found = preset != NULL;
        if (found) {
            restore(hosted, preset);
        }
        lilv_node_free(preset);
        return found || FAIL(fault, "it has no preset '%s'", value);
    }
    char *end = value;
    const float number = value ? strtof(value, &end) : NAN;
    return (end != value && !*end && isfinite(number) && set_control(hosted, key, number)) ||
           FAIL(fault, "it has no control '%s' that takes '%s'", key, value ? value : "");
}

// A sampler asks for its sounds on its first run, and drops notes until they have come.
static void pre_roll(Hosted *hosted, uint32_t rate_hz) {
    enum { FRAMES = 64, QUIET_RUNS = 4, MOST_RUNS = 1000 };
    float left[FRAMES] = {0};
    float right[FRAMES] = {0};
    for (int run = 0, quiet = 0; run < MOST_RUNS && quiet < QUIET_RUNS; run++) {
        hosted_run(&hosted->instrument, &(InstrumentBlock){NULL, 0, FRAMES, left, right});
        quiet = hosted->worked ? 0 : quiet + 1;
    }
    if (lilv_plugin_has_latency(hosted->plugin)) {
        const uint32_t port = lilv_plugin_get_latency_port_index(hosted->plugin);
        hosted->instrument.latency_frames =
            port < hosted->port_count
                ? (uint32_t)fminf(fmaxf(hosted->ports[port].value, 0), (float)rate_hz)
                : 0;
    }
}

static bool start(Hosted *hosted, const char *uri, char *settings, uint32_t rate_hz, Fault *fault) {
    Services *services = &hosted->services;
    if (!world_init(&hosted->world, fault) || !find_plugin(hosted, uri, fault)) {
        return false;
    }
    hosted->instance = lilv_plugin_instantiate(hosted->plugin, rate_hz, services->features);
    if (!hosted->instance) {
        return FAIL(fault, "it would not start%s%.*s", *services->last_words ? ": " : "",
                    (int)strcspn(services->last_words, "\n"), services->last_words);
    }
    services->listens = false;
    services->handle = lilv_instance_get_handle(hosted->instance);
    services->worker = lilv_instance_get_extension_data(hosted->instance, LV2_WORKER__interface);
    hosted->sequence_urid = g_quark_from_string(LV2_ATOM__Sequence);
    hosted->chunk_urid = g_quark_from_string(LV2_ATOM__Chunk);
    hosted->midi_urid = g_quark_from_string(LV2_MIDI__MidiEvent);
    hosted->release_frames = 2LL * rate_hz;
    bool ok = prepare_ports(hosted, fault);
    if (ok) {
        restore(hosted, lilv_plugin_get_uri(hosted->plugin));
    }
    while (ok && settings) {
        ok = apply_setting(hosted, strsep(&settings, "|"), fault);
    }
    if (ok) {
        lilv_instance_activate(hosted->instance);
        hosted->active = true;
        pre_roll(hosted, rate_hz);
    }
    return ok;
}

Instrument *host_instrument_new(const char *choice, uint32_t rate_hz, bool live, Fault *fault) {
    Hosted *hosted = calloc(1, sizeof *hosted);
    if (!hosted) {
        return FAIL_MEMORY_NULL(fault);
    }
    char copy[TEXT_SIZE];
    snprintf(copy, sizeof copy, "%s", choice);
    char *settings = copy;
    const char *uri = strsep(&settings, "|");
    hosted->instrument = (Instrument){.run = hosted_run, .free = free_hosted};
    services_init(&hosted->services, rate_hz);
    const int saved = hush();
    const bool ok = start(hosted, uri, settings, rate_hz, fault) &&
                    (!live || services_start_thread(&hosted->services) ||
                     FAIL(fault, "its worker would not start"));
    unhush(saved);
    if (!ok) {
        const Fault cause = *fault;
        free_hosted(&hosted->instrument);
        return FAIL_NULL(fault,
                         "cannot use the instrument %s: %s; `tempolock plugins` lists what there "
                         "is, and --sound builtin always works",
                         uri, cause.message);
    }
    return &hosted->instrument;
}
