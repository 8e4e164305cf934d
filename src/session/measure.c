#include "src/session/measure.h"

#include "engine/base/maths.h"
#include "src/session/round.h"

#define LOOP_BPM 100.0 // so a round trip of up to 600 ms can be told
#define QUIETEST 0.003F
#define STROKE_REACH_S 0.15 // either side of its note
#define STROKE_APART_S 0.4
#define TAPS_AGREE_MS 60.0
#define LONGEST_S 120

enum { LOOP_CLICKS = 8 };

// The left input, from `first_frame` of the core's clock on.
typedef struct {
    ARRAY(float) samples;
    int64_t first_frame;
} Tape;

static bool wind(Tape *tape, Rig *rig, Fault *fault) {
    for (AudioChunk chunk; core_receive_audio(rig->driver->core, &chunk);) {
        tape->first_frame = tape->samples.count ? tape->first_frame : chunk.frame;
        const size_t start = (size_t)(chunk.frame - tape->first_frame);
        if (start > (size_t)LONGEST_S * rig->driver->rate_hz) {
            return FAIL(fault, "nothing was measured in %d seconds", LONGEST_S);
        }
        if (!ARRAY_RESERVE(&tape->samples, start + chunk.frames)) {
            return FAIL_MEMORY(fault);
        }
        while (tape->samples.count < start) {
            tape->samples.items[tape->samples.count++] = 0;
        }
        memcpy(tape->samples.items + start, chunk.left, chunk.frames * sizeof(float));
        tape->samples.count = start + chunk.frames;
    }
    return true;
}

// The frame at which a sound first reaches `share` of its peak, counted from `from`. NaN if the
// stretch is silent, or was already sounding.
static double onset_in(const Tape *tape, int64_t from, int64_t frames, float share) {
    const int64_t start = from - tape->first_frame;
    if (!tape->samples.items || start < 0 || start + frames > (int64_t)tape->samples.count) {
        return NAN;
    }
    const float *samples = tape->samples.items + start;
    float peak = 0;
    for (int64_t i = 0; i < frames; i++) {
        peak = fmaxf(peak, fabsf(samples[i]));
    }
    int64_t onset = 0;
    while (onset < frames && fabsf(samples[onset]) < share * peak) {
        onset++;
    }
    return peak < QUIETEST || onset == 0 ? NAN : (double)onset;
}

// The median, if at least three quarters of the readings lie within `tolerance` of it; else NaN.
static double agreed(double *readings, size_t count, double tolerance) {
    size_t valid = 0;
    for (size_t i = 0; i < count; i++) {
        readings[valid] = readings[i];
        valid += isnan(readings[i]) ? 0U : 1U;
    }
    const double middle = median(readings, valid);
    size_t near = 0;
    for (size_t i = 0; i < valid; i++) {
        near += fabs(readings[i] - middle) <= tolerance;
    }
    return 4 * near >= 3 * count ? middle : NAN;
}

static bool keep_going(Waiter wait, Fault *fault) {
    return wait() || FAIL(fault, "interrupted, so nothing was stored");
}

bool measure_loop(Rig *rig, Waiter wait, double *round_trip_ms, Fault *fault) {
    // The count-in's click only lets the tape start rolling.
    Drill drill = drill_plain(LOOP_BPM, LOOP_CLICKS / 4, 0);
    drill.count_in_beats = 1;
    const double rate_hz = rig->driver->rate_hz;
    Tape tape = {0};
    Round *round = round_new(rig, &drill, &(RoundSetup){.origin = ORIGIN_DEMO}, fault);
    core_capture_audio(rig->driver->core, true);
    bool ok = round != NULL;
    while (ok && !round->over) {
        ok = keep_going(wait, fault) && round_poll(rig, round, fault) && wind(&tape, rig, fault);
    }
    if (ok) {
        double delays[LOOP_CLICKS];
        const double beat_frames = 60 * rate_hz / LOOP_BPM;
        for (int click = 0; click < LOOP_CLICKS; click++) {
            // A converter rings a little before a sharp edge, so the threshold is well up.
            delays[click] =
                onset_in(&tape, round->builder.zero_frame + nearest(click * beat_frames) - 1,
                         (int64_t)(0.9 * beat_frames), 0.3F) -
                1;
        }
        *round_trip_ms = 1000 * agreed(delays, LOOP_CLICKS, rate_hz / 10000) / rate_hz;
        ok = !isnan(*round_trip_ms) || FAIL(fault,
                                            "the clicks did not come back cleanly on %s; check the "
                                            "cable and the levels, or name the input with --in",
                                            rig->audio_in.port);
    }
    core_capture_audio(rig->driver->core, false);
    round_free(round);
    ARRAY_CLEANUP(&tape.samples);
    return ok;
}

typedef struct {
    const Rig *rig;
    Listener outer;
    int64_t arrivals[MODULE_STROKES];
    size_t count;
    int64_t latest_frame;
    uint8_t input;
} Notes;

static void on_notice(void *context, const char *text) {
    listener_notice(&((const Notes *)context)->outer, "%s", text);
}

static void on_message(void *context, uint8_t input, int64_t frame, MidiMessage message) {
    Notes *notes = context;
    const Driver *driver = notes->rig->driver;
    const int64_t arrival = frame + driver->inputs[input].latency_frames;
    if (!midi_is_hit(message) || (notes->count && input != notes->input)) {
        return;
    }
    if (notes->count < MODULE_STROKES &&
        (double)(arrival - notes->latest_frame) > STROKE_APART_S * driver->rate_hz) {
        notes->arrivals[notes->count++] = arrival;
        notes->input = input;
        listener_notice(&notes->outer, "  %zu of %d", notes->count, MODULE_STROKES);
    }
    notes->latest_frame = arrival;
}

bool measure_module(Rig *rig, Waiter wait, double *sound_after_note_ms, uint8_t *input,
                    Fault *fault) {
    const double rate_hz = rig->driver->rate_hz;
    const int64_t reach = (int64_t)(STROKE_REACH_S * rate_hz);
    Notes notes = {
        .rig = rig, .outer = rig->listener, .latest_frame = core_frame(rig->driver->core)};
    Tape tape = {0};
    rig->listener = (Listener){on_notice, on_message, &notes};
    core_capture_audio(rig->driver->core, true);
    bool ok = true;
    while (ok && (notes.count < MODULE_STROKES || tape.first_frame + (int64_t)tape.samples.count <
                                                      notes.arrivals[MODULE_STROKES - 1] + reach)) {
        ok = keep_going(wait, fault) && round_poll(rig, NULL, fault) && wind(&tape, rig, fault);
    }
    core_capture_audio(rig->driver->core, false);
    rig->listener = notes.outer;
    if (ok) {
        double delays[MODULE_STROKES];
        for (size_t i = 0; i < MODULE_STROKES; i++) {
            // A drum takes a moment to reach its peak, so the threshold is low.
            delays[i] = onset_in(&tape, notes.arrivals[i] - reach, 2 * reach, 0.1F) - (double)reach;
        }
        *input = notes.input;
        *sound_after_note_ms = 1000 * agreed(delays, MODULE_STROKES, 0.003 * rate_hz) / rate_hz;
        ok = !isnan(*sound_after_note_ms) ||
             FAIL(fault,
                  "the strokes were not heard cleanly on %s; check the cable, and play a short, "
                  "dry sound such as the cross-stick",
                  rig->audio_in.port);
    }
    ARRAY_CLEANUP(&tape.samples);
    return ok;
}

// The median, which a stray stroke or a slow start does not move.
static bool usual_offset(const GridScore *grid, double *offset_ms, size_t *agreeing) {
    Numbers offsets_ms = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < grid->breakdown.placings.count; i++) {
        ok = ARRAY_PUSH(&offsets_ms, grid->breakdown.placings.items[i].ms);
    }
    *offset_ms = median(offsets_ms.items, offsets_ms.count);
    for (size_t i = 0; i < offsets_ms.count; i++) {
        *agreeing += fabs(offsets_ms.items[i] - *offset_ms) < TAPS_AGREE_MS;
    }
    ARRAY_CLEANUP(&offsets_ms);
    return ok;
}

bool measure_taps(Rig *rig, Waiter wait, double *offset_ms, uint8_t *input, Fault *fault) {
    enum { BARS = 6 };
    Drill drill = drill_plain(LOOP_BPM, BARS, 0);
    drill.scoring = SCORING_GRID;
    drill.blocks[0].grid.subdivision = 1;
    Round *round = round_new(rig, &drill, &(RoundSetup){.origin = ORIGIN_DEMO}, fault);
    bool ok = round != NULL;
    while (ok && !round->over) {
        ok = keep_going(wait, fault) && round_poll(rig, round, fault);
    }
    if (ok) {
        const GridScore *grid = &round->result.assessment.grid;
        size_t agreeing = 0;
        ok = (usual_offset(grid, offset_ms, &agreeing) || FAIL_MEMORY(fault)) &&
             ((double)agreeing >= fmax(3 * BARS, 0.6 * grid->hits) ||
              FAIL(fault, "too few taps kept to the click; play once on every beat"));
    }
    for (uint8_t i = 0; ok && i < (uint8_t)MAX_SOURCES; i++) {
        *input = round->sources[i] == ARRAY_LAST(&round->result.hits)->source + 1 ? i : *input;
    }
    round_free(round);
    return ok;
}
