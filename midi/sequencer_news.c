#include "midi/sequencer_news.h"

#include "midi/hush.h"

#include <alsa/asoundlib.h>

struct SequencerWatch {
    snd_seq_t *sequencer;
};

static bool subscribe(SequencerWatch *watch) {
    if (snd_seq_open(&watch->sequencer, "hw", SND_SEQ_OPEN_INPUT, SND_SEQ_NONBLOCK) < 0) {
        return false;
    }
    snd_seq_set_client_name(watch->sequencer, "tempolock-watch");
    const int port = snd_seq_create_simple_port(watch->sequencer, "announcements",
                                                SND_SEQ_PORT_CAP_WRITE | SND_SEQ_PORT_CAP_NO_EXPORT,
                                                SND_SEQ_PORT_TYPE_APPLICATION);
    return port >= 0 && snd_seq_connect_from(watch->sequencer, port, SND_SEQ_CLIENT_SYSTEM,
                                             SND_SEQ_PORT_SYSTEM_ANNOUNCE) >= 0;
}

SequencerWatch *sequencer_watch_new(void) {
    SequencerWatch *watch = calloc(1, sizeof *watch);
    const int saved = hush();
    const bool ok = watch && subscribe(watch);
    unhush(saved);
    if (!ok) {
        sequencer_watch_free(watch);
        return NULL;
    }
    return watch;
}

void sequencer_watch_free(SequencerWatch *watch) {
    if (watch && watch->sequencer) {
        snd_seq_close(watch->sequencer);
    }
    free(watch);
}

void sequencer_watch_read(SequencerWatch *watch, SequencerNews *news) {
    for (snd_seq_event_t *event; watch && snd_seq_event_input(watch->sequencer, &event) >= 0;) {
        const bool left = event->type == SND_SEQ_EVENT_PORT_EXIT;
        const bool arrived = event->type == SND_SEQ_EVENT_PORT_START;
        if (left) {
            news->left[event->data.addr.client] = true;
        }
        news->arrived = news->arrived || (arrived && event->data.addr.client < FIRST_ALSA_PROGRAM);
        news->any = news->any || left || arrived;
    }
}
