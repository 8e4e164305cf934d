// Tells the server how long each way through us takes. Without this it would take every input of
// ours to feed every output.
#include "src/jack/driver.h"

static const jack_latency_range_t UNSET = {UINT32_MAX, 0};

static void widen(jack_latency_range_t *range, jack_port_t *port, jack_latency_callback_mode_t mode,
                  uint32_t added_frames) {
    jack_latency_range_t own = {0, 0};
    if (port && jack_port_connected(port)) {
        jack_port_get_latency_range(port, mode, &own);
        range->min = own.min + added_frames < range->min ? own.min + added_frames : range->min;
        range->max = own.max + added_frames > range->max ? own.max + added_frames : range->max;
    }
}

static void publish(jack_port_t *port, jack_latency_callback_mode_t mode,
                    jack_latency_range_t range) {
    range.min = range.min > range.max ? 0 : range.min;
    jack_latency_range_t before = range;
    if (port) {
        jack_port_get_latency_range(port, mode, &before);
    }
    // Only news, since PipeWire answers each with another callback.
    if (before.min != range.min || before.max != range.max) {
        jack_port_set_latency_range(port, mode, &range);
    }
}

static void publish_capture(Driver *driver) {
    jack_latency_range_t notes = UNSET;
    jack_latency_range_t kit = UNSET;
    for (size_t i = 0; i < MAX_SOURCES; i++) {
        widen(&notes, driver->inputs[i].port, JackCaptureLatency, 0);
        widen(&kit, driver->inputs[i].port, JackCaptureLatency, driver->instrument_latency_frames);
    }
    publish(driver->midi_out, JackCaptureLatency, notes);
    for (int side = 0; side < 2; side++) {
        jack_latency_range_t mix = kit;
        widen(&mix, driver->backing[side], JackCaptureLatency, 0);
        publish(driver->outputs[BUS_LEFT + side], JackCaptureLatency, mix);
        publish(driver->outputs[BUS_KIT_LEFT + side], JackCaptureLatency, kit);
    }
}

static void publish_playback(Driver *driver) {
    jack_latency_range_t notes = UNSET;
    widen(&notes, driver->midi_out, JackPlaybackLatency, 0);
    for (int side = 0; side < 2; side++) {
        jack_latency_range_t mix = UNSET;
        widen(&mix, driver->outputs[BUS_LEFT + side], JackPlaybackLatency, 0);
        publish(driver->backing[side], JackPlaybackLatency, mix);
        widen(&notes, driver->outputs[BUS_LEFT + side], JackPlaybackLatency,
              driver->instrument_latency_frames);
        widen(&notes, driver->outputs[BUS_KIT_LEFT + side], JackPlaybackLatency,
              driver->instrument_latency_frames);
    }
    for (size_t i = 0; i < MAX_SOURCES; i++) {
        publish(driver->inputs[i].port, JackPlaybackLatency, notes);
    }
}

// PipeWire 0.3.65 holds a lock over this callback, and setting a latency has it run any other that
// is waiting, which takes that lock again. The client is then silent for good.
void driver_on_latency(jack_latency_callback_mode_t mode, void *data) {
    Driver *driver = data;
    if (!driver->on_pipewire) {
        (mode == JackCaptureLatency ? publish_capture : publish_playback)(driver);
    }
    driver->graph_changed = true;
}

void driver_publish_latency(Driver *driver) {
    if (driver->on_pipewire) {
        publish_capture(driver);
        publish_playback(driver);
    }
}
