#include "engine/time/tempo_map.h"

#include "engine/base/maths.h"

// The last span whose field at `key_offset` is at most `key`, or else the first.
static const TempoSpan *span_at(const TempoMap *map, size_t key_offset, double key) {
    const size_t begun = array_count_below(map->items, map->count, sizeof(TempoSpan), key_offset,
                                           nextafter(key, INFINITY));
    return &map->items[begun ? begun - 1 : 0];
}

bool tempo_map_change(TempoMap *map, double beat, double bpm) {
    const double beat_ms = MS_PER_MINUTE / bpm;
    if (map->count && ARRAY_LAST(map)->beat_ms == beat_ms) {
        return true;
    }
    const TempoSpan span = {beat, map->count ? tempo_map_ms(map, beat) : beat * beat_ms, beat_ms};
    return ARRAY_PUSH(map, span);
}

double tempo_map_ms(const TempoMap *map, double beat) {
    const TempoSpan *span = span_at(map, offsetof(TempoSpan, beat), beat);
    return span->ms + (beat - span->beat) * span->beat_ms;
}

double tempo_map_beat(const TempoMap *map, double ms) {
    const TempoSpan *span = span_at(map, offsetof(TempoSpan, ms), ms);
    return span->beat + (ms - span->ms) / span->beat_ms;
}

double tempo_map_beat_ms(const TempoMap *map, double beat) {
    return span_at(map, offsetof(TempoSpan, beat), beat)->beat_ms;
}
