#include "engine/games/tunnel/missions.h"

#include "engine/base/rng.h"

#include <assert.h>

const MissionFacts MISSIONS[MISSION_COUNT] = {
    [MISSION_GOLD] = {"Collect", "gold", 30},
    [MISSION_NOTES] = {"Fly", "notes", 300},
    [MISSION_HOURGLASSES] = {"Collect", "hourglasses", 5},
    [MISSION_SHIELDS] = {"Collect", "shields", 5},
    [MISSION_DODGES] = {"Get past", "hazards", 60},
    [MISSION_AMMO] = {"Collect", "ammo", 5},
    [MISSION_MAGNETS] = {"Collect", "magnets", 3},
    [MISSION_SHOTS] = {"Shoot", "hazards", 3},
};

int32_t mission_count(Mission mission, const FlightTotals *totals) {
    const int32_t counts[MISSION_COUNT] = {
        [MISSION_GOLD] = totals->collected[THING_GOLD],
        [MISSION_NOTES] = totals->notes,
        [MISSION_HOURGLASSES] = totals->collected[THING_HOURGLASS],
        [MISSION_SHIELDS] = totals->collected[THING_SHIELD],
        [MISSION_DODGES] = totals->dodged,
        [MISSION_AMMO] = totals->collected[THING_AMMO],
        [MISSION_MAGNETS] = totals->collected[THING_MAGNET],
        [MISSION_SHOTS] = totals->shot,
    };
    return counts[mission];
}

Mission mission_of_day(uint64_t yyyymmdd, int tier) {
    static const Mission TIERS[DAILY_MISSIONS + 1] = {MISSION_GOLD, MISSION_SHIELDS, MISSION_AMMO,
                                                      MISSION_COUNT};
    assert(tier >= 0 && tier < DAILY_MISSIONS);
    Rng rng = {~yyyymmdd};
    for (int earlier = 0; earlier < tier; earlier++) {
        rng_next(&rng);
    }
    return (Mission)(TIERS[tier] + rng_next(&rng) % (TIERS[tier + 1] - TIERS[tier]));
}
