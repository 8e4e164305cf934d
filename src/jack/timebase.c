#include "src/jack/timebase.h"

#include "engine/base/maths.h"

#include <jack/transport.h>

#define TICKS_PER_BEAT 1920.0

static bool has_beats(const jack_position_t *position) {
    return position->valid & JackPositionBBT && position->beats_per_minute >= MIN_BPM &&
           position->beats_per_minute <= MAX_BPM && position->beats_per_bar >= 1 &&
           position->beats_per_bar <= MAX_BEATS_PER_BAR && position->ticks_per_beat >= 1;
}

bool transport_query(const Driver *driver, double *bpm, Metre *metre) {
    jack_position_t position;
    jack_transport_query(driver->client, &position);
    if (has_beats(&position)) {
        *bpm = position.beats_per_minute;
        *metre = (Metre){(int32_t)position.beats_per_bar,
                         1 << (int)clamp(round(log2(fmax(position.beat_type, 1))), 0, 5)};
    }
    return has_beats(&position);
}

void transport_follow(Driver *driver, double bpm, int32_t bar_beats) {
    driver->own_bpm = bpm;
    driver->own_bar_beats = bar_beats;
    driver->transport_mode = TRANSPORT_FOLLOW;
}

Transport transport_read(const Driver *driver) {
    Transport transport = {.mode = driver->transport_mode};
    if (transport.mode == TRANSPORT_OFF) {
        return transport;
    }
    jack_position_t position;
    const jack_transport_state_t state = jack_transport_query(driver->client, &position);
    const bool beats = has_beats(&position);
    transport.rolling = state == JackTransportRolling || state == JackTransportLooping;
    transport.bpm = beats ? position.beats_per_minute : driver->own_bpm;
    transport.bar_beats = beats ? (int32_t)position.beats_per_bar : driver->own_bar_beats;
    const double beats_per_frame = transport.bpm / 60 / driver->rate_hz;
    transport.bar_beat = fmod(position.frame * beats_per_frame, fmax(transport.bar_beats, 1));
    transport.precision_beats = beats_per_frame;
    if (beats) {
        // A tick is a dozen frames. Where the song has had one tempo from its start, the frame
        // agrees with the ticks, and is the more exact.
        const double told =
            position.beat - 1 + position.tick / position.ticks_per_beat +
            ((position.valid & JackBBTFrameOffset) ? position.bbt_offset * beats_per_frame : 0);
        if (fabs(remainder(told - transport.bar_beat, transport.bar_beats)) >
            1.5 / position.ticks_per_beat) {
            transport.bar_beat = told;
            transport.precision_beats += 1.5 / position.ticks_per_beat;
        }
    }
    return transport;
}

// Runs in the audio thread after each cycle, and describes the next.
static void on_timebase(jack_transport_state_t state, jack_nframes_t frames, jack_position_t *out,
                        int moved, void *data) {
    (void)state;
    (void)frames;
    (void)moved;
    const Driver *driver = data;
    Position now = driver->opening;
    if (!core_position(driver->core, out->frame, &now)) {
        now.beat += out->frame * now.bpm / 60 / driver->rate_hz;
    }
    const Metre metre = now.section.metre;
    const double beats = now.beat - now.section.downbeat + 1e-9;
    const int64_t whole = (int64_t)floor(beats);
    out->valid = JackPositionBBT;
    out->bar = now.section.bar + (int32_t)floor(beats / metre.beats);
    out->beat = wrap(whole, metre.beats) + 1;
    out->tick = (int32_t)((beats - (double)whole) * TICKS_PER_BEAT);
    out->bar_start_tick = (out->bar - 1) * metre.beats * TICKS_PER_BEAT;
    out->beats_per_bar = (float)metre.beats;
    out->beat_type = (float)metre.unit;
    out->ticks_per_beat = TICKS_PER_BEAT;
    out->beats_per_minute = now.bpm;
}

bool transport_lead(Driver *driver, Position opening, Fault *fault) {
    jack_release_timebase(driver->client);
    jack_transport_stop(driver->client);
    if (!driver_settle(driver, fault)) {
        return false;
    }
    driver->opening = opening;
    driver->transport_mode = TRANSPORT_LEAD;
    if (jack_set_timebase_callback(driver->client, 0, on_timebase, driver) != 0 ||
        jack_transport_locate(driver->client, 0) != 0) {
        return FAIL(fault,
                    "the server would not let us lead the transport; try --transport follow");
    }
    return driver_settle(driver, fault);
}

void transport_roll(const Driver *driver, bool rolling) {
    if (driver->transport_mode == TRANSPORT_LEAD && !driver->server_gone) {
        (rolling ? jack_transport_start : jack_transport_stop)(driver->client);
    }
}
