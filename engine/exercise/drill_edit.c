#include "engine/exercise/drill_edit.h"

#include "engine/base/maths.h"
#include "engine/exercise/drill.h"
#include "engine/exercise/part_round.h"
#include "engine/exercise/song_round.h"

enum { TRAINER_PASSES = 8, MOST_STEP_BPM = 20 };

const char *const FIELD_NAMES[FIELD_COUNT] = {"Tempo",    "Bars",        "Gap",    "Passes",
                                              "Speed up", "Subdivision", "Swing",  "Metre",
                                              "Part",     "Loop from",   "Loop to"};
const char *const SUBDIVISION_NAMES[MAX_STEPS_PER_BEAT + 1] = {
    "anything",    "quarters",   "eighths",    "triplets",      "sixteenths",
    "quintuplets", "sextuplets", "septuplets", "thirty-seconds"};

static const double SWINGS[] = {0.5, 0.54, 0.58, 0.62, 0.667, 0.7, 0.75};
static const Metre METRES[] = {{2, 4}, {3, 4}, {4, 4}, {5, 4}, {6, 4},  {7, 4},
                               {5, 8}, {6, 8}, {7, 8}, {9, 8}, {11, 8}, {12, 8}};

typedef struct {
    int32_t first_bar, bars, of_bars;
} Loop;

static Loop loop_of(const Exercise *exercise) {
    const SongPlan *song = &exercise->song;
    const PartPlan *plan = &exercise->plan;
    return song->song   ? (Loop){song->first_bar, song->bars, song->song->bars}
           : plan->part ? (Loop){plan->first_bar, plan->bars, plan->part->bars}
                        : (Loop){0};
}

static bool plays_songs_part(const Exercise *exercise) {
    return exercise->song.song && exercise->plan.part &&
           exercise->plan.part == exercise->song.song->part;
}

static bool has_rests(const Exercise *exercise) {
    return exercise->drill.scoring == SCORING_RE_ENTRY;
}

bool field_applies(const Exercise *exercise, Field field) {
    const bool plain = !exercise->plan.part && !exercise->song.song;
    const int32_t steps = exercise->drill.blocks[0].grid.subdivision;
    if (exercise->kind != &DRILL || exercise->plan.free_bars) {
        return field == FIELD_TEMPO;
    }
    switch (field) {
    case FIELD_SUBDIVISION:
        return plain && !has_rests(exercise);
    case FIELD_SWING:
        return plain && steps > 0 && steps % 2 == 0;
    case FIELD_METRE:
        return plain;
    case FIELD_PART:
        return !has_rests(exercise) && !plays_songs_part(exercise);
    case FIELD_LOOP_FROM:
    case FIELD_LOOP_TO:
        return loop_of(exercise).of_bars > 1;
    default:
        return true;
    }
}

static Phrase phrase_subdivision(const Drill *drill) {
    for (size_t i = 1; i < drill->block_count; i++) {
        if (drill->blocks[i].grid.subdivision != drill->blocks[0].grid.subdivision) {
            return phrase("several");
        }
    }
    return phrase("%s", SUBDIVISION_NAMES[drill->blocks[0].grid.subdivision]);
}

static Phrase phrase_tempo(const Exercise *exercise) {
    return exercise->song.song ? phrase("%.4g BPM, %.0f%% of its speed", exercise->bpm,
                                        100 * exercise->bpm / song_pace(&exercise->song).bpm)
                               : phrase("%.4g BPM", exercise->bpm);
}

Phrase phrase_field(const Exercise *exercise, Field field) {
    const Drill *drill = &exercise->drill;
    const double swing = drill->blocks[0].grid.swing;
    const Loop loop = loop_of(exercise);
    const int32_t gap_bars = field == FIELD_GAP ? drill_target(exercise).silent_bars : 0;
    switch (field) {
    case FIELD_TEMPO:
        return phrase_tempo(exercise);
    case FIELD_BARS:
        return phrase("%d with the click", drill->blocks[0].bars);
    case FIELD_GAP:
        return gap_bars ? phrase_count(gap_bars, "bar") : phrase("none");
    case FIELD_PASSES:
        return drill->repeats == REPEAT_ENDLESS ? phrase("until you stop")
                                                : phrase("%d", drill->repeats);
    case FIELD_SPEED_UP:
        return drill->step_bpm == 0 ? phrase("no")
                                    : phrase("%+g BPM a pass%s", drill->step_bpm,
                                             drill->hold_score ? ", if you hold it" : "");
    case FIELD_SUBDIVISION:
        return phrase_subdivision(drill);
    case FIELD_SWING:
        return swing == 0.5 ? phrase("straight") : phrase("%.3g%%", 100 * swing);
    case FIELD_METRE:
        return phrase("%d/%d", exercise->metre.beats, exercise->metre.unit);
    case FIELD_PART:
        return phrase("%s", exercise->plan.part ? exercise->plan.part->title : "none");
    default:
        return phrase("bar %d of %d", loop.first_bar + (field == FIELD_LOOP_FROM ? 1 : loop.bars),
                      loop.of_bars);
    }
}

static int32_t turned(int32_t value, int32_t notches, int32_t low, int32_t high) {
    return (int32_t)clamp((double)value + notches, low, high);
}

static void turn_subdivision(Drill *drill, int32_t notches) {
    const Grid was = drill->blocks[0].grid;
    const int32_t steps =
        turned(was.subdivision, notches, drill->blocks[0].gate_ms > 0, MAX_STEPS_PER_BEAT);
    drill->scoring = steps ? SCORING_GRID : SCORING_AUTO;
    for (size_t i = 0; i < drill->block_count; i++) {
        drill->blocks[i].grid = (Grid){steps, steps && steps % 2 == 0 ? was.swing : 0.5,
                                       steps && (was.every_step || !was.subdivision)};
        drill->blocks[i].gate_ms = steps ? drill->blocks[i].gate_ms : 0;
    }
}

static void turn_swing(Drill *drill, int32_t notches) {
    const int32_t last = COUNT_OF(SWINGS) - 1;
    int32_t place = 0;
    while (place < last && SWINGS[place] < drill->blocks[0].grid.swing - 0.01) {
        place++;
    }
    for (size_t i = 0; i < drill->block_count; i++) {
        drill->blocks[i].grid.swing = SWINGS[turned(place, notches, 0, last)];
    }
}

static void turn_metre(Exercise *exercise, int32_t notches) {
    const int32_t last = COUNT_OF(METRES) - 1;
    int32_t place = 0;
    while (place < last && (METRES[place].unit != exercise->metre.unit ||
                            METRES[place].beats < exercise->metre.beats)) {
        place++;
    }
    drill_set_metre(exercise, METRES[turned(place, notches, 0, last)]);
}

static void turn_speed_up(Drill *drill, int32_t notches) {
    drill->step_bpm = turned((int32_t)drill->step_bpm, notches, 0, MOST_STEP_BPM);
    if (drill->step_bpm > 0) {
        drill->hold_score = drill->hold_score ? drill->hold_score : TIGHT_SCORE;
        drill->repeats = drill->repeats == 1 ? TRAINER_PASSES : drill->repeats;
    }
}

// Blocks that were as long as the loop stay so, and a song keeps its share of its own speed.
static void turn_loop(Exercise *exercise, Field field, int32_t notches) {
    const Loop was = loop_of(exercise);
    const int32_t end = was.first_bar + was.bars;
    const int32_t first = field == FIELD_LOOP_FROM
                              ? turned(was.first_bar, notches, 0, was.of_bars - 1)
                              : was.first_bar;
    const int32_t bars =
        turned(end, field == FIELD_LOOP_TO ? notches : 0, first + 1, was.of_bars) - first;
    for (size_t i = 0; i < exercise->drill.block_count; i++) {
        DrillBlock *block = &exercise->drill.blocks[i];
        block->bars = block->bars == was.bars ? bars : block->bars;
    }
    if (!exercise->song.song) {
        exercise->plan.first_bar = first;
        exercise->plan.bars = bars;
    } else {
        const double share = exercise->bpm / song_pace(&exercise->song).bpm;
        exercise->song.first_bar = first;
        exercise->song.bars = bars;
        exercise->bpm = drill_nearest_bpm(exercise, share * song_pace(&exercise->song).bpm);
        if (was.bars == was.of_bars && bars < was.bars && exercise->drill.repeats == 1) {
            exercise->drill.repeats = LOOP_PASSES;
        }
    }
}

// A round may not outgrow its limit, nor keep a score that no longer applies.
static void settle(Exercise *exercise) {
    Drill *drill = &exercise->drill;
    double bars = 0;
    for (size_t i = 0; i < drill->block_count; i++) {
        bars += drill->blocks[i].bars;
    }
    drill->repeats =
        (int32_t)fmin(drill->repeats, fmax(1, MAX_ROUND_BEATS / (bars * exercise->metre.beats)));
    if (drill->scoring == SCORING_CLASSIC && !drill_is_plain(exercise)) {
        drill->scoring = SCORING_AUTO;
    }
    if (exercise->song.song && exercise->plan.part) {
        song_fit_part(&exercise->song, &exercise->plan);
    }
    exercise->altered = true;
    exercise->coached = false;
    const Phrase about = phrase_drill(exercise);
    memcpy(exercise->about, about.text, sizeof exercise->about);
}

void field_turn(Exercise *exercise, Field field, int32_t notches) {
    Drill *drill = &exercise->drill;
    switch (field) {
    case FIELD_BARS:
        drill->blocks[0].bars = turned(drill->blocks[0].bars, notches, 1, MAX_BARS);
        break;
    case FIELD_GAP:
        drill_set_gaps(exercise, turned(drill_target(exercise).silent_bars, notches,
                                        has_rests(exercise), MAX_BARS));
        break;
    case FIELD_PASSES:
        drill->repeats = turned(drill->repeats, notches, REPEAT_ENDLESS, MAX_REPEATS);
        break;
    case FIELD_SPEED_UP:
        turn_speed_up(drill, notches);
        break;
    case FIELD_SUBDIVISION:
        turn_subdivision(drill, notches);
        break;
    case FIELD_SWING:
        turn_swing(drill, notches);
        break;
    case FIELD_METRE:
        turn_metre(exercise, notches);
        break;
    default:
        turn_loop(exercise, field, notches);
    }
    settle(exercise);
}

void drill_choose_part(Exercise *exercise, const Part *part) {
    exercise->plan = (PartPlan){0};
    if (part) {
        const PartPlan plan = plan_of_whole(part);
        part_into_drill(exercise, &plan);
    }
    settle(exercise);
}

Phrase phrase_drill(const Exercise *exercise) {
    const Drill *drill = &exercise->drill;
    const Target target = drill_target(exercise);
    const Phrase what =
        exercise->song.song ? phrase("along to %s", phrase_song(&exercise->song).text)
        : exercise->plan.part
            ? phrase("%s", exercise->plan.part->title)
            : phrase("%s%s%s", drill->blocks[0].grid.swing > 0.5 ? "swung " : "",
                     phrase_subdivision(drill).text,
                     drill->blocks[0].grid.subdivision && !drill->blocks[0].grid.every_step
                         ? ", or any of them"
                         : "");
    const Phrase gap = target.silent_bars ? phrase(", %d %s", target.silent_bars,
                                                   has_rests(exercise) ? "of rest" : "without")
                                          : phrase("%s", "");
    const Phrase passes = drill->repeats == REPEAT_ENDLESS ? phrase(", until you stop")
                          : drill->repeats > 1             ? phrase(", %d times", drill->repeats)
                                                           : phrase("%s", "");
    return phrase("Play %s: %s with the click%s%s%s%s", what.text,
                  phrase_count(target.audible_bars, "bar").text, gap.text, passes.text,
                  drill->step_bpm == 0 ? "" : "; ",
                  drill->step_bpm == 0 ? "" : phrase_field(exercise, FIELD_SPEED_UP).text);
}
