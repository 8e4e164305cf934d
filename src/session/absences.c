#include "src/session/absences.h"

#include <math.h>

// How long something may have been gone before we know it: a bridge's delay, and then a poll.
#define UNSEEN_MS 1200.0
#define ECHO_MS 110.0 // a2jmidid may repeat its last cycle as a device goes

void absences_init(Absences *absences, const Wiring *wiring) {
    *absences = (Absences){.output.departures = wiring->output_losses,
                           .had_device = wiring_device_count(wiring) > 0};
    for (size_t i = 0; i < MAX_SOURCES; i++) {
        absences->of[i].departures = wiring->inputs[i].departures;
        absences->of[i].played_ms = NAN;
    }
}

static void leave(Absence *absence, double left_ms) {
    absence->away = true;
    absence->left_ms = left_ms;
    absence->counted = false;
}

static void record(Absence *absence, OutageKind kind, double now_ms, Take *take) {
    if (absence->away && take_is_touched(take, absence->left_ms, now_ms + REJOIN_MS)) {
        take->dropouts += !absence->counted;
        absence->counted = true;
        outages_add(&take->outages, (Outage){absence->left_ms, now_ms + REJOIN_MS, kind});
    }
}

// Whether the player has had nothing to play on, not even the space bar.
static bool was_empty_handed(const Absences *absences, const Wiring *wiring) {
    bool empty = !absences->had_device;
    for (size_t i = 0; i < MAX_SOURCES; i++) {
        empty = empty && !wiring->inputs[i].typed;
    }
    return empty;
}

void absences_note(Absences *absences, const Wiring *wiring, bool playing, double now_ms,
                   Take *take) {
    for (size_t i = 0; i < MAX_SOURCES; i++) {
        const InputStatus *input = &wiring->inputs[i];
        Absence *absence = &absences->of[i];
        const bool left = input->departures != absence->departures && !absence->away;
        if (left && playing &&
            (!isnan(absence->played_ms) || wiring_device_count(wiring) == input->present)) {
            leave(absence, fmax(absence->played_ms - ECHO_MS, now_ms - UNSEEN_MS));
        } else if (playing && input->present && input->plugged_in &&
                   was_empty_handed(absences, wiring)) {
            leave(absence, fmin(now_ms, take->tempo.items[0].ms));
        }
        record(absence, OUTAGE_UNPLUGGED, now_ms, take);
        absence->departures = input->departures;
        absence->away = absence->away && !input->present;
    }
    absences->had_device = absences->had_device || wiring_device_count(wiring) > 0;

    Absence *output = &absences->output;
    if (playing && !output->away &&
        (wiring->output_lost || wiring->output_losses != output->departures)) {
        leave(output, now_ms - REJOIN_MS);
    }
    record(output, OUTAGE_UNHEARD, now_ms, take);
    output->departures = wiring->output_losses;
    output->away = output->away && wiring->output_lost;
}
