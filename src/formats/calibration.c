#include "src/formats/calibration.h"

#include "src/formats/ini_reader.h"
#include "src/formats/paths.h"
#include "src/formats/text.h"
#include "src/formats/value.h"

#include <math.h>

#define FILE_NAME "latency.ini"

static const char *const SECTIONS[TERM_COUNT] = {"output", "midi", "audio-in"};

Calibration calibration_of(LatencyTerm term, const char *route, uint32_t rate_hz,
                           uint32_t period_frames) {
    Calibration calibration = {.term = term,
                               .rate_hz = (int32_t)rate_hz,
                               .period_frames = (int32_t)period_frames,
                               .ms = NAN};
    TEXT_CLEAN(calibration.route, route);
    // Stored routes have commas for semicolons.
    for (char *mark = strchr(calibration.route, ';'); mark; mark = strchr(mark, ';')) {
        *mark = ',';
    }
    return calibration;
}

static bool on_entry(void *context, const IniEntry *entry, Fault *fault) {
    enum { ROUTE, RATE, PERIOD, MS };
    static const char *const KEYS[] = {"route", "rate", "period", "ms"};
    Calibrations *calibrations = context;
    const int term = value_choice(entry->section, SECTIONS, TERM_COUNT, fault);
    if (term < 0 || !entry->key) {
        return term >= 0 &&
               (ARRAY_PUSH(calibrations, calibration_of((LatencyTerm)term, "", 0, 0)) ||
                FAIL_MEMORY(fault));
    }
    Calibration *calibration = ARRAY_LAST(calibrations);
    switch (value_choice(entry->key, KEYS, COUNT_OF(KEYS), fault)) {
    case ROUTE:
        return VALUE_TEXT(entry->text, calibration->route, fault);
    case RATE:
        return value_whole(entry->value, MIN_RATE_HZ, MAX_RATE_HZ, &calibration->rate_hz, fault);
    case PERIOD:
        return value_whole(entry->value, 1, INT32_MAX, &calibration->period_frames, fault);
    case MS:
        return value_number(entry->value, -MAX_LATENCY_MS, MAX_LATENCY_MS, &calibration->ms, fault);
    default:
        return false;
    }
}

bool calibrations_load(Calibrations *calibrations, Fault *fault) {
    return ini_read_config(FILE_NAME, on_entry, calibrations, fault);
}

bool calibrations_save(const Calibrations *calibrations, Fault *fault) {
    PendingFile pending;
    if (!pending_file_open_config(&pending, FILE_NAME, fault)) {
        return false;
    }
    fputs("# `tempolock calibrate` rewrites this file.\n", pending.file);
    for (size_t i = 0; i < calibrations->count; i++) {
        const Calibration *calibration = &calibrations->items[i];
        if (!isnan(calibration->ms)) {
            fprintf(pending.file, "\n[%s]\n", SECTIONS[calibration->term]);
            ini_write(pending.file, "route", calibration->route);
            fprintf(pending.file, "rate = %d\nperiod = %d\nms = %.6f\n", calibration->rate_hz,
                    calibration->period_frames, calibration->ms);
        }
    }
    return pending_file_close(&pending, true, fault);
}

static Calibration *find(const Calibrations *calibrations, const Calibration *wanted) {
    for (size_t i = 0; i < calibrations->count; i++) {
        Calibration *known = &calibrations->items[i];
        if (known->term == wanted->term && known->rate_hz == wanted->rate_hz &&
            known->period_frames == wanted->period_frames &&
            strcmp(known->route, wanted->route) == 0) {
            return known;
        }
    }
    return NULL;
}

void calibrations_apply(const Calibrations *calibrations, const Calibration *wanted,
                        Latency *latency) {
    const Calibration *known = find(calibrations, wanted);
    if (known && !isnan(known->ms)) {
        *latency = (Latency){known->ms, LATENCY_CALIBRATED};
    }
}

bool calibrations_set(Calibrations *calibrations, const Calibration *calibration) {
    Calibration *known = find(calibrations, calibration);
    if (known) {
        known->ms = calibration->ms;
    }
    return known || ARRAY_PUSH(calibrations, *calibration);
}
