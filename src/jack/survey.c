#include "src/jack/survey.h"

bool survey_init(Survey *survey, ServerWish wish, Fault *fault) {
    Server started = {0};
    *survey = (Survey){.server = server_is_pipewire() ? "PipeWire" : "JACK"};
    wish.client_name = "tempolock-ports";
    jack_client_t *client = server_find(&wish, &started, fault);
    bool ok = client != NULL;
    if (client) {
        RtInput *alsa = rt_input_new(BACK_END_ALSA, &survey->no_alsa);
        survey->rate_hz = jack_get_sample_rate(client);
        survey->period_frames = jack_get_buffer_size(client);
        ok = routes_scan(client, alsa, &survey->routes, fault) &&
             graph_list(client, PORT_AUDIO_SINK, &survey->sinks, fault) &&
             graph_default_ports(client, PORT_AUDIO_SINK, &survey->defaults, fault);
        rt_input_free(alsa);
        jack_client_close(client);
    }
    server_stop(&started);
    return ok;
}

void survey_cleanup(Survey *survey) {
    ARRAY_CLEANUP(&survey->routes);
    ARRAY_CLEANUP(&survey->sinks);
    ARRAY_CLEANUP(&survey->defaults);
}
