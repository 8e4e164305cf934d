// A Kalman filter follows the time and the length of the beat, and a pass back smooths them. Taps
// say which attacks are beats, and attacks say exactly when.
#include "engine/songs/beat_finder.h"

#include "engine/base/maths.h"
#include "engine/base/statistics.h"

// All are standard deviations.
#define TAP_MS 22.0
#define ATTACK_MS 7.0
#define SEARCH_MS 12.0     // of an attack about its beat, when it is looked for
#define PUSH_MS 2.0        // of one beat against the band's tempo
#define WANDER_SHARE 0.004 // of that tempo, a beat
#define LEAD_MS 70.0       // of how far ahead people tap

#define USUAL_LEAD_MS 20.0
#define TAP_REACH_BEATS 0.3
#define WIDEST_SEARCH_BEATS 0.05 // so that a sixteenth is never in reach
#define WEAK_SHARE 0.2           // of the beats' usual strength
#define STEADY_MS 6.0            // a song that keeps this close to one tempo was made to a click
#define LEAST_CONTRAST 2.0       // of the beats against the places where music has no notes

enum { WINDOW_BEATS = 16, FURTHEST_LEAD_MS = 120 };

typedef struct {
    double ms, beat_ms;
    double ms_var, cross, beat_var;
} Belief;

typedef ARRAY(Belief) Beliefs;

static Belief predict(Belief it) {
    return (Belief){it.ms + it.beat_ms, it.beat_ms,
                    it.ms_var + 2 * it.cross + it.beat_var + square(PUSH_MS),
                    it.cross + it.beat_var, it.beat_var + square(WANDER_SHARE * it.beat_ms)};
}

static Belief observe(Belief it, double ms, double scatter_ms) {
    const double variance = it.ms_var + square(scatter_ms);
    const double ms_gain = it.ms_var / variance;
    const double beat_gain = it.cross / variance;
    return (Belief){it.ms + ms_gain * (ms - it.ms),
                    clamp(it.beat_ms + beat_gain * (ms - it.ms), MS_PER_MINUTE / MAX_BPM,
                          MS_PER_MINUTE / MIN_BPM),
                    it.ms_var * (1 - ms_gain), it.cross * (1 - ms_gain),
                    it.beat_var - beat_gain * it.cross};
}

static void smooth(Beliefs *beliefs) {
    for (size_t i = beliefs->count; i-- > 1;) {
        Belief *it = &beliefs->items[i - 1];
        const Belief next = predict(*it);
        const double late_ms = beliefs->items[i].ms - next.ms;
        const double longer_ms = beliefs->items[i].beat_ms - next.beat_ms;
        const double determinant = next.ms_var * next.beat_var - square(next.cross);
        const double by_ms = (next.beat_var * late_ms - next.cross * longer_ms) / determinant;
        const double by_beat = (next.ms_var * longer_ms - next.cross * late_ms) / determinant;
        it->ms += (it->ms_var + it->cross) * by_ms + it->cross * by_beat;
        it->beat_ms += (it->cross + it->beat_var) * by_ms + it->beat_var * by_beat;
    }
}

// How far the taps run ahead of the attacks that they are meant for.
static double find_lead_ms(const Numbers *taps_ms, const Attacks *attacks) {
    double best_ms = 0;
    double best = 0;
    for (int32_t lead_ms = -FURTHEST_LEAD_MS; lead_ms <= FURTHEST_LEAD_MS; lead_ms += 2) {
        double sum = 0;
        for (size_t i = 0; i < taps_ms->count; i++) {
            sum += attack_near(attacks, taps_ms->items[i] + lead_ms, TAP_MS).strength;
        }
        sum *= exp(-square((lead_ms - USUAL_LEAD_MS) / LEAD_MS) / 2);
        best_ms = sum > best ? lead_ms : best_ms;
        best = fmax(best, sum);
    }
    return best_ms;
}

static Belief opening(const Numbers *taps_ms, double lead_ms) {
    double intervals_ms[LEAST_SONG_TAPS - 1];
    for (size_t i = 0; i < COUNT_OF(intervals_ms); i++) {
        intervals_ms[i] = taps_ms->items[i + 1] - taps_ms->items[i];
    }
    const double beat_ms = median(intervals_ms, COUNT_OF(intervals_ms));
    return (Belief){taps_ms->items[0] + lead_ms, beat_ms, square(2 * TAP_MS), 0, square(TAP_MS)};
}

// NaN if none is in reach.
static double nearest_tap_ms(const Numbers *taps_ms, double ms, double reach_ms) {
    double best_ms = NAN;
    for (size_t i =
             array_count_below(taps_ms->items, taps_ms->count, sizeof(double), 0, ms - reach_ms);
         i < taps_ms->count && taps_ms->items[i] < ms + reach_ms; i++) {
        best_ms = fabs(best_ms - ms) < fabs(taps_ms->items[i] - ms) ? best_ms : taps_ms->items[i];
    }
    return best_ms;
}

// `*used` gets the number of taps that were on a beat.
static bool follow(const Song *song, const Numbers *taps_ms, const Attacks *attacks,
                   Beliefs *beliefs, size_t *used) {
    const double lead_ms = find_lead_ms(taps_ms, attacks);
    double usual_strength = 0;
    *used = beliefs->count = 0;
    for (Belief it = opening(taps_ms, lead_ms); beliefs->count < 2 || it.ms < song->length_ms;
         it = predict(it)) {
        const double tap_ms =
            nearest_tap_ms(taps_ms, it.ms - lead_ms, TAP_REACH_BEATS * it.beat_ms);
        if (!isnan(tap_ms)) {
            it = observe(it, tap_ms + lead_ms, TAP_MS);
            ++*used;
        }
        const Attack attack = attack_near(
            attacks, it.ms,
            fmin(sqrt(it.ms_var + square(SEARCH_MS)), WIDEST_SEARCH_BEATS * it.beat_ms));
        if (attack.strength > WEAK_SHARE * usual_strength) {
            it = observe(it, attack.ms, ATTACK_MS);
        }
        usual_strength += (attack.strength - usual_strength) / WINDOW_BEATS;
        if (!ARRAY_PUSH(beliefs, it)) {
            return false;
        }
    }
    smooth(beliefs);
    return true;
}

// The one tempo that fits best. False if some beat is too far from it.
static bool fit_steady(const Beliefs *beliefs, TempoSpan *span) {
    const double count = (double)beliefs->count;
    double mean_ms = 0;
    double slope = 0;
    for (size_t i = 0; i < beliefs->count; i++) {
        mean_ms += beliefs->items[i].ms / count;
        slope += beliefs->items[i].ms * ((double)i - (count - 1) / 2);
    }
    span->beat_ms = 12 * slope / (count * (square(count) - 1));
    span->ms = mean_ms - span->beat_ms * (count - 1) / 2;
    for (size_t i = 0; i < beliefs->count; i++) {
        if (fabs(span->ms + (double)i * span->beat_ms - beliefs->items[i].ms) > STEADY_MS) {
            return false;
        }
    }
    return true;
}

static bool set_beats(Song *song, const Beliefs *beliefs, Fault *fault) {
    TempoSpan span = {0};
    if (fit_steady(beliefs, &span)) {
        return song_set_steady(song, MS_PER_MINUTE / span.beat_ms, span.ms, BEAT_TAPPED, fault);
    }
    TempoMap beats = {0};
    if (!ARRAY_RESERVE(&beats, beliefs->count)) {
        return FAIL_MEMORY(fault);
    }
    for (const Belief *it = beliefs->items; it < ARRAY_LAST(beliefs); it++, beats.count++) {
        beats.items[beats.count] = (TempoSpan){(double)beats.count, it->ms, it[1].ms - it->ms};
    }
    return song_set_beats(song, beats, BEAT_TAPPED, fault);
}

bool song_follow_taps(Song *song, const Numbers *taps_ms, const Attacks *attacks, Fault *fault) {
    if (taps_ms->count < LEAST_SONG_TAPS) {
        return FAIL(fault, "the beat needs at least %d taps, and there were %zu", LEAST_SONG_TAPS,
                    taps_ms->count);
    }
    Beliefs beliefs = {0};
    size_t used = 0;
    // Whether the taps are a beat at all is for them alone to show.
    bool ok = (follow(song, taps_ms, &(Attacks){0}, &beliefs, &used) || FAIL_MEMORY(fault)) &&
              (5 * used >= 4 * taps_ms->count ||
               FAIL(fault, "only %zu of the %zu taps kept one beat; tap once a beat, on one pad",
                    used, taps_ms->count)) &&
              (follow(song, taps_ms, attacks, &beliefs, &used) || FAIL_MEMORY(fault)) &&
              set_beats(song, &beliefs, fault);
    if (ok) {
        song->unsure_bar = song_find_unsure_bar(song, attacks);
    }
    if (ok && song->unsure_bar == 1) {
        // Attacks that show no beat have only pulled the taps about.
        ok = (follow(song, taps_ms, &(Attacks){0}, &beliefs, &used) || FAIL_MEMORY(fault)) &&
             set_beats(song, &beliefs, fault);
    }
    ARRAY_CLEANUP(&beliefs);
    return ok;
}

static bool bears_out(const Song *song, const Attacks *attacks, int32_t from_beat,
                      int32_t end_beat) {
    static const double EMPTY_PLACES[] = {0.125, 0.42, 0.58, 0.875}; // no sixteenths or triplets
    const size_t places = COUNT_OF(EMPTY_PLACES);
    double on = 0;
    double off = 0;
    for (int32_t beat = from_beat; beat < end_beat; beat++) {
        on += attack_near(attacks, tempo_map_ms(&song->beats, beat), SEARCH_MS).strength;
        for (size_t i = 0; i < places; i++) {
            off +=
                attack_near(attacks, tempo_map_ms(&song->beats, beat + EMPTY_PLACES[i]), SEARCH_MS)
                    .strength;
        }
    }
    return on > LEAST_CONTRAST * off / (double)places;
}

int32_t song_find_unsure_bar(const Song *song, const Attacks *attacks) {
    const int32_t beats = song->bars * song->metre.beats;
    if (!bears_out(song, attacks, 0, beats) && !bears_out(song, attacks, 0, WINDOW_BEATS)) {
        return 1;
    }
    // One window may be a break or a held chord, and the last ones a fade.
    for (int32_t beat = 0; beat + 2 * WINDOW_BEATS <= beats; beat += WINDOW_BEATS) {
        if (!bears_out(song, attacks, beat, beat + WINDOW_BEATS) &&
            !bears_out(song, attacks, beat + WINDOW_BEATS, beat + 2 * WINDOW_BEATS)) {
            return beat / song->metre.beats + 1;
        }
    }
    return 0;
}
