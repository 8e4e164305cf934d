// One round on the rig: it feeds the core its schedule, gathers the take, and scores it.
#pragma once

#include "src/core/take_builder.h"
#include "src/session/absences.h"
#include "src/session/recorder.h"
#include "src/session/take_store.h"

typedef struct {
    Rig *rig;
    Drill drill;
    DrillProgress progress;
    Match match;       // in place of `progress`, where the drill is a game
    uint32_t number;   // the core's
    int32_t next_beat; // to feed
    double end_beat;   // of capture; it moves out for a player who is behind

    TakeBuilder builder;
    bool over;
    uint8_t sources[MAX_SOURCES]; // each input's place in the take, plus one

    Absences absences;

    Take take;
    pthread_mutex_t take_lock; // against the recorder
    Recorder *recorder;
    TakeStore store;
    bool scored;
    Result result;
} Round;

typedef struct {
    Origin origin;
    const char *wav_path; // may be NULL
    History *history;     // likewise
    int32_t audio_mb;     // of the module's sound that the history may hold
} RoundSetup;

// Starts the count-in.
Round *round_new(Rig *rig, const Drill *drill, const RoundSetup *setup, Fault *fault);
void round_free(Round *round);

// Call it every few milliseconds, with or without a round: it tends the rig, passes on what was
// played, and ends the round when its time is up. If it fails, the round is over too, and scored as
// far as it went.
bool round_poll(Rig *rig, Round *round, Fault *fault);

// Ends the round now, unless it is over. Only an endless one is complete after that. What was
// hit from the core's frame `command_frame` on was the command, and is not scored.
bool round_stop(Round *round, int64_t command_frame, Fault *fault);

#define NO_COMMAND_FRAME INT64_MAX

// The beat that the player hears now.
double round_heard_beat(const Round *round);
