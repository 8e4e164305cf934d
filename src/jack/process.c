// The process callback. It only translates; it never allocates, locks, prints or waits.
#include "src/jack/timebase.h"

#include <jack/midiport.h>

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

static void add_message(Driver *driver, Cycle *cycle, CycleMessage message) {
    if (cycle->message_count < MAX_CYCLE_MESSAGES) {
        driver->messages[cycle->message_count++] = message;
    } else {
        cycle->lost_messages++;
    }
}

// What came from outside JACK is already late, so it sounds at once, but is stamped as it arrived.
static void read_inlets(Driver *driver, Cycle *cycle) {
    for (uint8_t i = 0; i < (uint8_t)MAX_SOURCES; i++) {
        DriverInput *input = &driver->inputs[i];
        Arrival arrival;
        while (cycle->message_count < MAX_CYCLE_MESSAGES / 2 &&
               queue_pop(&input->inlet, &arrival)) {
            add_message(driver, cycle,
                        (CycleMessage){0, frame_clock_offset(&driver->clock, arrival.time_us), i,
                                       arrival.message});
        }
        cycle->lost_messages += input->lost ? atomic_exchange(&input->lost, 0) : 0;
        cycle->latency_frames[i] = input->latency_frames;
    }
}

typedef struct {
    void *buffer;
    uint32_t next, count;
    uint8_t input;
    bool has_message;
    CycleMessage message;
} PortReader;

static void read_ahead(PortReader *reader, uint32_t frames) {
    reader->has_message = false;
    while (!reader->has_message && reader->next < reader->count) {
        jack_midi_event_t event;
        MidiMessage message;
        if (jack_midi_event_get(&event, reader->buffer, reader->next++) == 0 &&
            midi_parse(event.buffer, event.size, &message)) {
            const uint32_t offset = event.time < frames ? event.time : frames - 1;
            reader->message = (CycleMessage){offset, (int32_t)event.time, reader->input, message};
            reader->has_message = true;
        }
    }
}

// Merges the ports by time.
static void read_ports(Driver *driver, Cycle *cycle) {
    PortReader readers[MAX_SOURCES] = {0};
    size_t count = 0;
    for (uint8_t i = 0; i < (uint8_t)MAX_SOURCES; i++) {
        jack_port_t *port = driver->inputs[i].port;
        void *buffer = port ? jack_port_get_buffer(port, cycle->frames) : NULL;
        if (buffer) {
            cycle->lost_messages += jack_midi_get_lost_event_count(buffer);
            readers[count] = (PortReader){
                .buffer = buffer, .count = jack_midi_get_event_count(buffer), .input = i};
            read_ahead(&readers[count++], cycle->frames);
        }
    }
    for (;;) {
        PortReader *earliest = NULL;
        for (size_t i = 0; i < count; i++) {
            if (readers[i].has_message &&
                (!earliest || readers[i].message.offset < earliest->message.offset)) {
                earliest = &readers[i];
            }
        }
        if (!earliest) {
            return;
        }
        add_message(driver, cycle, earliest->message);
        read_ahead(earliest, cycle->frames);
    }
}

static void write_midi(const Driver *driver, jack_nframes_t frames) {
    const MidiOut *out = core_midi_out(driver->core);
    void *buffer = jack_port_get_buffer(driver->midi_out, frames);
    if (!buffer) {
        return;
    }
    jack_midi_clear_buffer(buffer);
    // A write that does not fit would have the library print.
    for (uint32_t i = 0; i < out->count && jack_midi_max_event_size(buffer) > sizeof(MidiMessage);
         i++) {
        const MidiMessage message = out->items[i].message;
        jack_midi_event_write(buffer, out->items[i].offset,
                              (const uint8_t[]){message.status, message.key, message.value},
                              midi_size(message));
    }
}

int driver_process(jack_nframes_t frames, void *data) {
    Driver *driver = data;
    const Stall stall = frame_clock_advance(&driver->clock, read_times(driver->client, frames));
    Cycle cycle = {
        .start_frame = driver->clock.start_frame,
        .frames = frames,
        .stall = stall,
        .freewheel = driver->freewheel,
        .transport = transport_read(driver),
        .backing_left =
            driver->has_backing ? jack_port_get_buffer(driver->backing[0], frames) : NULL,
        .backing_right = jack_port_get_buffer(driver->backing[1], frames),
        .messages = driver->messages,
        .in_left = jack_port_get_buffer(driver->audio_in[0], frames),
        .in_right = jack_port_get_buffer(driver->audio_in[1], frames),
    };
    read_inlets(driver, &cycle);
    read_ports(driver, &cycle);
    for (int bus = 0; bus < BUS_COUNT; bus++) {
        cycle.out[bus] = jack_port_get_buffer(driver->outputs[bus], frames);
    }
    core_process(driver->core, &cycle);
    write_midi(driver, frames);
    driver->cycles++;
    return 0;
}
