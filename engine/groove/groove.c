#include "engine/groove/groove.h"

#include "engine/groove/chance.h"
#include "engine/score.h"

#define CHORD_MS 30.0
#define REACTION_MS 150.0 // a stroke this soon after the click returns was already on its way
enum { CATCH_UP_BEATS = 2, LEAD_IN_BEATS = 4, LESSON_BEATS = 32, LARGEST_CHORD = 16 };

typedef struct {
    double beats, ms; // added up
    double count;
} Errors;

typedef struct {
    const Performance *performance;
    Groove *groove;
    Strokes strokes;
    Ear ear;
    int32_t longest_rest; // in beats with no stroke, under the click
    Errors errors;
    Moments silent_scatter;
    double followed_ms, drifted_ms, followed_beats;
} Analysis;

// After a gap, the player takes a moment to find the click again.
static bool teaches(const Schedule *schedule, double at) {
    const double beat = at + 0.25; // an early stroke belongs to the beat that it anticipates
    const Section *section = schedule_section_at(schedule, at < 0 ? 0 : beat);
    const bool after_gap = section > schedule->sections.items && section_is_gap(section - 1);
    const double settled =
        section->start_beat + (after_gap ? fmin(CATCH_UP_BEATS, section->beats / 2.0) : -0.125);
    return section->kind == SECTION_CLICK && beat >= settled &&
           beat < section_end_beat(section) + 0.125;
}

static void share_chord(Stroke *first, const Stroke *end) {
    for (Stroke *stroke = first; stroke < end; stroke++) {
        stroke->share = 1.0 / (double)(end - first);
    }
}

static bool gather(Analysis *analysis) {
    const Performance *performance = analysis->performance;
    Strokes *strokes = &analysis->strokes;
    if (!ARRAY_RESERVE(strokes, performance->hits->count + 1)) {
        return false;
    }
    // A player can be late by any amount, but not by as much again as the round is long.
    const double last_beat = 2.0 * schedule_end_beat(performance->schedule) + 8;
    uint8_t voices[PAD_COUNT] = {0};
    uint8_t voice_count = 0;
    size_t chord = 0;
    double chord_ms = -INFINITY;
    for (size_t i = 0; i < performance->hits->count; i++) {
        const Hit *hit = &performance->hits->items[i];
        const double at = tempo_map_beat(performance->tempo, hit->ms);
        if (hit->aside != ASIDE_NO || at < -0.5 || at > last_beat) {
            continue;
        }
        if (strokes->count - chord == LARGEST_CHORD && hit->ms - chord_ms <= CHORD_MS) {
            continue; // more than hands and feet can play, and it would only cost time
        }
        if (!voices[hit->pad]) {
            voice_count = (uint8_t)(voice_count + (voice_count < MAX_VOICES));
            voices[hit->pad] = voice_count;
        }
        if (hit->ms - chord_ms > CHORD_MS) {
            share_chord(strokes->items + chord, strokes->items + strokes->count);
            chord = strokes->count;
            chord_ms = hit->ms;
        }
        strokes->items[strokes->count++] = (Stroke){.at = at,
                                                    .pad = hit->pad,
                                                    .voice = (uint8_t)(voices[hit->pad] - 1),
                                                    .velocity = hit->velocity,
                                                    .teaches = teaches(performance->schedule, at)};
    }
    share_chord(strokes->items + chord, strokes->items + strokes->count);
    return true;
}

static double beat_ms_at(const Analysis *analysis, double beat) {
    return tempo_map_beat_ms(analysis->performance->tempo, beat);
}

static void add_error(Errors *errors, double beats, double beat_ms, double count) {
    errors->beats += count * fabs(beats);
    errors->ms += count * fabs(beats) * beat_ms;
    errors->count += count;
}

static void add_placing(Groove *groove, Pad pad, bool silent, double ms) {
    moments_add(silent ? &groove->pads[pad].silence : &groove->pads[pad].click, ms);
    if (groove->placings.count < groove->placings.capacity) {
        groove->placings.items[groove->placings.count++] = (Placing){(float)ms, pad, silent};
    }
}

// The figures under the click. With no silence to judge, they are the score too.
static void study_click(Analysis *analysis, Errors *errors) {
    Groove *groove = analysis->groove;
    const Feel *feel = &analysis->ear.feels[0];
    Moments scatter = {0};
    Moments in_beat = {0};
    int32_t beat = INT32_MIN;
    for (size_t i = 0; i < analysis->strokes.count; i++) {
        const Stroke *stroke = &analysis->strokes.items[i];
        if (!stroke->teaches) {
            beat = INT32_MIN;
            continue;
        }
        if (stroke->beat > beat) {
            const int32_t rest = beat == INT32_MIN ? 0 : stroke->beat - beat - 1;
            if (rest > analysis->longest_rest &&
                !performance_excuses(analysis->performance, stroke->beat - 1, 0)) {
                analysis->longest_rest = rest;
            }

            beat = stroke->beat;
            in_beat = (Moments){0};
        }
        const double beat_ms = beat_ms_at(analysis, stroke->at);
        const double lateness_ms = (stroke->at - layout_position(&feel->layout, stroke)) * beat_ms;
        add_error(errors, feel_error(feel, stroke), beat_ms, 1);
        add_placing(groove, stroke->pad, false, lateness_ms);
        moments_add(&scatter, lateness_ms);
        moments_add(&in_beat, feel_error(feel, stroke) * beat_ms);
        if (beat >= 0 && (size_t)beat < groove->drift_ms.count) {
            groove->drift_ms.items[beat] = in_beat.mean;
        }
    }

    groove->offset_ms = feel->offset * feel->beat_ms;
    groove->spread_ms = moments_deviation(&scatter);
}

static Passage passage_of(const Analysis *analysis, const Section *gap) {
    const Strokes *strokes = &analysis->strokes;
    const Schedule *schedule = analysis->performance->schedule;
    const double offset = analysis->ear.feels[0].offset;
    const double lead_in = gap[-1].kind == SECTION_CLICK
                               ? fmin(LEAD_IN_BEATS, gap[-1].beats - (gap[-1].start_beat > 0))
                               : 0;
    const bool last = gap == ARRAY_LAST(&schedule->sections);
    const double end =
        last ? INFINITY
             : section_end_beat(gap) + REACTION_MS / beat_ms_at(analysis, section_end_beat(gap));
    const size_t first =
        ARRAY_COUNT_BELOW(strokes, Stroke, at, gap->start_beat - lead_in - 0.2 + offset);
    return (Passage){gap,
                     {strokes->items + first, ARRAY_COUNT_BELOW(strokes, Stroke, at, end) - first}};
}

static StrokeSpan lesson_before(const Analysis *analysis, const Section *gap) {
    Stroke *end = passage_of(analysis, gap).strokes.items;
    Stroke *first = end;
    while (first > analysis->strokes.items && first[-1].teaches &&
           first[-1].at > gap->start_beat - LESSON_BEATS) {
        first--;
    }
    return (StrokeSpan){first, (size_t)(end - first)};
}

// Rests as long as the player's usual ones, or a beat or two, are music. Longer is stopping.
static void charge_rest(Analysis *analysis, const Section *gap, const double *drifts, int32_t from,
                        int32_t until, Errors *errors) {
    int32_t rest = 0;
    for (int32_t beat = from; beat < until; beat++) {
        rest += !performance_excuses(analysis->performance, beat, drifts[beat - gap->start_beat]);
    }
    if (rest <= FREE_REST_BEATS || rest <= analysis->longest_rest) {
        return;
    }
    for (int32_t beat = from; beat < until; beat++) {
        const double drift = drifts[beat - gap->start_beat];
        analysis->groove->drift_ms.items[beat] = NAN;
        if (!performance_excuses(analysis->performance, beat, drift)) {
            add_error(errors, fmax(MISS_BEATS, fabs(drift)), beat_ms_at(analysis, beat),
                      analysis->ear.feels[0].strokes_per_beat);
            analysis->groove->missed_beats++;
        }
    }
}

static void judge_strokes(Analysis *analysis, const Section *gap, Followed *followed,
                          const double *drifts, const double *stiff, Errors *errors) {
    const Feel *feel = followed->feel;
    int32_t unplayed = gap->start_beat;
    double drift = drifts[0];
    for (size_t i = 0; i < followed->strokes.count; i++) {
        Stroke *stroke = &followed->strokes.items[i];
        const bool in_free_time = stroke->stray;
        if (in_free_time) {
            layout_place(&feel->layout,
                         curve_at(drifts, gap->beats, stroke->at - drift - gap->start_beat),
                         stroke);
        }
        const double position = layout_position(&feel->layout, stroke) - gap->start_beat;
        drift = curve_at(drifts, gap->beats, position);
        if (position < 0 || position >= gap->beats) {
            continue;
        }
        const double beat_ms = beat_ms_at(analysis, stroke->beat);
        if (in_free_time) {
            // It was aimed at no slot, so only the pulse can be wrong. It does not end a rest.
            add_error(errors, drift, beat_ms, 1);
            continue;
        }
        charge_rest(analysis, gap, drifts, unplayed, stroke->beat, errors);
        unplayed = stroke->beat >= unplayed ? stroke->beat + 1 : unplayed;
        const double lateness_ms =
            (stroke->at - gap->start_beat - position - curve_at(stiff, gap->beats, position)) *
            beat_ms;
        add_error(errors, feel_error(feel, stroke), beat_ms, 1);
        add_placing(analysis->groove, stroke->pad, true, lateness_ms);
        moments_add(&analysis->silent_scatter, lateness_ms);
    }
    // A player who is behind is still playing when the click comes back over them.
    const bool click_returns = gap != ARRAY_LAST(&analysis->performance->schedule->sections);
    const int32_t covered = click_returns ? (int32_t)clamp(drifts[gap->beats], 0, gap->beats) : 0;
    charge_rest(analysis, gap, drifts, unplayed, section_end_beat(gap) - covered, errors);
}

static bool measure_gap(Analysis *analysis, const Section *section, Followed *followed, Gap *gap) {
    const size_t points = (size_t)section->beats + 1;
    double *drifts = malloc(2 * points * sizeof *drifts);
    const Passage placed = {section, {followed->strokes.items, followed->strokes.count}};
    const bool ok = drifts && curve_fit(followed->feel, lesson_before(analysis, section), placed,
                                        (Curves){drifts, drifts + points});
    if (ok) {
        for (int32_t beat = 0; beat < section->beats; beat++) {
            analysis->groove->drift_ms.items[section->start_beat + beat] =
                drifts[beat] * beat_ms_at(analysis, section->start_beat + beat);
        }
        Errors errors = {0};
        judge_strokes(analysis, section, followed, drifts, drifts + points, &errors);
        if (errors.count == 0) {
            add_error(&errors, MISS_BEATS, MS_PER_MINUTE / gap->bpm, 1);
        }
        add_error(&analysis->errors, errors.beats / errors.count,
                  errors.beats > 0 ? errors.ms / errors.beats : 0, section->beats);

        const double beat_ms = beat_ms_at(analysis, section_end_beat(section) - 1);
        const double drifted = drifts[section->beats] - drifts[0];
        gap->score = score_of_error(errors.beats / errors.count);
        gap->end_drift_ms = drifts[section->beats] * beat_ms;
        gap->tempo_error_pct = 100 * (section->beats / (section->beats + drifted) - 1);
        analysis->followed_beats += section->beats;
        analysis->followed_ms += section->beats * beat_ms;
        analysis->drifted_ms += drifted * beat_ms;
    }
    free(drifts);
    return ok;
}

static bool study_gap(Analysis *analysis, const Section *section, bool taught) {
    Groove *groove = analysis->groove;
    Gap gap = {section->start_beat,
               section->beats,
               MS_PER_MINUTE / beat_ms_at(analysis, section->start_beat),
               0,
               NAN,
               NAN};
    Followed followed = {.doubt = DOUBT_NO_LESSON};
    bool ok = !taught || follow(&analysis->ear, passage_of(analysis, section), &followed);
    if (ok && followed.doubt == DOUBT_NONE) {
        ok = measure_gap(analysis, section, &followed, &gap);
    } else {
        for (int32_t beat = section->start_beat; beat < section_end_beat(section); beat++) {
            add_error(&analysis->errors, MISS_BEATS, MS_PER_MINUTE / gap.bpm,
                      !performance_excuses(analysis->performance, beat, 0));
        }
    }
    ARRAY_CLEANUP(&followed.strokes);
    // One lost silence among several costs its share of the score, but leaves the rest standing.
    groove->doubt = groove->gaps.count && groove->doubt == DOUBT_NONE ? DOUBT_NONE : followed.doubt;
    groove->end_drift_ms = gap.end_drift_ms;
    return ok && ARRAY_PUSH(&groove->gaps, gap);
}

// With no silence to judge, the score is the scatter under the click, less any bars sat out.
static void judge_click(Analysis *analysis, const Errors *under_click) {
    const Performance *performance = analysis->performance;
    Groove *groove = analysis->groove;
    const int32_t beats = (int32_t)groove->drift_ms.count;
    analysis->errors = *under_click;
    for (int32_t beat = 0, rest = 0; beat <= beats && !performance->may_rest; beat++) {
        const Section *section = schedule_section_at(performance->schedule, beat);
        if (beat < beats && isnan(groove->drift_ms.items[beat]) && section->kind == SECTION_CLICK) {
            rest += !performance_excuses(performance, beat, 0);
            continue;
        }
        if (rest > 2 * section->metre.beats) {
            add_error(&analysis->errors, MISS_BEATS, beat_ms_at(analysis, beat),
                      rest * analysis->ear.feels[0].strokes_per_beat);
            groove->missed_beats += rest;
        }
        rest = 0;
    }
    groove->doubt = under_click->count < 2                 ? DOUBT_NO_LESSON
                    : chance_rules_out(&analysis->strokes) ? DOUBT_NONE
                                                           : DOUBT_OFF_CLICK;
}

static void sum_up(Analysis *analysis) {
    Groove *groove = analysis->groove;
    if (groove->doubt != DOUBT_NONE) {
        return;
    }
    groove->score = score_of_error(analysis->errors.beats / analysis->errors.count);
    groove->mean_error_ms = analysis->errors.ms / analysis->errors.count;
    groove->silent_spread_ms = moments_deviation(&analysis->silent_scatter);
    if (analysis->followed_beats > 0) {
        const double ratio = analysis->followed_ms / (analysis->followed_ms + analysis->drifted_ms);
        groove->tempo_error_pct = 100 * (ratio - 1);
        groove->tempo_error_bpm =
            (ratio - 1) * MS_PER_MINUTE * analysis->followed_beats / analysis->followed_ms;
    }
}

static bool analyse(Analysis *analysis) {
    const Schedule *schedule = analysis->performance->schedule;
    Groove *groove = analysis->groove;
    const size_t beats = (size_t)schedule_scored_end_beat(schedule);
    if (!gather(analysis) || !ARRAY_RESERVE(&groove->drift_ms, beats) ||
        !ARRAY_RESERVE(&groove->placings, analysis->strokes.count)) {
        return false;
    }
    while (groove->drift_ms.count < beats) {
        groove->drift_ms.items[groove->drift_ms.count++] = NAN;
    }
    Moments beat_ms = {0};
    for (size_t i = 0; i < analysis->strokes.count; i++) {
        if (analysis->strokes.items[i].teaches) {
            moments_add(&beat_ms, beat_ms_at(analysis, analysis->strokes.items[i].at));
        }
    }
    const bool taught = beat_ms.count > 0;
    Errors under_click = {0};
    if (taught) {
        if (!ear_learn(&analysis->ear, schedule, beat_ms.mean, &analysis->strokes)) {
            return false;
        }
        study_click(analysis, &under_click);
    }
    for (size_t i = 1; i < schedule->sections.count; i++) {
        if (schedule->sections.items[i].kind == SECTION_SILENT &&
            !study_gap(analysis, &schedule->sections.items[i], taught)) {
            return false;
        }
    }
    if (groove->gaps.count == 0) {
        judge_click(analysis, &under_click);
    }
    sum_up(analysis);
    return true;
}

bool groove_init(Groove *groove, const Performance *performance) {
    *groove = (Groove){.mean_error_ms = NAN,
                       .end_drift_ms = NAN,
                       .tempo_error_pct = NAN,
                       .tempo_error_bpm = NAN,
                       .offset_ms = NAN,
                       .spread_ms = NAN,
                       .silent_spread_ms = NAN};
    Analysis *analysis = calloc(1, sizeof *analysis);
    if (!analysis) {
        return false;
    }
    analysis->performance = performance;
    analysis->groove = groove;
    const bool ok = analyse(analysis);
    ARRAY_CLEANUP(&analysis->strokes);
    free(analysis);
    return ok;
}

void groove_cleanup(Groove *groove) {
    ARRAY_CLEANUP(&groove->placings);
    ARRAY_CLEANUP(&groove->gaps);
    ARRAY_CLEANUP(&groove->drift_ms);
}
