#include "src/session/demo_player.h"

#define AHEAD_MS 1500.0
#define STRAY_MS 150.0 // no stroke comes this long before its beat

static double next_beat_ms(const DemoPlayer *demo) {
    return tempo_map_ms(&demo->tempo, demo->player.beat) + demo->player.late_ms;
}

static bool make_strokes(DemoPlayer *demo, const Round *round) {
    const Schedule *schedule = &round->take.schedule;
    if (!schedule_map_tempo(schedule,
                            demo->mapped ? demo->mapped_beat : schedule_first_beat(schedule),
                            &demo->tempo)) {
        return false;
    }
    demo->mapped = true;
    demo->mapped_beat = schedule_end_beat(schedule);

    const double until_ms = tempo_map_ms(&demo->tempo, round_heard_beat(round)) + AHEAD_MS;
    while (demo->player.beat < schedule_end_beat(schedule) && next_beat_ms(demo) < until_ms) {
        if (!player_play_beat(&demo->player, schedule, &demo->tempo, &demo->waiting)) {
            return false;
        }
    }
    return ARRAY_SORT(&demo->waiting, Hit, ms);
}

// A game is pure, so it can be played through beforehand, and those strokes then played for real.
static bool rehearse(DemoPlayer *demo, const Round *round) {
    const Rules *rules = &round->take.rules;
    Match match;
    const bool ok = match_init(&match, rules->scoring, &rules->target, &rules->game) &&
                    match_simulate(&match, rng_next(&demo->player.rng), &demo->waiting);
    match_cleanup(&match);
    return ok;
}

// The time before which strokes can be sent now.
static double horizon_ms(const DemoPlayer *demo, const Round *round) {
    if (scoring_is_game(round->match.game)) {
        return round->take.end_ms + AHEAD_MS;
    }
    // Strokes go out in order, so those near the next beat wait until it has been made.
    const bool last = round->progress.finished && demo->player.beat == demo->mapped_beat;
    return last ? INFINITY : next_beat_ms(demo) - STRAY_MS;
}

bool demo_player_follow(DemoPlayer *demo, const Round *round, Fault *fault) {
    if (!round->builder.started || round->over) {
        return true;
    }
    const bool fresh = round->builder.start_frame != demo->start_frame;
    if (fresh) {
        demo->start_frame = round->builder.start_frame;
        demo->mapped = false;
        demo->tempo.count = demo->waiting.count = 0;
        demo->player = (Player){demo->player.style, demo->player.habits, demo->player.rng};
    }
    if (!(scoring_is_game(round->match.game) ? !fresh || rehearse(demo, round)
                                             : make_strokes(demo, round))) {
        return FAIL_MEMORY(fault);
    }

    const double until_ms = horizon_ms(demo, round);
    Hits *waiting = &demo->waiting;
    size_t sent = 0;
    for (; sent < waiting->count && waiting->items[sent].ms < until_ms; sent++) {
        const Hit *hit = &waiting->items[sent];
        // Like a person, it plays to the click as that leaves the speakers.
        const int64_t frame = round->builder.zero_frame +
                              take_frame(&round->take, hit->ms + round->take.output_latency.ms);
        if (!midi_sender_send(demo->sender, (uint32_t)frame,
                              midi_message(MIDI_NOTE_ON, hit->channel, hit->note, hit->velocity))) {
            break;
        }
    }
    ARRAY_DROP_FIRST(waiting, sent);
    return true;
}

void demo_player_cleanup(DemoPlayer *demo) {
    ARRAY_CLEANUP(&demo->tempo);
    ARRAY_CLEANUP(&demo->waiting);
}
