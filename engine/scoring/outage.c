#include "engine/scoring/outage.h"

#include <math.h>

const char *const OUTAGE_NAMES[OUTAGE_KINDS] = {"dropout", "unplugged", "stall", "jump", "unheard"};

static bool overlaps(const Outage *outage, double from_ms, double until_ms) {
    return outage->from_ms <= until_ms && outage->until_ms >= from_ms;
}

void outages_add(Outages *outages, Outage outage) {
    Outage *place = outages->items;
    for (; place < outages->items + outages->count; place++) {
        if ((place->kind == outage.kind && overlaps(place, outage.from_ms, outage.until_ms)) ||
            place == &outages->items[MAX_OUTAGES - 1]) {
            place->from_ms = fmin(place->from_ms, outage.from_ms);
            place->until_ms = fmax(place->until_ms, outage.until_ms);
            // One that has grown over good playing must not set all of that aside.
            place->kind =
                place == &outages->items[MAX_OUTAGES - 1] ? OUTAGE_UNPLUGGED : place->kind;
            return;
        }
    }
    *place = outage;
    outages->count++;
}

bool outages_touch(const Outages *outages, double from_ms, double until_ms) {
    for (size_t i = 0; outages && i < outages->count; i++) {
        const Outage *outage = &outages->items[i];
        // A stall is one moment on the take's clock.
        const Outage lost = {outage->from_ms,
                             outage->kind == OUTAGE_STALL ? outage->from_ms : outage->until_ms};
        if (overlaps(&lost, from_ms, until_ms)) {
            return true;
        }
    }
    return false;
}

// What a device hands over as it comes back is stale, and PipeWire also holds strokes up while it
// changes outputs. With other devices beside it, only the end of its time away is in doubt; and so
// it is of the last outage, which may have grown over good playing.
static bool is_stale(const Outages *outages, const Outage *outage, double ms, bool one_source) {
    const bool all_of_it = outage->kind == OUTAGE_UNPLUGGED && one_source &&
                           outage != &outages->items[MAX_OUTAGES - 1];
    return (outage->kind == OUTAGE_UNPLUGGED || outage->kind == OUTAGE_UNHEARD) &&
           ms > outage->from_ms + 1 && (all_of_it || ms > outage->until_ms - 3 * REJOIN_MS);
}

bool outages_garble(const Outages *outages, double ms, bool one_source) {
    for (size_t i = 0; i < outages->count; i++) {
        const Outage *outage = &outages->items[i];
        if (overlaps(outage, ms, ms) &&
            (outage->kind == OUTAGE_DROPOUT || is_stale(outages, outage, ms, one_source))) {
            return true;
        }
    }
    return false;
}
