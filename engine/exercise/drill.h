// A recipe for a schedule: a few parts, played in order, one pass after another. A level is the
// simplest drill: a part with the click and a part without, once.
#pragma once

#include "engine/games/game_rules.h"
#include "engine/scoring/score.h"
#include "engine/time/schedule.h"

typedef struct {
    SectionKind kind; // click, silent or rest
    int32_t bars;
    Metre metre;                 // zero for the drill's own
    double bpm_pct, end_bpm_pct; // of the pass's tempo
    double mute_pct, end_mute_pct;
    Grid grid;
    double gate_ms;
    Pattern pattern;
} DrillBlock;

enum { REPEAT_ENDLESS = 0, COUNT_IN_ONE_BAR = -1 };

typedef struct {
    char name[NAME_SIZE]; // empty for a round made from flags alone
    char title[NAME_SIZE];
    char about[TEXT_SIZE];

    double bpm;
    double high_bpm;          // above `bpm` where a seed picks the tempo between the two
    double drawn_from_bpm[2]; // those two, once it has; 0 otherwise
    Metre metre;
    int32_t count_in_beats;
    int32_t return_bars;
    Scoring scoring;
    bool coached;   // the coach sets its tempo and its gaps, unless it is altered
    bool altered;   // it is no longer the preset that it is named after
    bool home_made; // it is no exercise that everyone has, and so no Daily
    bool seeded, daily;
    uint64_t seed;

    int32_t repeats;
    // After a pass that scores at least `hold_score`, the tempo and the gaps grow by these steps.
    int32_t hold_score;
    double step_bpm;
    int32_t step_gap_bars;

    GameRules game; // where the scoring is a game's, which then lays out the schedule itself

    size_t block_count;
    DrillBlock blocks[MAX_DRILL_BLOCKS];
} Drill;

DrillBlock drill_block(SectionKind kind, int32_t bars);

// One plain round in 4/4, with a bar of count-in.
Drill drill_plain(double bpm, int32_t audible_bars, int32_t silent_bars);

// Whether it is click, then silence, once, at one tempo: all that the classic score can judge.
bool drill_is_plain(const Drill *drill);

bool drill_is_adaptive(const Drill *drill); // whether what comes next depends on the playing
bool drill_wants_seed(const Drill *drill);
void drill_set_seed(Drill *drill, uint64_t seed);

// Puts all of it at a host's tempo and metre. A click pattern that no longer fits becomes plain.
void drill_adopt(Drill *drill, double bpm, Metre metre);

// Gives an endless drill a few passes, for where there is no one to stop it.
void drill_bound(Drill *drill);

// The drill's opening: the bars up to its first gap, and that gap.
Target drill_target(const Drill *drill);

// How far a drill has got. A zeroed one is at the start.
typedef struct {
    int32_t passes, steps;
    int32_t pass_start_beat; // of the latest pass
    bool finished;           // the schedule is whole
} DrillProgress;

// Appends the next pass, with the count-in before the first and the return bars after the last.
// `held` says whether the pass before earned its step. False when memory runs out.
bool drill_extend(const Drill *drill, DrillProgress *progress, bool held, Schedule *schedule);

// The whole schedule of a drill that has an end, for a player who holds every pass.
bool drill_unroll(const Drill *drill, Schedule *schedule);
