#include "midi/take.h"

#include "engine/maths.h"

#include <string.h>

const char *const LATENCY_BASIS_NAMES[LATENCY_BASES] = {"reported", "assumed", "calibrated"};

void take_init(Take *take, const Drill *drill, Origin origin) {
    *take = (Take){
        .origin = origin,
        .altered = drill->altered,
        .daily = drill->daily,
        .rules = {drill_target(drill), drill_is_plain(drill), drill->scoring,
                  drill->repeats == REPEAT_ENDLESS, drill->game},
    };
    memcpy(take->preset, drill->name, sizeof take->preset);
}

void take_cleanup(Take *take) {
    schedule_cleanup(&take->schedule);
    ARRAY_CLEANUP(&take->tempo);
    ARRAY_CLEANUP(&take->messages);
    ARRAY_CLEANUP(&take->sources);
}

bool take_add(Take *take, TakeMessage message) {
    if (!ARRAY_PUSH(&take->messages, message)) {
        return false;
    }
    // Sources differ in latency, so the order of arrival is not quite the order of playing.
    TakeMessage *place = ARRAY_LAST(&take->messages);
    for (; place > take->messages.items && place[-1].ms > message.ms; place--) {
        *place = place[-1];
    }
    *place = message;
    return true;
}

void take_cut_to_end(Take *take) {
    if (!take->rules.plain) {
        schedule_truncate(&take->schedule,
                          (int32_t)clamp(tempo_map_beat(&take->tempo, take->end_ms), 0, INT32_MAX));
    }
}

int64_t take_frame(const Take *take, double ms) {
    return nearest(ms * take->rate_hz / 1000);
}

bool take_is_reliable(const Take *take) {
    return take->dropouts == 0 && take->lost_messages == 0 && take->outages.count == 0;
}

bool take_find_hits(const Take *take, Hits *hits) {
    size_t latest[MAX_SOURCES][PAD_COUNT] = {0}; // one past the index of each pad's last hit
    for (size_t i = 0; i < take->messages.count; i++) {
        const TakeMessage *timed = &take->messages.items[i];
        const MidiMessage message = timed->message;
        const Kit *kit = &take->sources.items[timed->source].kit;
        const Pad pad =
            take->origin == ORIGIN_TIME_TABLE ? PAD_TAP : kit_pad(&kit->notes, message.key);
        size_t *on_pad = &latest[timed->source][pad];
        if (midi_is_hit(message)) {
            const Hit hit = {
                .ms = timed->ms,
                .aside = kit->left_out[pad]                          ? ASIDE_LEFT_OUT
                         : outages_garble(&take->outages, timed->ms) ? ASIDE_DROPOUT
                                                                     : ASIDE_NO,
                .choked_ms = INFINITY,
                .source = timed->source,
                .channel = take->origin < ORIGIN_NOTE_TABLE ? midi_channel(message) : 0,
                .note = message.key,
                .velocity = message.value,
                .pad = pad,
            };
            if (!ARRAY_PUSH(hits, hit)) {
                return false;
            }
            *on_pad = hits->count;
        } else if (midi_is_choke(message) && *on_pad) {
            Hit *hit = &hits->items[*on_pad - 1];
            hit->choked_ms = fminf(hit->choked_ms, (float)(timed->ms - hit->ms));
        }
    }
    for (size_t i = 0; i < take->sources.count; i++) {
        taps_filter(hits, (uint8_t)i, &take->sources.items[i].kit.filters);
    }
    return true;
}

static Performance performance_of(const Take *take, const Hits *hits) {
    Performance performance = {&take->schedule,      &take->tempo,  hits, 0,
                               take->rules.may_rest, &take->outages};
    for (size_t i = 0; i < take->sources.count; i++) {
        performance.together_ms =
            fmax(performance.together_ms, take->sources.items[i].kit.filters.together_ms);
    }
    return performance;
}

bool take_score_excerpt(const Take *take, int32_t from_beat, int32_t until_beat, int32_t *score) {
    Hits hits = {0};
    const Performance performance = performance_of(take, &hits);
    const bool ok = take_find_hits(take, &hits) &&
                    assess_excerpt(take->rules.scoring, &performance, from_beat, until_beat, score);
    ARRAY_CLEANUP(&hits);
    return ok;
}

bool result_init(Result *result, const Take *take) {
    *result = (Result){0};
    const Performance performance = performance_of(take, &result->hits);
    const bool ok = take_find_hits(take, &result->hits) &&
                    assessment_init(&result->assessment, &take->rules, &performance);
    if (!ok) {
        result_cleanup(result);
    }
    return ok;
}

void result_cleanup(Result *result) {
    ARRAY_CLEANUP(&result->hits);
    assessment_cleanup(&result->assessment);
}
