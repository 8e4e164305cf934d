// A beam search. Each reading of the strokes so far carries a Kalman filter of its own, so tempo
// and drift stay continuous, and only the choice of slots is searched.
#include "engine/scoring/groove/tracker.h"

enum {
    BEAM = 48,
    CHOICES = 12,  // slots tried for a stroke, at most
    HISTORY = 256, // strokes that can still be read another way; this keeps memory flat
    VENTURERS = 2, // the leading readings, which alone may change gait or jump
    STRAY = INT32_MIN,
};

#define BEAM_WIDTH 14.0 // in nats
#define SAME_RATE 0.012 // readings on one slot and this close in tempo are merged
#define STRAYS_PER_BEAT 0.02
#define FREE_TIME_ODDS 0.1 // against chance, so that it is the last resort
#define LONGEST_FREE_INTERVAL 0.5
#define FASTEST_RATE 0.4 // beyond this, half or double time is the better reading

#define PLAUSIBLE_RATE 0.12  // short of the ratio between any two usual subdivisions
#define GAIT_CHANGE_COST 7.0 // in nats
#define JUMP_COST 6.0

// A player who goes from eighths to triplets has not sped up by half. So besides their pattern,
// which is gait 0, they may play an even run in any of these divisions of the beat.
static const int32_t GAIT_STEPS[] = {0, 1, 2, 3, 4, 6};
static const double JUMPS_BEATS[] = {1, 0.5, -0.5, -1};

enum { GAITS = COUNT_OF(GAIT_STEPS) };

typedef struct {
    Pulse pulse;
    double log_weight;
    double rank;     // the weight, less the cost of the beats that have gone by
    int32_t step;    // slots since the silence began, of the latest stroke that was not stray
    uint32_t voices; // that have played in that slot
    int32_t parent;
    float jumped_beats; // so far; positive for beats that were dropped
    uint8_t gait;
    bool stray;
} Reading;

typedef struct {
    int32_t parent, step;
    double lag; // from the pulse that never jumps to the click
} Link;

typedef struct {
    const GrooveModel *model;
    const TimingNoise *noise;
    const Section *gap;
    Reading beam[BEAM];
    int32_t width;
    Reading next[(BEAM + VENTURERS * (GAITS + COUNT_OF(JUMPS_BEATS))) * (CHOICES + 1)];
    int32_t next_count;
    double best_rank;
    double best_fit; // of a stroke's time, were it just where a certain pulse expected it
    double free_odds[MAX_VOICES]; // of a stroke of each voice by chance alone
    double run_odds[MAX_VOICES];  // of the same on one step of an even run
    double run_step_cost;
    double previous_at;
    Link links[HISTORY][BEAM];
} Search;

// A step, taken apart once: the search would otherwise spend most of its time dividing.
typedef struct {
    int32_t step, beat, slot;
} Place;

static Place place_of(const Layout *layout, int32_t step) {
    const int32_t rest = step % layout->count;
    return (Place){step, step / layout->count - (rest < 0), rest < 0 ? rest + layout->count : rest};
}

static Place next_place(const Layout *layout, Place place) {
    return place.slot + 1 < layout->count ? (Place){place.step + 1, place.beat, place.slot + 1}
                                          : (Place){place.step + 1, place.beat + 1, 0};
}

static double position_of(const Layout *layout, Place place) {
    return place.beat + layout->slots[place.slot].position;
}

// The last step at or before a position.
static int32_t step_at(const Layout *layout, double position) {
    const double beat = floor(position);
    int32_t slot = layout->count - 1;
    while (slot > 0 && layout->slots[slot].position > position - beat) {
        slot--;
    }
    return (int32_t)beat * layout->count + slot;
}

static double log_sum(double one, double other) {
    return fmax(one, other) + log1p(exp(-fabs(one - other)));
}

static bool is_in_beam(const Search *search, double rank) {
    return rank > search->best_rank - BEAM_WIDTH;
}

static void offer(Search *search, Reading reading, double position) {
    reading.rank = reading.log_weight - search->model->beat_cost * position;
    if (is_in_beam(search, reading.rank) &&
        fabs(reading.pulse.rate) <
            (search->noise->liberty == LIBERTY_GAITS ? PLAUSIBLE_RATE : FASTEST_RATE)) {
        search->best_rank = fmax(search->best_rank, reading.rank);
        search->next[search->next_count++] = reading;
    }
}

static double odds_of(const Search *search, const Reading *from, const Stroke *stroke,
                      Place place) {
    const GrooveModel *model = search->model;
    if (place.step == from->step && from->voices >> stroke->voice & 1) {
        return model->repeat_odds;
    }
    const int32_t slot = place.slot;
    if (from->gait) {
        const bool on_run = GAIT_STEPS[from->gait] % model->layout.slots[slot].step.of == 0;
        return on_run ? search->run_odds[stroke->voice] : -INFINITY;
    }
    const int32_t in_bar = wrap(place.beat, search->gap->metre.beats) % model->bar_beats;
    return model->odds[stroke->voice][in_bar][slot] +
           model->loudness_odds[stroke->voice][slot]
                               [stroke->velocity >= model->loud_from[stroke->voice]];
}

// How much more a beat of this reading costs than one of the pattern.
static double gait_cost(const Search *search, const Reading *reading) {
    return reading->gait
               ? GAIT_STEPS[reading->gait] * search->run_step_cost - search->model->beat_cost
               : 0;
}

// Offers each slot that the stroke may have been meant for. Returns where it was expected.
static double try_slots(Search *search, const Reading *from, int32_t parent, const Stroke *stroke) {
    const GrooveModel *model = search->model;
    const Layout *layout = &model->layout;
    const double at = stroke->at - search->gap->start_beat;
    const double from_position = position_of(layout, place_of(layout, from->step));
    const double variance = square(search->noise->motor);

    const double elapsed =
        at - model->voice_offsets[stroke->voice] - from_position - from->pulse.drift;
    const double expected = from_position + fmax(0, elapsed / (1 + from->pulse.rate));
    const double reach =
        4 * sqrt(pulse_predict(from->pulse, search->noise, from_position, expected).drift_variance +
                 2 * variance) +
        0.03;
    const int32_t first = (int32_t)fmax(from->step, step_at(layout, expected) - CHOICES / 2.0 + 1);
    for (Place place = place_of(layout, first);
         place.step < first + CHOICES && position_of(layout, place) - expected <= reach;
         place = next_place(layout, place)) {
        const double position = position_of(layout, place);
        if (expected - position > reach) {
            continue;
        }
        const double log_weight = from->log_weight + odds_of(search, from, stroke, place) -
                                  gait_cost(search, from) * (position - from_position);
        const double drift = at - position - model->offsets[stroke->voice][place.slot];
        if (!is_in_beam(search, log_weight + search->best_fit - model->beat_cost * position)) {
            continue;
        }
        const Pulse predicted = pulse_predict(from->pulse, search->noise, from_position, position);
        const Surprise surprise = pulse_surprise(&predicted, drift, variance);
        const Reading reading = {
            .pulse = pulse_observe(predicted, drift, surprise.variance),
            .log_weight = log_weight + log(surprise.density),
            .step = place.step,
            .voices = (place.step == from->step ? from->voices : 0) | 1U << stroke->voice,
            .parent = parent,
            .jumped_beats = from->jumped_beats,
            .gait = from->gait,
        };
        offer(search, reading, position);
    }
    return expected;
}

static void venture(Search *search, int32_t parent, const Stroke *stroke) {
    const Layout *layout = &search->model->layout;
    const Reading *from = &search->beam[parent];
    for (uint8_t gait = 0; search->noise->liberty == LIBERTY_GAITS && gait < (uint8_t)GAITS;
         gait++) {
        Reading changed = *from;
        changed.gait = gait;
        changed.log_weight -= GAIT_CHANGE_COST;
        if (gait != from->gait) {
            try_slots(search, &changed, parent, stroke);
        }
    }
    const double position = position_of(layout, place_of(layout, from->step));
    for (size_t i = 0; search->noise->liberty == LIBERTY_JUMPS && i < COUNT_OF(JUMPS_BEATS); i++) {
        const double beats = JUMPS_BEATS[i];
        Reading jumped = *from;
        jumped.step = step_at(layout, position + beats + 1e-6);
        jumped.voices = UINT32_MAX;
        jumped.pulse.drift -= beats;
        jumped.jumped_beats += (float)beats;
        jumped.log_weight += search->model->beat_cost * beats - JUMP_COST;
        if (fmin(position, position + beats) > 0) {
            try_slots(search, &jumped, parent, stroke);
        }
    }
}

static void branch(Search *search, int32_t parent, const Stroke *stroke) {
    const Reading *from = &search->beam[parent];
    const double expected = try_slots(search, from, parent, stroke);
    Reading stray = *from;
    // One stray is rare, but a roll or a flourish is a run of them, during which no slot is
    // expected.
    const double free_time = search->free_odds[stroke->voice] +
                             search->model->beat_cost *
                                 fmin(stroke->at - search->previous_at, LONGEST_FREE_INTERVAL) /
                                 (1 + from->pulse.rate);
    stray.log_weight +=
        from->stray && !from->gait ? free_time + log(FREE_TIME_ODDS) : log(STRAYS_PER_BEAT);
    stray.parent = parent;
    stray.stray = true;
    offer(search, stray, expected);
    if (parent < VENTURERS && !from->stray) {
        venture(search, parent, stroke);
    }
}

typedef struct {
    double rank;
    const Reading *reading;
} Candidate;

// Keeps the best readings, the best first. One that is like a better one adds its weight to that.
static void prune(Search *search) {
    Candidate candidates[COUNT_OF(search->next)];
    int32_t count = 0;
    for (const Reading *it = search->next; it < search->next + search->next_count; it++) {
        if (is_in_beam(search, it->rank)) {
            // They come nearly in order, as their parents were, which suits an insertion sort.
            Candidate *place = candidates + count++;
            for (; place > candidates && place[-1].rank < it->rank; place--) {
                *place = place[-1];
            }
            *place = (Candidate){it->rank, it};
        }
    }
    search->width = 0;
    for (int32_t i = 0; i < count; i++) {
        const Reading *reading = candidates[i].reading;
        Reading *like = search->beam;
        while (like < search->beam + search->width &&
               (like->step != reading->step || like->stray != reading->stray ||
                like->gait != reading->gait ||
                fabs(like->pulse.rate - reading->pulse.rate) > SAME_RATE)) {
            like++;
        }
        if (like < search->beam + search->width) {
            like->log_weight = log_sum(like->log_weight, reading->log_weight);
            like->rank = log_sum(like->rank, reading->rank);
        } else if (search->width < BEAM) {
            search->beam[search->width++] = *reading;
        }
    }
}

static int32_t leader(const Search *search) {
    int32_t best = 0;
    for (int32_t i = 1; i < search->width; i++) {
        best = search->beam[i].rank > search->beam[best].rank ? i : best;
    }
    return best;
}

static double total_rank(const Search *search) {
    double total = search->beam[0].rank;
    for (int32_t i = 1; i < search->width; i++) {
        total = log_sum(total, search->beam[i].rank);
    }
    return total;
}

// Writes the leading reading into the strokes from `from` up to `until`.
static void settle(const Search *search, Stroke *strokes, size_t from, size_t until) {
    const Layout *layout = &search->model->layout;
    int32_t index = leader(search);
    for (size_t i = until; i-- > from;) {
        const Link link = search->links[i % HISTORY][index];
        strokes[i].stray = link.step == STRAY;
        strokes[i].own = strokes[i].at - search->model->offset - link.lag;
        if (!strokes[i].stray) {
            const Place place = place_of(layout, link.step);
            strokes[i].beat = search->gap->start_beat + place.beat;
            strokes[i].slot = (uint8_t)place.slot;
        }
        index = link.parent;
    }
}

static void take_stroke(Search *search, Stroke *strokes, size_t i) {
    search->next_count = 0;
    search->best_rank = -INFINITY;
    for (int32_t parent = 0; parent < search->width; parent++) {
        branch(search, parent, &strokes[i]);
    }
    prune(search);
    search->previous_at = strokes[i].at;
    for (int32_t k = 0; k < search->width; k++) {
        const Reading *reading = &search->beam[k];
        search->links[i % HISTORY][k] =
            (Link){reading->parent, reading->stray ? STRAY : reading->step,
                   reading->pulse.drift + reading->jumped_beats};
    }
    if (i + 1 >= HISTORY && (i + 1) % (HISTORY / 2) == 0) {
        settle(search, strokes, i + 1 - HISTORY, i + 1);
    }
}

// What to expect where the player leaves their pattern.
static void learn_freedom(Search *search, StrokeSpan strokes) {
    double counts[MAX_VOICES] = {0};
    double chords = 0;
    for (size_t i = 0; i < strokes.count; i++) {
        counts[strokes.items[i].voice]++;
        chords += strokes.items[i].share;
    }
    search->run_step_cost = 0;
    const double beats = strokes.items[strokes.count - 1].at - strokes.items[0].at + 1;
    for (int v = 0; v < MAX_VOICES; v++) {
        search->free_odds[v] = log(fmax(counts[v], 1) / beats) - 1;
        const double chance = 0.9 * clamp(counts[v] / chords, 1e-9, 1);
        search->run_odds[v] = log(chance / (1 - chance));
        search->run_step_cost -= log1p(-chance);
    }
    search->previous_at = strokes.items[0].at;
}

bool tracker_follow(const GrooveModel *model, const TimingNoise *noise, Passage passage,
                    Track *track) {
    Search *search = malloc(sizeof *search);
    if (!search) {
        return false;
    }
    Stroke *strokes = passage.strokes.items;
    const double opening = fmin(strokes[0].at - model->offset - passage.gap->start_beat - 0.5, 0);
    search->model = model;
    search->noise = noise;
    search->gap = passage.gap;
    search->best_fit = -log(TAU * square(noise->motor)) / 2;
    learn_freedom(search, passage.strokes);
    search->width = 1;
    search->beam[0] = (Reading){
        .pulse.drift_variance = square(noise->motor) + square(model->layout.scatter),
        .log_weight = model->beat_cost * opening,
        .step = step_at(&model->layout, opening),
    };

    *track = (Track){0};
    // Two beats past the end help to read the last ones within it.
    const int32_t last_step = (passage.gap->beats + 2) * model->layout.count;
    for (; track->used < passage.strokes.count && search->beam[0].step < last_step; track->used++) {
        take_stroke(search, strokes, track->used);
        track->wild = track->wild || fabs(search->beam[0].pulse.rate) > PLAUSIBLE_RATE;
        if (strokes[track->used].at - model->offset < passage.gap->start_beat - 0.125) {
            track->silent = track->used + 1;
            track->lead_in_log_likelihood = total_rank(search);
        }
    }
    track->log_likelihood = total_rank(search) - track->lead_in_log_likelihood;
    settle(search, strokes,
           track->used > HISTORY ? track->used - HISTORY / 2 - track->used % (HISTORY / 2) : 0,
           track->used);
    free(search);
    return true;
}
