#include "src/files/game_json.h"

json_t *flight_json(const Flight *flight) {
    json_t *collected = json_object();
    for (int thing = THING_SHIELD; thing <= THING_GOLD; thing++) {
        json_object_set_new(collected, THING_NAMES[thing],
                            json_integer(flight->haul.collected[thing]));
    }
    return json_pack("{si si ss? si si si si so}", "score", flight->score, "sector",
                     flight_sector(flight), "cause",
                     flight->fate == FATE_FLYING ? NULL : fate_name(flight->fate), "notes",
                     flight->haul.notes, "scratches", flight->scratches, "passed",
                     flight->haul.dodged, "shot", flight->haul.shot, "collected", collected);
}
