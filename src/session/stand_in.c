#include "src/session/stand_in.h"

#define AHEAD_MS 1500.0
#define STRAY_MS 150.0 // no stroke comes this long before its beat

static double next_beat_ms(const StandIn *stand_in) {
    return tempo_map_ms(&stand_in->tempo, stand_in->player.beat) + stand_in->player.late_ms;
}

static bool make_strokes(StandIn *stand_in, const Round *round) {
    const Schedule *schedule = &round->take.schedule;
    if (!schedule_map_tempo(
            schedule, stand_in->mapped ? stand_in->mapped_beat : schedule_first_beat(schedule),
            &stand_in->tempo)) {
        return false;
    }
    stand_in->mapped = true;
    stand_in->mapped_beat = schedule_end_beat(schedule);

    const double until_ms = tempo_map_ms(&stand_in->tempo, round_heard_beat(round)) + AHEAD_MS;
    while (stand_in->player.beat < schedule_end_beat(schedule) &&
           next_beat_ms(stand_in) < until_ms) {
        if (!player_play_beat(&stand_in->player, schedule, &stand_in->tempo, &stand_in->waiting)) {
            return false;
        }
    }
    return ARRAY_SORT(&stand_in->waiting, Hit, ms);
}

// A game is pure, so it can be played through beforehand, and those strokes then played for real.
static bool rehearse(StandIn *stand_in, const Round *round) {
    const Rules *rules = &round->take.rules;
    Match match;
    const bool ok = match_init(&match, rules->scoring, &rules->target, &rules->game) &&
                    match_simulate(&match, rng_next(&stand_in->player.rng), &stand_in->waiting);
    match_cleanup(&match);
    return ok;
}

// The time before which strokes can be sent now.
static double horizon_ms(const StandIn *stand_in, const Round *round) {
    if (scoring_is_game(round->match.game)) {
        return round->take.end_ms + AHEAD_MS;
    }
    // Strokes go out in order, so those near the next beat wait until it has been made.
    const bool last = round->progress.finished && stand_in->player.beat == stand_in->mapped_beat;
    return last ? INFINITY : next_beat_ms(stand_in) - STRAY_MS;
}

bool stand_in_follow(StandIn *stand_in, const Round *round, Fault *fault) {
    if (!round->gather.started || round->over) {
        return true;
    }
    const bool fresh = round->gather.start_frame != stand_in->start_frame;
    if (fresh) {
        stand_in->start_frame = round->gather.start_frame;
        stand_in->mapped = false;
        stand_in->tempo.count = stand_in->waiting.count = 0;
        stand_in->player =
            (Player){stand_in->player.style, stand_in->player.habits, stand_in->player.rng};
    }
    if (!(scoring_is_game(round->match.game) ? !fresh || rehearse(stand_in, round)
                                             : make_strokes(stand_in, round))) {
        return FAIL_MEMORY(fault);
    }

    const double until_ms = horizon_ms(stand_in, round);
    Hits *waiting = &stand_in->waiting;
    size_t sent = 0;
    for (; sent < waiting->count && waiting->items[sent].ms < until_ms; sent++) {
        const Hit *hit = &waiting->items[sent];
        // Like a person, it plays to the click as that leaves the speakers.
        const int64_t frame = round->gather.zero_frame +
                              take_frame(&round->take, hit->ms + round->take.output_latency.ms);
        if (!puppet_play(stand_in->puppet, (uint32_t)frame,
                         midi_message(MIDI_NOTE_ON, hit->channel, hit->note, hit->velocity))) {
            break;
        }
    }
    ARRAY_DROP_FIRST(waiting, sent);
    return true;
}

void stand_in_cleanup(StandIn *stand_in) {
    ARRAY_CLEANUP(&stand_in->tempo);
    ARRAY_CLEANUP(&stand_in->waiting);
}
