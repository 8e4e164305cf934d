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

bool outages_garble(const Outages *outages, double ms) {
    for (size_t i = 0; i < outages->count; i++) {
        const Outage *outage = &outages->items[i];
        // The end is set a poll after the connection is made, and hits have their latency taken
        // off.
        // PipeWire holds them up while it changes outputs, too.
        const bool stale = (outage->kind == OUTAGE_UNPLUGGED || outage->kind == OUTAGE_UNHEARD) &&
                           ms > outage->until_ms - 2 * REJOIN_MS;
        if ((outage->kind == OUTAGE_DROPOUT || stale) && overlaps(outage, ms, ms)) {
            return true;
        }
    }
    return false;
}
