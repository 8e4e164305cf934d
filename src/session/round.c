#include "src/session/round.h"

#include "engine/base/maths.h"
#include "engine/exercise/identity.h"
#include "src/jack/timebase.h"

#include <time.h>

// How far ahead of the click the next pass is laid out. An adaptive drill waits as long as it
// dares, so as to hear as much of the pass before as it can.
#define PLAN_AHEAD_MS 5000.0
#define ADAPTIVE_PLAN_AHEAD_MS 500.0
#define SETTLE_MS 50.0 // for messages on their way through an inlet

static bool source_of(Round *round, uint8_t input, uint8_t *source) {
    if (!round->sources[input]) {
        if (!ARRAY_PUSH(&round->take.sources, round->rig->inputs.items[input].source)) {
            return false;
        }
        round->sources[input] = (uint8_t)round->take.sources.count;
    }
    *source = (uint8_t)(round->sources[input] - 1);
    return true;
}

// The result shows the latencies as they last stood while each device was there.
static bool note_conditions(Round *round) {
    const Rig *rig = round->rig;
    if (*rig->output.port) {
        round->take.output_latency = rig->output.latency;
    }
    for (uint8_t i = 0; i < (uint8_t)MAX_SOURCES; i++) {
        uint8_t source = 0;
        if (rig->inputs.items[i].present) {
            if (!source_of(round, i, &source)) {
                return false;
            }
            round->take.sources.items[source].latency = rig->inputs.items[i].source.latency;
        }
    }
    return true;
}

// Until the last beat that is scored.
static bool is_being_played(const Round *round, double now_ms) {
    const Take *take = &round->take;
    return !round->progress.finished ||
           now_ms < tempo_map_ms(&take->tempo, schedule_scored_end_beat(&take->schedule) - 1);
}

// False when memory runs out.
static bool take_event(Round *round, const Event *event) {
    if (event->kind != EVENT_MESSAGE) {
        return take_builder_event(&round->builder, event);
    }
    TakeMessage timed = {.ms = take_builder_ms(&round->builder, event->frame),
                         .message = event->midi.message};
    round->absences.of[event->midi.input].played_ms = timed.ms;
    return source_of(round, event->midi.input, &timed.source) && take_add(&round->take, timed) &&
           take_store_add(&round->store, timed);
}

static bool copy_match(Round *round) {
    return ARRAY_COPY(&round->take.schedule.sections, &match_schedule(&round->match)->sections);
}

static bool lay_opening(Round *round) {
    Take *take = &round->take;
    return scoring_is_game(round->drill.scoring)
               ? match_init(&round->match, round->drill.scoring, &take->rules.target,
                            &round->drill.game) &&
                     copy_match(round)
               : drill_extend(&round->drill, &round->progress, false, &take->schedule);
}

// Lays out the opening of the schedule, and queues it.
static bool queue_opening(Round *round, Fault *fault) {
    Take *take = &round->take;
    Driver *driver = round->rig->driver;
    const TransportMode mode = round->rig->setup.transport;
    round->progress = (DrillProgress){0};
    take->schedule.sections.count = take->tempo.count = 0;
    take->rules.target = drill_target(&round->drill);
    if (!lay_opening(round) || !tempo_map_change(&take->tempo, schedule_first_beat(&take->schedule),
                                                 take->rules.target.bpm)) {
        return FAIL_MEMORY(fault);
    }
    round->next_beat = schedule_first_beat(&take->schedule);
    round->number = core_new_round(driver->core);
    if (mode == TRANSPORT_FOLLOW) {
        transport_follow(driver, take->rules.target.bpm, take->rules.target.metre.beats);
    }
    return mode != TRANSPORT_LEAD ||
           transport_lead(driver,
                          (Position){round->next_beat, take->rules.target.bpm,
                                     section_cue(&take->schedule, take->schedule.sections.items)},
                          fault);
}

// Takes the host's tempo and metre. Returns whether they are news.
static bool adopt_host(Round *round) {
    double bpm = 0;
    Metre metre;
    const bool news = round->rig->setup.transport == TRANSPORT_FOLLOW &&
                      transport_query(round->rig->driver, &bpm, &metre) &&
                      (bpm != round->drill.bpm || metre.beats != round->drill.metre.beats ||
                       metre.unit != round->drill.metre.unit);
    if (news) {
        drill_adopt(&round->drill, bpm, metre);
        round->take.exercise = identity_of_drill(&round->drill);
        round->take.altered = true;
        round->take.daily = false;
    }
    return news;
}

static bool drain(Rig *rig, Round *round) {
    bool ok = true;
    for (Event event; core_receive(rig->driver->core, &event);) {
        if (round && event.round == round->number) {
            pthread_mutex_lock(&round->take_lock);
            ok = take_event(round, &event) && ok;
            pthread_mutex_unlock(&round->take_lock);
        }
        if (event.kind == EVENT_MESSAGE && rig->listener.message) {
            rig->listener.message(rig->listener.context, event.midi.input, event.frame,
                                  event.midi.message);
        }
    }
    return ok;
}

static bool plan_ahead(Round *round, double now_ms, double captured_ms) {
    Take *take = &round->take;
    const double ahead_ms =
        drill_is_adaptive(&round->drill) ? ADAPTIVE_PLAN_AHEAD_MS : PLAN_AHEAD_MS;
    while (!round->progress.finished &&
           tempo_map_ms(&take->tempo, schedule_end_beat(&take->schedule)) < now_ms + ahead_ms) {
        int32_t score = 0;
        const int32_t heard_beats = (int32_t)floor(tempo_map_beat(&take->tempo, captured_ms));
        if ((drill_is_adaptive(&round->drill) &&
             !take_score_excerpt(take, round->progress.pass_start_beat, heard_beats, &score)) ||
            !drill_extend(&round->drill, &round->progress, score >= round->drill.hold_score,
                          &take->schedule)) {
            return false;
        }
    }
    core_feed(round->rig->driver->core, &take->schedule, &round->next_beat);
    return true;
}

// A game's schedule follows from what has been played. Sets `*done` once its end has been heard.
static bool conduct(Round *round, double captured_ms, bool *done) {
    Take *take = &round->take;
    Hits hits = {0};
    const bool ok = take_find_hits(take, &hits) &&
                    match_hear(&round->match, &hits, &take->outages, captured_ms) &&
                    copy_match(round);
    ARRAY_CLEANUP(&hits);
    core_feed(round->rig->driver->core, &take->schedule, &round->next_beat);
    round->progress.finished = *done =
        tempo_map_beat(&take->tempo, captured_ms) >= match_end_beat(&round->match);
    return ok;
}

// Sets `*done` once all that belongs to the round was captured by `captured_ms`.
static bool check_end(Round *round, double captured_ms, bool *done) {
    const Take *take = &round->take;
    const double captured_beat = tempo_map_beat(&take->tempo, captured_ms);
    round->end_beat = fmax(round->end_beat, schedule_end_beat(&take->schedule));
    if (!round->progress.finished || captured_beat < round->end_beat) {
        return true;
    }
    Result so_far;
    if (!result_init(&so_far, take)) {
        return false;
    }
    // Half a beat more lets the player's closing downbeat in.
    const double behind_beats = fmax(0, so_far.assessment.behind_beats) + 0.5;
    round->end_beat = schedule_scored_end_beat(&take->schedule) +
                      fmin(behind_beats, target_silent_start(&take->rules.target));
    *done = captured_beat >= round->end_beat;
    result_cleanup(&so_far);
    return true;
}

static bool finish(Round *round, double end_ms, bool complete, Fault *fault) {
    Take *take = &round->take;
    core_new_round(round->rig->driver->core);
    transport_halt(round->rig->driver);
    round->over = true;
    pthread_mutex_lock(&round->take_lock);
    take->complete = complete;
    take->end_ms = end_ms;
    take_cut_to_end(take);
    take_recognise_keys(take);
    pthread_mutex_unlock(&round->take_lock);

    // The history comes before the WAV, whose disk may be slow.
    take_store_stop_capture(&round->store);
    round->scored = result_init(&round->result, take);
    if (round->scored) {
        take_store_finish(&round->store, take, &round->result);
    }
    const bool ok =
        !round->recorder || recorder_finish(round->recorder, render_length(take, take->rate_hz),
                                            round->store.tape, fault);
    round->recorder = NULL;
    return (round->scored || FAIL_MEMORY(fault)) && ok;
}

static bool advance(Round *round, int64_t now_frame, Fault *fault) {
    if (round->builder.paused) {
        return true;
    }
    if (!round->builder.started && adopt_host(round) && !queue_opening(round, fault)) {
        return false;
    }
    const double now_ms = round->builder.started ? take_builder_ms(&round->builder, now_frame)
                                                 : round->take.tempo.items[0].ms;
    const double captured_ms =
        now_ms - 1000.0 * (double)rig_longest_latency_frames(round->rig) / round->take.rate_hz -
        SETTLE_MS;
    bool done = false;
    pthread_mutex_lock(&round->take_lock);
    absences_note(&round->absences, &round->rig->inputs, is_being_played(round, now_ms), now_ms,
                  &round->take);
    const bool ok = note_conditions(round) &&
                    (scoring_is_game(round->match.game) ? conduct(round, captured_ms, &done)
                                                        : plan_ahead(round, now_ms, captured_ms) &&
                                                              check_end(round, captured_ms, &done));
    round->take.end_ms = now_ms;
    pthread_mutex_unlock(&round->take_lock);
    if (round->builder.started) {
        take_store_tend(&round->store, &round->take, round->builder.start_frame);
    }
    if (round->recorder) {
        const int64_t frame = render_frame_of_ms(&round->take, round->take.rate_hz, captured_ms);
        const int64_t taped = round->store.capture ? capture_frame(round->store.capture) : frame;
        recorder_advance(round->recorder, taped < frame ? taped : frame, round->store.tape);
    }
    return ok ? !done || finish(round, captured_ms, true, fault) : FAIL_MEMORY(fault);
}

static bool end_now(Round *round, bool complete, Fault *fault) {
    const double now_ms =
        round->builder.paused
            ? round->take.end_ms
            : take_builder_ms(&round->builder, core_frame(round->rig->driver->core));
    return round->over ||
           finish(round, round->builder.started ? now_ms : round->take.tempo.items[0].ms, complete,
                  fault);
}

bool round_poll(Rig *rig, Round *round, Fault *fault) {
    round = round && !round->over ? round : NULL;
    const bool tended = rig_tend(rig, fault);
    const int64_t now_frame = core_frame(rig->driver->core);
    const bool drained = drain(rig, round);
    const bool ok = tended && (drained || FAIL_MEMORY(fault)) &&
                    (!round || round->over || advance(round, now_frame, fault));
    if (!ok && round) {
        Fault later; // the first fault is the cause
        end_now(round, false, &later);
    }
    return ok;
}

bool round_stop(Round *round, int64_t command_frame, Fault *fault) {
    if (!round->over && round->builder.started) {
        pthread_mutex_lock(&round->take_lock);
        round->take.stopped = true;
        round->take.command_ms = command_frame == NO_COMMAND_FRAME
                                     ? INFINITY
                                     : take_builder_ms(&round->builder, command_frame);
        pthread_mutex_unlock(&round->take_lock);
    }
    return end_now(round, round->drill.repeats == REPEAT_ENDLESS, fault);
}

double round_heard_beat(const Round *round) {
    if (round->builder.paused) {
        return round->builder.paused_beat;
    }
    const TempoMap *tempo = &round->take.tempo;
    const double now_ms = take_builder_ms(&round->builder, core_frame(round->rig->driver->core)) -
                          round->rig->output.latency.ms;
    return tempo_map_beat(tempo, round->builder.started ? fmax(now_ms, tempo->items[0].ms)
                                                        : tempo->items[0].ms);
}

// An upper bound on the recording's length, which decides its kind of file.
static int64_t most_frames(const Round *round) {
    if (scoring_is_game(round->match.game)) {
        return (int64_t)(match_most_beats(&round->match) * 60 / round->drill.bpm *
                         round->take.rate_hz);
    }
    const double beats = 2.0 * (schedule_end_beat(&round->take.schedule) + MAX_COUNT_IN_BEATS) *
                         round->drill.repeats;
    const bool unbounded = round->drill.repeats == REPEAT_ENDLESS || round->drill.step_gap_bars;
    return unbounded ? INT64_MAX : (int64_t)(beats * 60 / MIN_BPM * round->take.rate_hz);
}

static bool begin(Round *round, const char *wav_path, Fault *fault) {
    Take *take = &round->take;
    if (scoring_is_game(round->drill.scoring) && round->rig->setup.transport == TRANSPORT_FOLLOW) {
        return FAIL(fault, "a game sets its own tempo; start again without --transport follow");
    }
    adopt_host(round);
    if (!queue_opening(round, fault) || !(note_conditions(round) || FAIL_MEMORY(fault))) {
        return false;
    }
    if (wav_path) {
        round->recorder = recorder_new(wav_path, take, &round->take_lock, &round->rig->setup.sounds,
                                       most_frames(round), fault);
        if (!round->recorder) {
            return false;
        }
    }
    core_feed(round->rig->driver->core, &take->schedule, &round->next_beat);
    if (round->rig->setup.transport == TRANSPORT_LEAD) {
        transport_roll(round->rig->driver);
    }
    return true;
}

Round *round_new(Rig *rig, const Drill *drill, const RoundSetup *setup, Fault *fault) {
    Round *round = calloc(1, sizeof *round);
    if (!round) {
        return FAIL_MEMORY_NULL(fault);
    }
    round->rig = rig;
    round->drill = *drill;
    pthread_mutex_init(&round->take_lock, NULL);
    take_init(&round->take, drill, setup->origin);
    round->take.rate_hz = rig->driver->rate_hz;
    round->take.extra_latency_ms = rig->setup.extra_latency_ms;
    round->take.started_s = time(NULL);
    round->take.paced_by_host = rig->setup.transport == TRANSPORT_FOLLOW;
    round->builder.take = &round->take;
    absences_init(&round->absences, &rig->inputs);
    take_store_init(&round->store, rig, setup->history, setup->audio_mb);
    if (!begin(round, setup->wav_path, fault)) {
        round->over = true;
        round_free(round);
        return NULL;
    }
    return round;
}

void round_free(Round *round) {
    if (!round) {
        return;
    }
    Fault ignored;
    end_now(round, false, &ignored);
    take_store_cleanup(&round->store);
    result_cleanup(&round->result);
    match_cleanup(&round->match);
    take_cleanup(&round->take);
    pthread_mutex_destroy(&round->take_lock);
    free(round);
}
