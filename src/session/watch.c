#include "src/session/watch.h"

#include "src/session/round.h"

#define SETTLE_MS 20.0  // on top of the filters' own windows
#define MEMORY_MS 500.0 // more than any filter looks back

static double ms_of_frame(const Watch *watch, int64_t frame) {
    return 1000.0 * (double)frame / watch->rig->driver->rate_hz;
}

static void on_message(void *context, uint8_t input, int64_t frame, MidiMessage message) {
    Watch *watch = context;
    watch->out_of_memory |=
        !take_add(&watch->take, (TakeMessage){ms_of_frame(watch, frame), message, input});
}

bool watch_open(Watch *watch, const Setup *setup, void (*notice)(void *, const char *),
                Fault *fault) {
    *watch = (Watch){.passed_ms = -1e300};
    if (!ARRAY_RESERVE(&watch->take.sources, MAX_SOURCES)) {
        return FAIL_MEMORY(fault);
    }
    watch->take.sources.count = MAX_SOURCES;
    watch->rig = rig_new(setup, (Listener){notice, on_message, watch}, fault);
    return watch->rig != NULL;
}

void watch_close(Watch *watch) {
    rig_free(watch->rig);
    take_cleanup(&watch->take);
}

bool watch_poll(Watch *watch, Hits *hits, Fault *fault) {
    Take *take = &watch->take;
    double until_ms = ms_of_frame(watch, core_frame(watch->rig->driver->core) -
                                             rig_longest_latency_frames(watch->rig)) -
                      SETTLE_MS;
    if (!round_poll(watch->rig, NULL, fault)) {
        return false;
    }
    double wait_ms = 0;
    for (size_t i = 0; i < MAX_SOURCES; i++) {
        const Source *source = &watch->rig->inputs.items[i].source;
        take->sources.items[i] = *source;
        wait_ms = source->kit.filters.choke_ms > wait_ms ? source->kit.filters.choke_ms : wait_ms;
        wait_ms =
            source->kit.filters.crosstalk_ms > wait_ms ? source->kit.filters.crosstalk_ms : wait_ms;
    }
    until_ms = until_ms - wait_ms > watch->passed_ms ? until_ms - wait_ms : watch->passed_ms;

    hits->count = 0;
    if (watch->out_of_memory || !take_find_hits(take, hits)) {
        return FAIL_MEMORY(fault);
    }
    hits->count = ARRAY_COUNT_BELOW(hits, Hit, ms, until_ms);
    ARRAY_DROP_FIRST(hits, ARRAY_COUNT_BELOW(hits, Hit, ms, watch->passed_ms));
    ARRAY_DROP_FIRST(&take->messages,
                     ARRAY_COUNT_BELOW(&take->messages, TakeMessage, ms, until_ms - MEMORY_MS));
    watch->passed_ms = until_ms;
    return true;
}
