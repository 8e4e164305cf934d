#include "engine/scoring/taps.h"

#include <math.h>

#define FLAT_FLAM_MS 35.0 // quicker than any double stroke
#define FLAM_MS 60.0
#define GRACE_RATIO 0.6
#define FAINT_RATIO 0.4 // of the velocity that a quarter of the hits reach

// Players peak near 40 hits a second. The cap keeps a file with every note on one tick linear.
enum { MOST_NEIGHBOURS = 32 };

// A window includes its edge, whichever way the times were rounded.
static bool within(double distance_ms, double window_ms) {
    return window_ms > 0 && distance_ms <= window_ms + 1e-4;
}

// Looks from one hit, back (-1) or ahead (+1), for a loud one that would explain it.
static RejectReason explain(const Hits *hits, size_t index, ptrdiff_t step,
                            const Filters *filters) {
    const Hit *hit = &hits->items[index];
    const double reach_ms = fmax(filters->crosstalk_ms, step < 0 ? filters->bounce_ms : 0);
    ptrdiff_t at = (ptrdiff_t)index + step;
    for (int n = 0; n < MOST_NEIGHBOURS && at >= 0 && at < (ptrdiff_t)hits->count;
         n++, at += step) {
        const Hit *other = &hits->items[at];
        const double distance_ms = fabs(other->ms - hit->ms);
        if (!within(distance_ms, reach_ms)) {
            break;
        }
        if (other->source != hit->source) {
            continue;
        }
        if (other->pad == hit->pad) {
            if (step < 0 && within(distance_ms, filters->bounce_ms) &&
                hit->velocity < filters->bounce_ratio * other->velocity) {
                return REJECT_BOUNCE;
            }
        } else if (within(distance_ms, filters->crosstalk_ms) &&
                   hit->velocity < filters->crosstalk_ratio * other->velocity) {
            return REJECT_CROSSTALK;
        }
    }
    return REJECT_NONE;
}

void taps_filter(Hits *hits, uint8_t source, const Filters *filters) {
    for (size_t i = 0; i < hits->count; i++) {
        Hit *hit = &hits->items[i];
        if (hit->source != source || hit->pad == PAD_TAP || hit->rejected != REJECT_NONE) {
            continue;
        }
        if (hit->velocity < filters->choke_velocity && within(hit->choked_ms, filters->choke_ms)) {
            hit->rejected = REJECT_CHOKE;
            continue;
        }
        const RejectReason earlier = explain(hits, i, -1, filters);
        hit->rejected = earlier != REJECT_NONE ? earlier : explain(hits, i, +1, filters);
    }
}

bool taps_join(const Hits *hits, double together_ms, Numbers *taps_ms) {
    // A group is measured from its first hit, so that a roll does not chain into one long tap.
    const Hit *first = NULL;
    uint8_t loudest = 0;
    for (size_t i = 0; i < hits->count; i++) {
        const Hit *hit = &hits->items[i];
        if (hit->rejected != REJECT_NONE) {
            continue;
        }
        if (!first || hit->pad == PAD_TAP || !within(hit->ms - first->ms, together_ms)) {
            first = hit;
            loudest = hit->velocity;
            if (!ARRAY_PUSH(taps_ms, hit->ms)) {
                return false;
            }
        } else if (hit->velocity > loudest) {
            loudest = hit->velocity;
            *ARRAY_LAST(taps_ms) = hit->ms;
        }
    }
    return true;
}

// The nearest counted hit, back (-1) or ahead (+1), that could make a flam with this one.
static const Hit *flam_partner(const Hits *hits, const Hit *hit, ptrdiff_t step) {
    ptrdiff_t at = hit - hits->items + step;
    for (int n = 0; n < MOST_NEIGHBOURS && at >= 0 && at < (ptrdiff_t)hits->count;
         n++, at += step) {
        const Hit *other = &hits->items[at];
        if (fabs(other->ms - hit->ms) > FLAM_MS) {
            break;
        }
        if (other->rejected == REJECT_NONE &&
            (other->pad == hit->pad || (pad_is_drum(other->pad) && pad_is_drum(hit->pad)))) {
            return other;
        }
    }
    return NULL;
}

bool taps_is_grace(const Hits *hits, size_t index) {
    const Hit *hit = &hits->items[index];
    if (hit->pad == PAD_TAP || pad_is_keys(hit->pad)) {
        return false;
    }
    const Hit *next = flam_partner(hits, hit, +1);
    const Hit *after = next ? flam_partner(hits, next, +1) : NULL;
    if (next && hit->velocity < GRACE_RATIO * fmax(next->velocity, after ? after->velocity : 0)) {
        return true;
    }
    const Hit *before = flam_partner(hits, hit, -1);
    return (next && next->pad == hit->pad && next->ms - hit->ms < FLAT_FLAM_MS &&
            next->velocity > hit->velocity) ||
           (before && before->pad == hit->pad && hit->ms - before->ms < FLAT_FLAM_MS &&
            before->velocity >= hit->velocity);
}

double taps_faint_velocity(const Hits *hits) {
    size_t counts[UINT8_MAX + 1] = {0};
    size_t total = 0;
    for (size_t i = 0; i < hits->count; i++) {
        counts[hits->items[i].velocity] += hits->items[i].rejected == REJECT_NONE;
        total += hits->items[i].rejected == REJECT_NONE;
    }
    int32_t velocity = UINT8_MAX;
    for (size_t louder = counts[velocity]; velocity > 0 && 4 * louder < total;) {
        louder += counts[--velocity];
    }
    return FAINT_RATIO * velocity;
}
