#include "src/session/measure.h"

#include "engine/base/maths.h"
#include "engine/exercise/drill.h"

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
} InputSound;

static bool listen(InputSound *sound, const Bench *bench, Fault *fault) {
    if (!bench->look(bench->context, fault)) {
        return false;
    }
    for (AudioChunk chunk; core_receive_audio(bench->core, &chunk);) {
        sound->first_frame = sound->samples.count ? sound->first_frame : chunk.frame;
        const size_t start = (size_t)(chunk.frame - sound->first_frame);
        if (start > (size_t)LONGEST_S * session_snapshot(bench->session)->wiring.rate_hz) {
            return FAIL(fault, "nothing was measured in %d seconds", LONGEST_S);
        }
        if (!ARRAY_RESERVE(&sound->samples, start + chunk.frames)) {
            return FAIL_MEMORY(fault);
        }
        while (sound->samples.count < start) {
            sound->samples.items[sound->samples.count++] = 0;
        }
        memcpy(sound->samples.items + start, chunk.left, chunk.frames * sizeof(float));
        sound->samples.count = start + chunk.frames;
    }
    return true;
}

// The frame at which a sound first reaches `share` of its peak, counted from `from`. NaN if the
// stretch is silent, or was already sounding.
static double onset_in(const InputSound *sound, int64_t from, int64_t frames, float share) {
    const int64_t start = from - sound->first_frame;
    if (!sound->samples.items || start < 0 || start + frames > (int64_t)sound->samples.count) {
        return NAN;
    }
    const float *samples = sound->samples.items + start;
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

bool measure_loop(const Bench *bench, double *round_trip_ms, Fault *fault) {
    // The count-in's click only lets the input start to arrive.
    Exercise exercise = drill_plain(LOOP_BPM, LOOP_CLICKS / 4, 0);
    exercise.drill.count_in_beats = 1;
    const Snapshot *snapshot = session_snapshot(bench->session);
    const double rate_hz = snapshot->wiring.rate_hz;
    InputSound sound = {0};
    core_capture_audio(bench->core, true);
    bool ok = session_start(bench->session, &exercise, &(RoundSetup){.unkept = true}, fault);
    while (ok && snapshot->playing) {
        ok = listen(&sound, bench, fault);
    }
    if (ok) {
        double delays[LOOP_CLICKS];
        const double beat_frames = 60 * rate_hz / LOOP_BPM;
        for (int click = 0; click < LOOP_CLICKS; click++) {
            // A converter rings a little before a sharp edge, so the threshold is well up.
            delays[click] = onset_in(&sound,
                                     nearest(snapshot->round.zero_ms * rate_hz / 1000) +
                                         nearest(click * beat_frames) - 1,
                                     (int64_t)(0.9 * beat_frames), 0.3F) -
                            1;
        }
        *round_trip_ms = 1000 * agreed(delays, LOOP_CLICKS, rate_hz / 10000) / rate_hz;
        ok = !isnan(*round_trip_ms) || FAIL(fault,
                                            "the clicks did not come back cleanly on %s; check the "
                                            "cable and the levels, or name the input with --in",
                                            snapshot->wiring.audio_in.port);
    }
    core_capture_audio(bench->core, false);
    ARRAY_CLEANUP(&sound.samples);
    return ok;
}

typedef struct {
    int64_t arrivals[MODULE_STROKES];
    size_t count;
    int64_t latest_frame;
    uint8_t input;
} Notes;

static void note_strokes(Notes *notes, const Bench *bench) {
    const Snapshot *snapshot = session_snapshot(bench->session);
    const Wiring *wiring = &snapshot->wiring;
    for (size_t i = 0; i < snapshot->heard.count; i++) {
        const Heard *heard = &snapshot->heard.items[i];
        const int64_t arrival = nearest(heard->ms * wiring->rate_hz / 1000) +
                                wiring->inputs[heard->input].latency_frames;
        if (!midi_is_hit(heard->message) || (notes->count && heard->input != notes->input)) {
            continue;
        }
        if (notes->count < MODULE_STROKES &&
            (double)(arrival - notes->latest_frame) > STROKE_APART_S * wiring->rate_hz) {
            notes->arrivals[notes->count++] = arrival;
            notes->input = heard->input;
            listener_tell(&bench->listener, phrase("  %zu of %d", notes->count, MODULE_STROKES));
        }
        notes->latest_frame = arrival;
    }
}

bool measure_module(const Bench *bench, double *sound_after_note_ms, uint8_t *input, Fault *fault) {
    const Snapshot *snapshot = session_snapshot(bench->session);
    const double rate_hz = snapshot->wiring.rate_hz;
    const int64_t reach = (int64_t)(STROKE_REACH_S * rate_hz);
    Notes notes = {.latest_frame = core_frame(bench->core)};
    InputSound sound = {0};
    core_capture_audio(bench->core, true);
    bool ok = true;
    while (ok && (notes.count < MODULE_STROKES || sound.first_frame + (int64_t)sound.samples.count <
                                                      notes.arrivals[MODULE_STROKES - 1] + reach)) {
        ok = listen(&sound, bench, fault);
        note_strokes(&notes, bench);
    }
    core_capture_audio(bench->core, false);
    if (ok) {
        double delays[MODULE_STROKES];
        for (size_t i = 0; i < MODULE_STROKES; i++) {
            // A drum takes a moment to reach its peak, so the threshold is low.
            delays[i] =
                onset_in(&sound, notes.arrivals[i] - reach, 2 * reach, 0.1F) - (double)reach;
        }
        *input = notes.input;
        *sound_after_note_ms = 1000 * agreed(delays, MODULE_STROKES, 0.003 * rate_hz) / rate_hz;
        ok = !isnan(*sound_after_note_ms) ||
             FAIL(fault,
                  "the strokes were not heard cleanly on %s; check the cable, and play a short, "
                  "dry sound such as the cross-stick",
                  snapshot->wiring.audio_in.port);
    }
    ARRAY_CLEANUP(&sound.samples);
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

bool measure_taps(const Bench *bench, double *offset_ms, uint8_t *input, Fault *fault) {
    enum { BARS = 6 };
    Exercise exercise = drill_plain(LOOP_BPM, BARS, 0);
    exercise.drill.scoring = SCORING_GRID;
    exercise.drill.blocks[0].grid.subdivision = 1;
    const Snapshot *snapshot = session_snapshot(bench->session);
    bool ok = session_start(bench->session, &exercise, &(RoundSetup){.unkept = true}, fault);
    while (ok && snapshot->playing) {
        ok = bench->look(bench->context, fault);
        for (size_t i = 0; i < snapshot->heard.count; i++) {
            *input = midi_is_hit(snapshot->heard.items[i].message) ? snapshot->heard.items[i].input
                                                                   : *input;
        }
    }
    const GridScore *grid = &snapshot->result.assessment.grid;
    size_t agreeing = 0;
    if (!ok || !(usual_offset(grid, offset_ms, &agreeing) || FAIL_MEMORY(fault))) {
        return false;
    }
    return (double)agreeing >= fmax(3 * BARS, 0.6 * grid->hits) ||
           FAIL(fault, "too few taps kept to the click; play once on every beat");
}
