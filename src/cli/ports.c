#include "src/cli/commands.h"
#include "src/cli/console.h"
#include "src/formats/json.h"
#include "src/formats/kit_file.h"
#include "src/jack/rig.h"
#include "src/report/wording.h"

#include <string.h>

static const char *const REASONS[USE_COUNT] = {"", "not hardware", "Midi Through",
                                               "reached another way"};

typedef struct {
    Phrase server;
    uint32_t rate_hz, period_frames;
    Routes routes;
    PortInfos sinks, defaults;
    Fault no_alsa; // has an empty message where there is a sequencer
} Survey;

static bool is_default(const Survey *survey, const PortInfo *sink) {
    for (size_t i = 0; i < survey->defaults.count; i++) {
        if (strcmp(survey->defaults.items[i].name, sink->name) == 0) {
            return true;
        }
    }
    return false;
}

static bool print_json(const Survey *survey, Fault *fault) {
    json_t *sources = json_array();
    json_t *outputs = json_array();
    bool ok = true;
    for (size_t i = 0; ok && i < survey->routes.count; i++) {
        const Route *route = &survey->routes.items[i];
        Kit kit;
        bool makes_sound = false;
        ok = kit_for_device(route->device, &kit, &makes_sound, &(Fault){0}, fault);
        json_array_append_new(
            sources,
            json_pack("{so ss so so sb so}", "name", json_name(route->port), "route",
                      route->kind == ROUTE_JACK ? "jack" : "rtmidi", "device",
                      json_name(route->device), "kit", json_name(ok ? kit.name : ""), "default",
                      route->use == USE_YES, "reason", json_name(REASONS[route->use])));
    }
    for (size_t i = 0; i < survey->sinks.count; i++) {
        const PortInfo *sink = &survey->sinks.items[i];
        json_array_append_new(outputs, json_pack("{so sb}", "name", json_name(sink->name),
                                                 "default", is_default(survey, sink)));
    }
    json_t *document =
        json_pack("{ss si si sb so so}", "server", survey->server.text, "sample_rate",
                  survey->rate_hz, "period_frames", survey->period_frames, "alsa_sequencer",
                  !*survey->no_alsa.message, "midi_sources", sources, "outputs", outputs);
    if (!ok) {
        json_decref(document);
    }
    return ok && json_finish(document, stdout, fault);
}

static bool print_plain(const Survey *survey, Fault *fault) {
    printf(
        "%s, %u Hz, %u frames a period. A * marks what is connected by default.\n\nMIDI sources:\n",
        survey->server.text, survey->rate_hz, survey->period_frames);
    for (size_t i = 0; i < survey->routes.count; i++) {
        const Route *route = &survey->routes.items[i];
        Kit kit;
        bool makes_sound = false;
        if (!kit_for_device(route->device, &kit, &makes_sound, &(Fault){0}, fault)) {
            return false;
        }
        const bool used = route->use == USE_YES;
        console_print("  %c %s '%s'  (%s%s)", used ? '*' : ' ',
                      route->kind == ROUTE_JACK ? "--midi-in" : "--rtmidi", route->port,
                      used ? kit.name : REASONS[route->use], used ? " map" : "");
    }
    if (survey->routes.count == 0) {
        puts("    none");
    }
    if (*survey->no_alsa.message) {
        printf("    RtMidi adds none: %s\n", survey->no_alsa.message);
    }
    puts(survey->sinks.count ? "\nOutputs:" : "\nOutputs:\n    none");
    for (size_t i = 0; i < survey->sinks.count; i++) {
        const PortInfo *sink = &survey->sinks.items[i];
        console_print("  %c --out '%s'", is_default(survey, sink) ? '*' : ' ', sink->name);
    }
    return true;
}

static bool run(const Options *options, Fault *fault) {
    Server started = {0};
    console_catch_signals();
    jack_client_t *client = server_find("tempolock-ports", options->argv, &started, fault);
    bool ok = client != NULL;
    Survey survey = {0};
    if (client) {
        RtInput *alsa = rt_input_new(BACK_END_ALSA, &survey.no_alsa);
        survey.server = phrase("%s", server_is_pipewire() ? "PipeWire" : "JACK");
        survey.rate_hz = jack_get_sample_rate(client);
        survey.period_frames = jack_get_buffer_size(client);
        ok = routes_scan(client, alsa, &survey.routes, fault) &&
             graph_list(client, PORT_AUDIO_SINK, &survey.sinks, fault) &&
             rig_default_ports(client, PORT_AUDIO_SINK, &survey.defaults, fault);
        rt_input_free(alsa);
        jack_client_close(client);
    }
    server_stop(&started);
    ok = ok &&
         (option(options, FLAG_JSON) ? print_json(&survey, fault) : print_plain(&survey, fault));
    ARRAY_CLEANUP(&survey.routes);
    ARRAY_CLEANUP(&survey.sinks);
    ARRAY_CLEANUP(&survey.defaults);
    return ok;
}

const CommandSpec PORTS_COMMAND = {
    .name = "ports",
    .arguments = "",
    .summary = "List MIDI sources and outputs, and which are used by default",
    .examples = {"ports"},
    .run = run,
};
