#include "src/report/game_json.h"
#include "src/report/salvo_wording.h"

json_t *flight_json(const Flight *flight) {
    json_t *collected = json_object();
    for (int thing = THING_SHIELD; thing <= THING_GOLD; thing++) {
        json_object_set_new(collected, THING_NAMES[thing],
                            json_integer(flight->totals.collected[thing]));
    }
    return json_pack("{si si ss? si si si si so}", "score", flight->score, "sector",
                     flight_sector(flight), "cause",
                     flight->fate == FATE_FLYING ? NULL : fate_name(flight->fate), "notes",
                     flight->totals.notes, "scratches", flight->scratches, "passed",
                     flight->totals.dodged, "shot", flight->totals.shot, "collected", collected);
}

// What one side has done to the other's fleet.
static json_t *side_json(const Duel *duel, Side side) {
    const ShotMap *map = &duel->shot_maps[side_against(side)];
    return json_pack("{si si si si sb}", "shots", map->shots, "hits", shot_map_hits(map), "sunk",
                     map->count - shot_map_afloat(map), "pings", map->pings, "moved",
                     duel->moved[side]);
}

json_t *battle_json(const Battle *battle) {
    static const char *const WINNERS[] = {"player", "opponent", NULL};
    const SalvoRules *rules = &battle->rules;
    json_t *steps = json_array();
    for (int32_t step = 0; step < rules->size; step++) {
        const Moments *errors = &battle->errors_ms[step];
        json_array_append_new(steps,
                              json_pack("{ss so so so}", "step", phrase_step(rules, step).text,
                                        "strokes", json_figure(errors->count), "offset_ms",
                                        json_figure(moments_mean(errors)), "spread_ms",
                                        json_figure(moments_deviation(errors))));
    }
    return json_pack("{si si ss sb ss? so so so}", "size", rules->size, "subdivision",
                     rules->subdivision, "strength", STRENGTH_NAMES[rules->strength], "silent",
                     rules->silent, "winner", WINNERS[battle->duel.winner], "player",
                     side_json(&battle->duel, SIDE_PLAYER), "opponent",
                     side_json(&battle->duel, SIDE_OPPONENT), "steps", steps);
}
