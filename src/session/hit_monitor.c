#include "src/session/hit_monitor.h"

#include "src/session/round.h"

#define SETTLE_MS 20.0  // on top of the filters' own windows
#define MEMORY_MS 500.0 // more than any filter looks back

static double ms_of_frame(const HitMonitor *monitor, int64_t frame) {
    return 1000.0 * (double)frame / monitor->rig->driver->rate_hz;
}

static void on_message(void *context, uint8_t input, int64_t frame, MidiMessage message) {
    HitMonitor *monitor = context;
    monitor->out_of_memory |=
        !take_add(&monitor->take, (TakeMessage){ms_of_frame(monitor, frame), message, input});
}

bool hit_monitor_open(HitMonitor *monitor, const Setup *setup, void (*notice)(void *, const char *),
                      Fault *fault) {
    *monitor = (HitMonitor){.passed_ms = -1e300};
    if (!ARRAY_RESERVE(&monitor->take.sources, MAX_SOURCES)) {
        return FAIL_MEMORY(fault);
    }
    monitor->take.sources.count = MAX_SOURCES;
    monitor->rig = rig_new(setup, (Listener){notice, on_message, monitor}, fault);
    return monitor->rig != NULL;
}

void hit_monitor_close(HitMonitor *monitor) {
    rig_free(monitor->rig);
    take_cleanup(&monitor->take);
}

bool hit_monitor_poll(HitMonitor *monitor, Hits *hits, Fault *fault) {
    Take *take = &monitor->take;
    double until_ms = ms_of_frame(monitor, core_frame(monitor->rig->driver->core) -
                                               rig_longest_latency_frames(monitor->rig)) -
                      SETTLE_MS;
    if (!round_poll(monitor->rig, NULL, fault)) {
        return false;
    }
    double wait_ms = 0;
    for (size_t i = 0; i < MAX_SOURCES; i++) {
        const Source *source = &monitor->rig->inputs.items[i].source;
        take->sources.items[i] = *source;
        wait_ms = source->kit.filters.choke_ms > wait_ms ? source->kit.filters.choke_ms : wait_ms;
        wait_ms =
            source->kit.filters.crosstalk_ms > wait_ms ? source->kit.filters.crosstalk_ms : wait_ms;
    }
    until_ms = until_ms - wait_ms > monitor->passed_ms ? until_ms - wait_ms : monitor->passed_ms;

    hits->count = 0;
    if (monitor->out_of_memory || !take_find_hits(take, hits)) {
        return FAIL_MEMORY(fault);
    }
    hits->count = ARRAY_COUNT_BELOW(hits, Hit, ms, until_ms);
    ARRAY_DROP_FIRST(hits, ARRAY_COUNT_BELOW(hits, Hit, ms, monitor->passed_ms));
    ARRAY_DROP_FIRST(&take->messages,
                     ARRAY_COUNT_BELOW(&take->messages, TakeMessage, ms, until_ms - MEMORY_MS));
    monitor->passed_ms = until_ms;
    return true;
}
