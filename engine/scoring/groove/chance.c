#include "engine/scoring/groove/chance.h"

#include "engine/base/maths.h"
#include "engine/base/statistics.h"

// Even aimless hands leave similar gaps between strokes, so the intervals may cluster: they follow
// a gamma distribution. Its shape is capped, since intervals that agree within 40% are a pulse.
#define MOST_SHAPE 6.0
#define SHORTEST_INTERVAL 0.02

double chance_log_likelihood(StrokeSpan strokes, size_t first, double start_beat) {
    Moments intervals[MAX_VOICES] = {0};
    double log_sums[MAX_VOICES] = {0};
    double counts[MAX_VOICES] = {0};
    const Stroke *latest[MAX_VOICES] = {0};
    for (size_t i = first; i < strokes.count; i++) {
        const Stroke *stroke = &strokes.items[i];
        if (latest[stroke->voice]) {
            const double interval = fmax(stroke->at - latest[stroke->voice]->at, SHORTEST_INTERVAL);
            moments_add(&intervals[stroke->voice], interval);
            log_sums[stroke->voice] += log(interval);
        }
        latest[stroke->voice] = stroke;
        counts[stroke->voice]++;
    }
    const double span = fmax(1, strokes.items[strokes.count - 1].at - start_beat);
    double total = 0;
    for (int v = 0; v < MAX_VOICES; v++) {
        if (counts[v] == 0) {
            continue;
        }
        const double rate = counts[v] / span;
        double best = counts[v] * (log(rate) - 1);
        const Moments *own = &intervals[v];
        if (own->count >= 4) {
            const double shape =
                clamp(square(own->mean / fmax(moments_deviation(own), 1e-9)), 1, MOST_SHAPE);
            const double clustered =
                (shape - 1) * log_sums[v] -
                own->count * (shape + shape * log(own->mean / shape) + log(tgamma(shape)));
            best =
                fmax(best, clustered + log(rate) - fmax(0, span - own->count * own->mean) * rate);
        }
        total += best;
    }
    return total;
}

// Rayleigh's test, for each pad and for all together, at each usual subdivision.
bool chance_rules_out(const Strokes *strokes) {
    static const int SUBDIVISIONS[] = {1, 2, 3, 4, 5, 6};
    double sums[MAX_VOICES + 1][COUNT_OF(SUBDIVISIONS)][2] = {0};
    double counts[MAX_VOICES + 1] = {0};
    for (size_t i = 0; i < strokes->count; i++) {
        const Stroke *stroke = &strokes->items[i];
        for (size_t s = 0; stroke->teaches && s < COUNT_OF(SUBDIVISIONS); s++) {
            const double angle = TAU * SUBDIVISIONS[s] * (stroke->at - floor(stroke->at));
            const double point[2] = {cos(angle), sin(angle)};
            for (int axis = 0; axis < 2; axis++) {
                sums[stroke->voice][s][axis] += point[axis] * stroke->share;
                sums[MAX_VOICES][s][axis] += point[axis] * stroke->share;
            }
        }
        counts[stroke->voice] += stroke->teaches * stroke->share;
        counts[MAX_VOICES] += stroke->teaches * stroke->share;
    }
    // A handful of strokes cannot reach the usual bar however exact they are.
    const double bar = fmin(7, 0.8 * counts[MAX_VOICES]);
    for (size_t i = 0; i < (MAX_VOICES + 1) * COUNT_OF(SUBDIVISIONS); i++) {
        const size_t voice = i / COUNT_OF(SUBDIVISIONS);
        const double *sum = sums[voice][i % COUNT_OF(SUBDIVISIONS)];
        // In a long take a faint trace passes any test, so it also has to be plain.
        if (counts[voice] > 0 &&
            square(sum[0]) + square(sum[1]) >= fmax(bar, 0.05 * counts[voice]) * counts[voice]) {
            return true;
        }
    }
    return false;
}
