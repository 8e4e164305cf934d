#include "src/session/absences.h"

#include <math.h>

// How long a device may have been gone before we know it: RtMidi has to be asked, once a second.
#define UNSEEN_MS 1200.0
#define REJOIN_MS 150.0 // from connecting to carrying messages

void absences_init(Absences *absences, const Wiring *wiring) {
    *absences = (Absences){0};
    for (size_t i = 0; i < MAX_SOURCES; i++) {
        absences->of[i].departures = wiring->inputs[i].departures;
        absences->of[i].played_ms = NAN;
    }
}

void absences_note(Absences *absences, const Wiring *wiring, bool playing, double now_ms,
                   Take *take) {
    for (size_t i = 0; i < MAX_SOURCES; i++) {
        const InputStatus *input = &wiring->inputs[i];
        Absence *absence = &absences->of[i];
        const bool left = input->departures != absence->departures && !absence->away;
        if (left && playing &&
            (!isnan(absence->played_ms) || wiring_device_count(wiring) == input->present)) {
            absence->away = true;
            absence->left_ms = fmax(absence->played_ms, now_ms - UNSEEN_MS);
            absence->counted = false;
        }
        if (absence->away && take_is_touched(take, absence->left_ms, now_ms + REJOIN_MS)) {
            take->dropouts += !absence->counted;
            absence->counted = true;
            outages_add(&take->outages,
                        (Outage){absence->left_ms, now_ms + REJOIN_MS, OUTAGE_UNPLUGGED});
        }
        absence->departures = input->departures;
        absence->away = absence->away && !input->present;
    }
}
