// The process callback. It only translates; it never allocates, locks, prints or waits.
#include "src/jack/timebase.h"

#include <jack/midiport.h>
#include <string.h>

static CycleTimes read_times(jack_client_t *client, jack_nframes_t frames) {
    jack_nframes_t start_frame = 0;
    jack_time_t start_us = 0;
    jack_time_t end_us = 0;
    float period_us = 0;
    if (jack_get_cycle_times(client, &start_frame, &start_us, &end_us, &period_us) != 0) {
        start_frame = jack_last_frame_time(client);
        start_us = end_us = jack_get_time();
    }
    return (CycleTimes){start_frame, frames, start_us, end_us, jack_get_time()};
}

// What came from outside JACK is already late, so it sounds at once, but is stamped as it arrived.
static void read_inlets(Driver *driver, Cycle *cycle) {
    for (uint8_t i = 0; i < (uint8_t)MAX_SOURCES; i++) {
        DriverInput *input = &driver->inputs[i];
        Arrival arrival;
        while (cycle->message_count < MAX_CYCLE_MESSAGES / 2 &&
               queue_pop(&input->inlet, &arrival)) {
            driver->messages[cycle->message_count++] = (CycleMessage){
                0, frame_clock_offset(&driver->clock, arrival.time_us), i, arrival.message};
        }
        cycle->lost_messages += input->lost ? atomic_exchange(&input->lost, 0) : 0;
        cycle->latency_frames[i] = input->latency_frames;
    }
}

// Merges a port's messages in by time, from the back. Those already there come first on a tie.
static void read_port(Driver *driver, Cycle *cycle, uint8_t input, void *buffer) {
    CycleMessage *fresh = driver->port_messages;
    const uint32_t events = jack_midi_get_event_count(buffer);
    uint32_t count = 0;
    cycle->lost_messages += jack_midi_get_lost_event_count(buffer);
    for (uint32_t i = 0; i < events; i++) {
        jack_midi_event_t event;
        MidiMessage message;
        if (jack_midi_event_get(&event, buffer, i) != 0 ||
            !midi_parse(event.buffer, event.size, &message)) {
            continue;
        }
        const uint32_t offset = event.time < cycle->frames ? event.time : cycle->frames - 1;
        if (cycle->message_count + count < MAX_CYCLE_MESSAGES) {
            fresh[count++] = (CycleMessage){offset, (int32_t)event.time, input, message};
        } else {
            cycle->lost_messages++;
        }
    }
    uint32_t old = cycle->message_count;
    cycle->message_count += count;
    for (CycleMessage *place = driver->messages + cycle->message_count; count;) {
        const bool takes_old = old && driver->messages[old - 1].offset > fresh[count - 1].offset;
        *--place = takes_old ? driver->messages[--old] : fresh[--count];
    }
}

// One port is finished before the next is asked for: PipeWire 1.0.0 to 1.0.3 has one buffer for
// all.
static void read_ports(Driver *driver, Cycle *cycle) {
    for (uint8_t i = 0; i < (uint8_t)MAX_SOURCES; i++) {
        jack_port_t *port = driver->inputs[i].port;
        void *buffer = port ? jack_port_get_buffer(port, cycle->frames) : NULL;
        if (buffer) {
            read_port(driver, cycle, i, buffer);
        }
    }
}

static void write_midi(const Driver *driver, jack_nframes_t frames, bool is_idle) {
    const MidiOut *out = core_midi_out(driver->core);
    void *buffer = jack_port_get_buffer(driver->midi_out, frames);
    if (!buffer) {
        return;
    }
    jack_midi_clear_buffer(buffer);
    // A write that does not fit would have the library print.
    for (uint32_t i = 0;
         !is_idle && i < out->count && jack_midi_max_event_size(buffer) > sizeof(MidiMessage);
         i++) {
        const MidiMessage message = out->items[i].message;
        jack_midi_event_write(buffer, out->items[i].offset,
                              (const uint8_t[]){message.status, message.key, message.value},
                              midi_size(message));
    }
}

// An output that has become idle is cleared once, since it keeps its last buffer.
static void find_outputs(const Driver *driver, uint32_t idle, Cycle *cycle) {
    for (int bus = 0; bus < BUS_COUNT; bus++) {
        float *buffer = (idle & driver->cleared_ports) >> bus & 1
                            ? NULL
                            : jack_port_get_buffer(driver->outputs[bus], cycle->frames);
        if (buffer && idle >> bus & 1) {
            memset(buffer, 0, cycle->frames * sizeof *buffer);
        } else {
            cycle->out[bus] = buffer;
        }
    }
}

int driver_process(jack_nframes_t frames, void *data) {
    Driver *driver = data;
    const Stall stall = frame_clock_advance(&driver->clock, read_times(driver->client, frames));
    const uint32_t idle = driver->idle_as_of == driver->connections ? driver->idle_ports : 0;
    const bool has_backing = driver->has_backing;
    const bool has_input = core_captures_audio(driver->core);
    Cycle cycle = {
        .start_frame = driver->clock.start_frame,
        .frames = frames,
        .stall = stall,
        .freewheel = driver->freewheel,
        .transport = transport_read(driver, frames),
        .backing_left = has_backing ? jack_port_get_buffer(driver->backing[0], frames) : NULL,
        .backing_right = has_backing ? jack_port_get_buffer(driver->backing[1], frames) : NULL,
        .messages = driver->messages,
        .in_left = has_input ? jack_port_get_buffer(driver->audio_in[0], frames) : NULL,
        .in_right = has_input ? jack_port_get_buffer(driver->audio_in[1], frames) : NULL,
    };
    read_inlets(driver, &cycle);
    read_ports(driver, &cycle);
    find_outputs(driver, idle, &cycle);
    core_process(driver->core, &cycle);
    if (!(idle & driver->cleared_ports & MIDI_OUT_BIT)) {
        write_midi(driver, frames, idle & MIDI_OUT_BIT);
    }
    driver->cleared_ports = idle;
    driver->cycles++;
    return 0;
}
