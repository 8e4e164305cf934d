#include "engine/tunnel/missions.h"

#include "engine/rng.h"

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

int32_t mission_count(Mission mission, const Haul *haul) {
    const int32_t counts[MISSION_COUNT] = {
        [MISSION_GOLD] = haul->collected[THING_GOLD],
        [MISSION_NOTES] = haul->notes,
        [MISSION_HOURGLASSES] = haul->collected[THING_HOURGLASS],
        [MISSION_SHIELDS] = haul->collected[THING_SHIELD],
        [MISSION_DODGES] = haul->dodged,
        [MISSION_AMMO] = haul->collected[THING_AMMO],
        [MISSION_MAGNETS] = haul->collected[THING_MAGNET],
        [MISSION_SHOTS] = haul->shot,
    };
    return counts[mission];
}

// One for each of the first three sectors.
Errands errands_of_day(uint64_t yyyymmdd) {
    static const Mission TIERS[DAILY_MISSIONS + 1] = {MISSION_GOLD, MISSION_SHIELDS, MISSION_AMMO,
                                                      MISSION_COUNT};
    Errands errands = {0};
    Rng rng = {~yyyymmdd};
    for (int i = 0; i < DAILY_MISSIONS; i++) {
        errands.missions[i] = (Mission)(TIERS[i] + rng_next(&rng) % (TIERS[i + 1] - TIERS[i]));
    }
    return errands;
}

void errands_add(Errands *errands, const Haul *haul) {
    for (int i = 0; i < DAILY_MISSIONS; i++) {
        errands->done[i] += mission_count(errands->missions[i], haul);
    }
}
