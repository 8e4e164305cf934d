#include "src/core/take_builder.h"

#include "engine/base/maths.h"
#include "src/core/render.h"

double take_builder_ms(const TakeBuilder *builder, int64_t frame) {
    return 1000.0 * (double)(frame - builder->zero_frame) / builder->take->rate_hz;
}

// The host's tempo at the first beat becomes the round's own.
static void note_first_tempo(TakeBuilder *builder, double bpm) {
    Take *take = builder->take;
    TempoSpan *first = &take->tempo.items[0];
    if (bpm != take->rules.target.bpm) {
        take->rules.target.bpm = bpm;
        *first = (TempoSpan){first->beat, first->beat * MS_PER_MINUTE / bpm, MS_PER_MINUTE / bpm};
    }
    builder->zero_frame = builder->start_frame + render_frame_of_beat(take, take->rate_hz, 0);
}

static bool note_tempo(TakeBuilder *builder, const Event *event) {
    Take *take = builder->take;
    TempoMap *tempo = &take->tempo;
    if (event->tempo.beat == tempo->items[0].beat && fabs(event->tempo.exact_frame) < 1) {
        note_first_tempo(builder, event->tempo.bpm);
        return true;
    }
    const TempoSpan span = {event->tempo.beat,
                            tempo->items[0].ms + 1000 * event->tempo.exact_frame / take->rate_hz,
                            MS_PER_MINUTE / event->tempo.bpm};
    const double reached_beat =
        builder->paused ? builder->paused_beat : tempo_map_beat(tempo, span.ms);
    builder->paused = false;
    while (tempo->count > 1 && ARRAY_LAST(tempo)->beat >= span.beat) {
        tempo->count--;
    }
    if (span.beat <= ARRAY_LAST(tempo)->beat) {
        return true;
    }
    // A map has no holes, so a pause or a jump is spread over the way from the last whole beat.
    if (fabs(tempo_map_ms(tempo, span.beat) - span.ms) > 1e-3) {
        const double from_beat =
            fmax(ARRAY_LAST(tempo)->beat, ceil(fmin(reached_beat, span.beat)) - 1);
        const double from_ms = tempo_map_ms(tempo, from_beat);
        take->paced_by_host = true;
        tempo->count -= from_beat == ARRAY_LAST(tempo)->beat;
        if (!ARRAY_PUSH(tempo,
                        (TempoSpan){from_beat, from_ms,
                                    fmax(span.ms - from_ms, 1e-3) / (span.beat - from_beat)})) {
            return false;
        }
    }
    return ARRAY_PUSH(tempo, span);
}

static void note_outage(TakeBuilder *builder, const Event *event) {
    Take *take = builder->take;
    const double heard_ms = take->output_latency.ms + take->extra_latency_ms;
    const double from_ms = take_builder_ms(builder, event->frame) - heard_ms;
    Outage outage = {from_ms, take_builder_ms(builder, event->frame + event->frames) - heard_ms,
                     event->kind == EVENT_JUMP ? OUTAGE_JUMP : OUTAGE_STALL};
    if (event->kind == EVENT_DROPOUT) {
        // Strokes in the gap are lost, or else a bridge hands them over as the next cycle starts.
        outage = (Outage){from_ms, outage.until_ms + 1000.0 / take->rate_hz, OUTAGE_DROPOUT};
        for (size_t i = 0; i < take->sources.count; i++) {
            outage.from_ms = fmin(outage.from_ms, from_ms - take->sources.items[i].latency.ms);
        }
    }
    // The demo's drummer lives on the server's frames, so a stall is nothing to it. Nor does it
    // last on the take's clock, which stood still too.
    const bool stall = event->kind == EVENT_STALL;
    if (builder->started && !builder->paused && !(stall && take->origin == ORIGIN_DEMO) &&
        take_is_touched(take, outage.from_ms, stall ? outage.from_ms : outage.until_ms)) {
        take->dropouts++;
        outages_add(&take->outages, outage);
    }
}

bool take_builder_event(TakeBuilder *builder, const Event *event) {
    if (event->kind == EVENT_STARTED) {
        builder->started = true;
        builder->start_frame = event->frame;
        note_first_tempo(builder, builder->take->rules.target.bpm);
    } else if (event->kind == EVENT_PAUSED) {
        builder->paused = true;
        builder->paused_beat = event->tempo.beat;
    } else if (event->kind == EVENT_DROPOUT || event->kind == EVENT_STALL ||
               event->kind == EVENT_JUMP) {
        note_outage(builder, event);
    } else if (event->kind == EVENT_LOST &&
               take_is_touched(builder->take, builder->take->end_ms, builder->take->end_ms)) {
        builder->take->lost_messages += event->count;
    }
    return event->kind != EVENT_TEMPO || note_tempo(builder, event);
}
