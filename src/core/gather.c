#include "src/core/gather.h"

#include "engine/maths.h"
#include "src/core/render.h"

double gather_ms(const Gather *gather, int64_t frame) {
    return 1000.0 * (double)(frame - gather->zero_frame) / gather->take->rate_hz;
}

// The host's tempo at the first beat becomes the round's own.
static void note_first_tempo(Gather *gather, double bpm) {
    Take *take = gather->take;
    TempoSpan *first = &take->tempo.items[0];
    if (bpm != take->rules.target.bpm) {
        take->rules.target.bpm = bpm;
        *first = (TempoSpan){first->beat, first->beat * MS_PER_MINUTE / bpm, MS_PER_MINUTE / bpm};
    }
    gather->zero_frame = gather->start_frame + render_frame_of_beat(take, take->rate_hz, 0);
}

static bool note_tempo(Gather *gather, const Event *event) {
    Take *take = gather->take;
    TempoMap *tempo = &take->tempo;
    if (event->tempo.beat == tempo->items[0].beat && fabs(event->tempo.exact_frame) < 1) {
        note_first_tempo(gather, event->tempo.bpm);
        return true;
    }
    const TempoSpan span = {event->tempo.beat,
                            tempo->items[0].ms + 1000 * event->tempo.exact_frame / take->rate_hz,
                            MS_PER_MINUTE / event->tempo.bpm};
    const double reached_beat =
        gather->paused ? gather->paused_beat : tempo_map_beat(tempo, span.ms);
    gather->paused = false;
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

static void note_outage(Gather *gather, const Event *event) {
    Take *take = gather->take;
    const double heard_ms = take->output_latency.ms + take->extra_latency_ms;
    const double from_ms = gather_ms(gather, event->frame) - heard_ms;
    Outage outage = {from_ms, gather_ms(gather, event->frame + event->frames) - heard_ms,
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
    if (gather->started && !gather->paused && !(stall && take->origin == ORIGIN_DEMO) &&
        take_is_touched(take, outage.from_ms, stall ? outage.from_ms : outage.until_ms)) {
        take->dropouts++;
        outages_add(&take->outages, outage);
    }
}

bool gather_event(Gather *gather, const Event *event) {
    if (event->kind == EVENT_STARTED) {
        gather->started = true;
        gather->start_frame = event->frame;
        note_first_tempo(gather, gather->take->rules.target.bpm);
    } else if (event->kind == EVENT_PAUSED) {
        gather->paused = true;
        gather->paused_beat = event->tempo.beat;
    } else if (event->kind == EVENT_DROPOUT || event->kind == EVENT_STALL ||
               event->kind == EVENT_JUMP) {
        note_outage(gather, event);
    } else if (event->kind == EVENT_LOST &&
               take_is_touched(gather->take, gather->take->end_ms, gather->take->end_ms)) {
        gather->take->lost_messages += event->count;
    }
    return event->kind != EVENT_TEMPO || note_tempo(gather, event);
}
