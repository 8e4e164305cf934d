#include "src/session/typing.h"

enum { PLAIN = 100, GHOST = 70, ACCENT = 120 };

static const struct {
    Scoring game;
    int key;
    Zone zone;
    uint8_t velocity;
} KEYS[] = {
    {SCORING_TUNNEL, ' ', ZONE_SNARE, GHOST}, {SCORING_TUNNEL, 'a', ZONE_SNARE, ACCENT},
    {SCORING_TUNNEL, 'f', ZONE_KICK, PLAIN},  {SCORING_SALVO, ' ', ZONE_SNARE, PLAIN},
    {SCORING_SALVO, 's', ZONE_TOM_1, PLAIN},  {SCORING_SALVO, 'm', ZONE_TOM_3, PLAIN},
    {SCORING_SALVO, 'r', ZONE_RIDE, PLAIN},
};

const char *typing_help(Scoring scoring) {
    return scoring == SCORING_TUNNEL ? "Space plays, a accents, f fires"
                                     : "Space shoots, s pings, m moves, r reshuffles";
}

bool typing_strike(Rig *rig, const Round *round, int key) {
    for (size_t i = 0; round && !round->over && i < COUNT_OF(KEYS); i++) {
        if (KEYS[i].game == round->match.game && KEYS[i].key == key) {
            inputs_tap(&rig->inputs, ZONES[KEYS[i].zone].general_midi, KEYS[i].velocity);
            return true;
        }
    }
    // Beside a kit, a stray key must not spoil a drill.
    const bool taps = key == ' ' && inputs_device_count(&rig->inputs) == 0;
    if (taps) {
        inputs_tap(&rig->inputs, ZONES[ZONE_SNARE].general_midi, PLAIN);
    }
    return taps;
}
