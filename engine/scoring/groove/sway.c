// Around each stroke, its neighbours are added up as points on a circle that goes round once a
// subdivision. The sum's angle is the local offset, and needs no slots to be known.
#include "engine/scoring/groove/sway.h"

#include "engine/base/maths.h"
#include "engine/base/statistics.h"

#define REACH_BEATS 2.5
enum { FINEST_SUBDIVISION = 4 };

typedef struct {
    double x, y, chords;
} Sum;

static void add(Sum *sum, const Stroke *stroke, int subdivision, double sign) {
    const double weight = stroke->teaches ? sign * stroke->share : 0;
    sum->x += weight * cos(TAU * subdivision * stroke->at);
    sum->y += weight * sin(TAU * subdivision * stroke->at);
    sum->chords += weight;
}

// Sets the sways by one subdivision, and returns how well neighbours agree on them.
static double sweep(Strokes *strokes, int subdivision) {
    Sum sum = {0};
    double agreement = 0;
    double sway = 0;
    for (size_t i = 0, first = 0, end = 0; i < strokes->count; i++) {
        Stroke *stroke = &strokes->items[i];
        for (; end < strokes->count && strokes->items[end].at < stroke->at + REACH_BEATS; end++) {
            add(&sum, &strokes->items[end], subdivision, 1);
        }
        for (; strokes->items[first].at < stroke->at - REACH_BEATS; first++) {
            add(&sum, &strokes->items[first], subdivision, -1);
        }
        if (stroke->teaches) {
            // Of the angle's many turns, the one nearest to where the player just was, or to the
            // click.
            sway = sway / 2 +
                   remainder(atan2(sum.y, sum.x) / TAU - sway / 2 * subdivision, 1) / subdivision;
            stroke->sway = sway;
            agreement += stroke->share * hypot(sum.x, sum.y) / sum.chords;
        }
    }
    return agreement;
}

double sway_measure(Strokes *strokes) {
    int best = 1;
    double most_agreement = 0;
    for (int subdivision = 1; subdivision <= FINEST_SUBDIVISION; subdivision++) {
        const double agreement = sweep(strokes, subdivision);
        best = agreement > most_agreement ? subdivision : best;
        most_agreement = fmax(most_agreement, agreement);
    }
    sweep(strokes, best);

    Moments sways = {0};
    double figures = 0;
    double latest = -INFINITY;
    for (size_t i = 0; i < strokes->count; i++) {
        const Stroke *stroke = &strokes->items[i];
        if (stroke->teaches) {
            moments_add(&sways, stroke->sway);
            figures += fmin(1, (stroke->at - latest) / (2 * REACH_BEATS));
            latest = stroke->at;
        }
    }
    for (size_t i = 0; i < strokes->count; i++) {
        strokes->items[i].sway -= strokes->items[i].teaches ? sways.mean : 0;
    }
    return figures;
}
