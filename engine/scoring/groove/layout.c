// Each candidate division is a mixture of bells around its slots, fitted by expectation
// maximisation to a histogram of where in the beat the strokes fall. A finer division always fits
// closer, so each pays for the slots it has to weigh and to move.
#include "engine/scoring/groove/layout.h"

#include "engine/base/maths.h"
#include "engine/scoring/groove/sway.h"

enum { BINS = 240, MOST_STEPS = 8, ROUNDS = 12 };

// Offsets are tried in steps that every usual division shares, so that none is favoured by chance.
enum { OFFSET_STEPS = 48 };

#define WIDEST_OFFSET 0.3
#define WIDEST_LAG 0.42 // latency only delays, but nearer to half a beat it is off-beats
#define WIDEST_FEEL_MS 80.0
#define OTHER_SIDE_COST 3.0  // for a wide offset that the first stroke speaks against
#define EMPTY_BEAT_COST 3.0  // for a layout in which the beat itself is hardly played
#define USUAL_OFFSET_MS 50.0 // people sit about 10 ms ahead, but latency may not be known
#define USUAL_SCATTER_MS 20.0
#define LEAST_SCATTER_MS 4.0
#define USUAL_SHIFT 0.04 // of a slot from its place on paper, by swing or by feel
#define LEAST_SWING 0.53
#define LEAST_SWUNG_SHARE 0.15 // of the chords; fewer are a fill's
#define STRAY_SHARE 0.03
#define FIGURE_COST 2.0 // in nats, for each figure that was fitted to the strokes

typedef struct {
    int32_t count;
    double positions[MOST_STEPS];
    double rarity; // in nats
} Division;

static const Division DIVISIONS[] = {
    {1, {0}, 0},
    {2, {0, 0.5}, 0},
    {2, {0, 2.0 / 3}, 1},
    {3, {0, 1.0 / 3, 2.0 / 3}, 1},
    {4, {0, 0.25, 0.5, 0.75}, 0},
    {4, {0, 1.0 / 3, 0.5, 5.0 / 6}, 2},
    {5, {0, 0.2, 0.4, 0.6, 0.8}, 6},
    {6, {0, 1.0 / 6, 1.0 / 3, 0.5, 2.0 / 3, 5.0 / 6}, 3},
    {8, {0, 0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875}, 4},
};

// Where fills go, the likeliest first, each with the share of chords that it can expect.
static const struct {
    Step step;
    double weight;
} SPARES[] = {
    {{1, 2}, 0.02},  {{1, 4}, 0.01},  {{3, 4}, 0.01},  {{2, 3}, 0.006},
    {{1, 3}, 0.006}, {{1, 6}, 0.003}, {{5, 6}, 0.003}, {{1, 8}, 0.003},
    {{3, 8}, 0.003}, {{5, 8}, 0.003}, {{7, 8}, 0.003},
};

typedef struct {
    double chords[BINS];
    double total;
    double beat_ms, usual_offset;
    double first; // when the first stroke came, from its nearest beat
} Histogram;

// The shortest way round the beat, from -0.5 to 0.5.
static double around(double distance) {
    return distance - floor(distance + 0.5);
}

static double bell(double distance, double scatter) {
    return exp(-square(distance / scatter) / 2) / (scatter * sqrt(TAU));
}

// Before any playing, the beat itself is expected to get twice the strokes of another slot.
static double expected_chords(int32_t slot) {
    return slot == 0 ? 2 : 1;
}

typedef struct {
    double chords[MOST_STEPS], distance[MOST_STEPS];
    double squares, log_likelihood;
} Tally;

static Tally tally_up(const Histogram *histogram, const Layout *layout) {
    Tally tally = {0};
    for (int bin = 0; bin < BINS; bin++) {
        if (histogram->chords[bin] == 0) {
            continue;
        }
        double distance[MOST_STEPS];
        double density[MOST_STEPS] = {0};
        double total = STRAY_SHARE;
        for (int32_t s = 0; s < layout->count; s++) {
            distance[s] = around((double)bin / BINS - layout->offset - layout->slots[s].position);
            density[s] =
                (1 - STRAY_SHARE) * layout->slots[s].weight * bell(distance[s], layout->scatter);
            total += density[s];
        }
        tally.log_likelihood += histogram->chords[bin] * log(total);
        for (int32_t s = 0; s < layout->count; s++) {
            const double chords = histogram->chords[bin] * density[s] / total;
            tally.chords[s] += chords;
            tally.distance[s] += chords * distance[s];
            tally.squares += chords * square(distance[s]);
        }
    }
    return tally;
}

static double offset_cost(const Histogram *histogram, double offset) {
    const double beyond = offset - histogram->usual_offset;
    const double ms = beyond * histogram->beat_ms;
    // Heavy-tailed: some people are a long way ahead.
    return beyond > WIDEST_LAG + 0.02
               ? INFINITY
               : 1.5 * log1p(square(ms / USUAL_OFFSET_MS) / 2) +
                     OTHER_SIDE_COST * (fabs(ms) > WIDEST_FEEL_MS && offset * histogram->first < 0);
}

static Layout first_guess(const Histogram *histogram, const Division *division) {
    Layout layout = {.count = division->count, .swing = 0.5};
    layout.scatter =
        fmin(division->count == 1 ? 0.08 : 1.25 * USUAL_SCATTER_MS / histogram->beat_ms,
             0.25 / division->count);
    // The slots weigh the same, or the busiest would be taken for the beat wherever it lies.
    for (int32_t s = 0; s < division->count; s++) {
        layout.slots[s] = (Slot){.position = division->positions[s],
                                 .weight = 1.0 / division->count,
                                 .step = step_of(s, division->count),
                                 .aim = (double)s / division->count};
    }
    Layout best = layout;
    best.evidence = -INFINITY;
    for (int step = (int)(-WIDEST_OFFSET * OFFSET_STEPS); step <= (int)(WIDEST_LAG * OFFSET_STEPS);
         step++) {
        layout.offset = histogram->usual_offset + (double)step / OFFSET_STEPS;
        layout.evidence =
            tally_up(histogram, &layout).log_likelihood - offset_cost(histogram, layout.offset);
        best = layout.evidence > best.evidence ? layout : best;
    }
    return best;
}

static void improve(const Histogram *histogram, const Division *division, Layout *layout) {
    const Tally tally = tally_up(histogram, layout);
    const double stiffness = square(layout->scatter / USUAL_SHIFT);
    double chords = 0;
    double pull = 0;
    double pull_weight = 1e-9;
    double shifts[MOST_STEPS] = {0}; // of each slot's strokes from its place on paper
    for (int32_t s = 0; s < layout->count; s++) {
        const double n = tally.chords[s] + 1e-9;
        shifts[s] = layout->slots[s].position - division->positions[s] + tally.distance[s] / n;
        // The beat itself cannot shift, so it says most about the offset.
        const double weight = s == 0 ? n : n * stiffness / (n + stiffness);
        pull += weight * shifts[s];
        pull_weight += weight;
        chords += n;
    }
    const double moved = pull / pull_weight;
    layout->offset += moved;
    for (int32_t s = 0; s < layout->count; s++) {
        const double shift =
            s == 0 ? 0 : (shifts[s] - moved) * tally.chords[s] / (tally.chords[s] + stiffness);
        layout->slots[s].position =
            division->positions[s] + clamp(shift, -0.3 / layout->count, 0.3 / layout->count);
        layout->slots[s].weight =
            (tally.chords[s] + expected_chords(s)) / (chords + layout->count + 1);
    }
    const double usual = fmin(USUAL_SCATTER_MS / histogram->beat_ms, 0.1);
    layout->scatter = fmax(sqrt((tally.squares + square(usual)) / (chords + 1)),
                           fmin(LEAST_SCATTER_MS / histogram->beat_ms, 0.02));
}

// Whether the layout has the player off the click, though a busy slot of it lies right there.
static bool is_askew(const Histogram *histogram, const Layout *layout) {
    const double beyond = layout->offset - histogram->usual_offset;
    const double near_ms =
        fmin(USUAL_OFFSET_MS, fabs(beyond) * histogram->beat_ms - USUAL_SCATTER_MS);
    bool on_click = false;
    for (int32_t s = 1; s < layout->count; s++) {
        on_click =
            on_click ||
            (layout->slots[s].weight > 0.5 / layout->count &&
             fabs(around(beyond + layout->slots[s].position)) * histogram->beat_ms < near_ms);
    }
    return on_click;
}

// Swing is a choice, and no lateness. It delays every second slot.
static void find_swing(Layout *layout) {
    double weight = 0;
    double sum = 0;
    for (int32_t s = 1; (layout->count == 2 || layout->count == 4) && s < layout->count; s += 2) {
        weight += layout->slots[s].weight;
        sum += layout->slots[s].weight * (layout->slots[s].position * layout->count - (s - 1)) / 2;
    }
    layout->swing = weight > LEAST_SWUNG_SHARE && sum / weight > LEAST_SWING ? sum / weight : 0.5;
    for (int32_t s = 1; s < layout->count; s++) {
        layout->slots[s].aim = step_position(s, layout->count, layout->swing);
    }
}

static Layout fit_division(const Histogram *histogram, const Division *division) {
    Layout layout = first_guess(histogram, division);
    for (int round = 0; round < ROUNDS; round++) {
        improve(histogram, division, &layout);
    }
    const Tally tally = tally_up(histogram, &layout);
    double cost = division->rarity + offset_cost(histogram, layout.offset) +
                  (layout.count - 1) * log1p(histogram->total) / 2 +
                  EMPTY_BEAT_COST * (tally.chords[0] < 0.05 * histogram->total);
    for (int32_t s = 1; s < layout.count; s++) {
        cost += square((layout.slots[s].position - division->positions[s]) / USUAL_SHIFT) / 2;
        cost += log1p(tally.chords[s] * square(USUAL_SHIFT / layout.scatter)) / 2;
        // A small shift is the feel of the pads that play there, and should show as their offset.
        if (fabs(layout.slots[s].position - division->positions[s]) < 0.03) {
            layout.slots[s].position = division->positions[s];
        }
    }
    layout.evidence = is_askew(histogram, &layout) ? -INFINITY : tally.log_likelihood - cost;
    find_swing(&layout);
    return layout;
}

static void add_spares(Layout *layout) {
    for (size_t i = 0; i < COUNT_OF(SPARES); i++) {
        const double position = (double)SPARES[i].step.index / SPARES[i].step.of;
        bool room = true;
        int32_t place = 0;
        for (int32_t s = 0; s < layout->count; s++) {
            const double distance = fabs(around(position - layout->slots[s].position));
            room = room && distance > (layout->slots[s].spare ? 1 : 2) * layout->scatter;
            place += layout->slots[s].position < position;
        }
        if (room) {
            memmove(&layout->slots[place + 1], &layout->slots[place],
                    (size_t)(layout->count++ - place) * sizeof(Slot));
            layout->slots[place] =
                (Slot){position, SPARES[i].weight, true, SPARES[i].step, position};
        }
    }
}

static void fit_all(const Strokes *strokes, Histogram histogram, double sway_figures,
                    Layout fits[]) {
    const bool sways = sway_figures > 0;
    for (size_t i = 0; i < strokes->count; i++) {
        const Stroke *stroke = &strokes->items[i];
        if (stroke->teaches) {
            histogram
                .chords[wrap(nearest((stroke->at - (sways ? stroke->sway : 0)) * BINS), BINS)] +=
                stroke->share;
            histogram.total += stroke->share;
        }
    }
    for (size_t i = 0; i < COUNT_OF(DIVISIONS); i++) {
        Layout layout = fit_division(&histogram, &DIVISIONS[i]);
        layout.sways = sways;
        layout.evidence -= FIGURE_COST * sway_figures;
        fits[i] = !sways || layout.evidence > fits[i].evidence ? layout : fits[i];
    }
}

static int by_evidence(const void *one, const void *other) {
    const double first = ((const Layout *)one)->evidence;
    const double second = ((const Layout *)other)->evidence;
    return (second > first) - (second < first);
}

void layout_fit(Strokes *strokes, double beat_ms, double usual_offset, Layout best[MAX_LAYOUTS]) {
    const Histogram empty = {
        .beat_ms = beat_ms, .usual_offset = usual_offset, .first = around(strokes->items[0].at)};
    Layout fits[COUNT_OF(DIVISIONS)] = {0};
    fit_all(strokes, empty, 0, fits);
    fit_all(strokes, empty, sway_measure(strokes), fits);
    qsort(fits, COUNT_OF(fits), sizeof *fits, by_evidence);
    for (size_t i = 0; i < MAX_LAYOUTS; i++) {
        best[i] = fits[i];
        add_spares(&best[i]);
    }
}

void layout_place(const Layout *layout, double drift, Stroke *stroke) {
    const double at = stroke->at - drift - layout->offset;
    double best = -INFINITY;
    for (int32_t s = 0; s < layout->count; s++) {
        const Slot *slot = &layout->slots[s];
        const double distance = around(at - slot->position);
        const double fit = log(slot->weight) - square(distance / layout->scatter) / 2;
        if (fit > best) {
            best = fit;
            stroke->slot = (uint8_t)s;
            stroke->beat = (int32_t)nearest(at - slot->position);
            stroke->stray = fabs(distance) > 3.5 * layout->scatter;
        }
    }
}
