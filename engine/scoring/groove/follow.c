#include "engine/scoring/groove/follow.h"

#include "engine/scoring/groove/chance.h"

// Strokes with no pulse reach this many nats over chance at most once in e^3, or 20, tries.
#define CONVINCING 3.0
#define SPARSE_STROKES_PER_BEAT 0.5
#define LONG_SHOT 6.0
#define CONVINCING_PER_STROKE 0.25 // a short silence cannot give that much

// Drummers on a kit hold a pulse far more steadily than one finger does.
static const struct {
    double least_motor_ms, clock, wander, jolt;
} NOISES[] = {
    {3, 0.008, 0.005, 0.03},
    {14, 0.014, 0.012, 0.05},
    {22, 0.035, 0.015, 0.08},
};

static TimingNoise noise_for(const GrooveModel *model, size_t index, Liberty liberty) {
    const double shown = isnan(model->scatter) ? model->layout.scatter : fmin(model->scatter, 0.06);
    const double least = fmin(NOISES[index].least_motor_ms / model->beat_ms, 0.08);
    // Whoever plays a note every few beats is not counting each of them alone, nor losing each.
    const double span =
        index == 0 ? fmax(1, SPARSE_STROKES_PER_BEAT / fmax(model->strokes_per_beat, 1e-3)) : 1;
    return (TimingNoise){fmax(0.85 * shown, least), NOISES[index].clock / span,
                         NOISES[index].wander / span, NOISES[index].jolt / span, liberty};
}

// Makes each chord one stroke of one voice.
static void blindfold(Strokes *strokes) {
    size_t kept = 0;
    for (size_t i = 0; i < strokes->count;) {
        Stroke chord = {.share = 1};
        double share = 0;
        for (; i < strokes->count && share < 1 - 1e-6; i++) {
            share += strokes->items[i].share;
            chord.at += strokes->items[i].share * (strokes->items[i].at - chord.at) / share;
        }
        strokes->items[kept++] = chord;
    }
    strokes->count = kept;
}

bool groove_models_learn(GrooveModels *learnt, const Schedule *schedule, double beat_ms,
                         double usual_offset, Strokes *strokes) {
    Layout layouts[MAX_LAYOUTS];
    layout_fit(strokes, beat_ms, usual_offset, layouts);
    bool ok = true;
    // The best comes last, so that it is the one that leaves the strokes placed.
    for (size_t i = MAX_LAYOUTS; ok && i-- > 0;) {
        ok = groove_model_learn(&learnt->models[i], &layouts[i], schedule, beat_ms, strokes);
    }
    return ok;
}

typedef struct {
    double margin; // nats over chance, beyond what it takes to convince
    double merit;  // the same, for choosing between hearings: the lead-in counts too
    size_t silent_strokes;
    bool wild;
} Hearing;

static bool hear(const GrooveModel *model, TimingNoise noise, const Section *gap, Strokes *strokes,
                 Hearing *hearing) {
    Track track;
    if (!tracker_follow(model, &noise, (Passage){gap, {strokes->items, strokes->count}}, &track)) {
        return false;
    }
    strokes->count = track.used;
    hearing->wild = track.wild;
    hearing->silent_strokes = track.used - track.silent;
    const double over_chance =
        track.log_likelihood - chance_log_likelihood((StrokeSpan){strokes->items, track.used},
                                                     track.silent, gap->start_beat);
    hearing->margin =
        over_chance - fmin(CONVINCING, CONVINCING_PER_STROKE * (double)hearing->silent_strokes);
    // Random strokes, too, fit some pulse if any tempo will do.
    hearing->margin -= track.wild ? LONG_SHOT : 0;
    hearing->merit = over_chance + track.lead_in_log_likelihood;
    return true;
}

// A feel for chords alone, which expects each slot as often as the placed strokes used it. Returns
// what that hindsight is worth, in nats.
static double learn_blind(GrooveModel *blind, const Followed *followed) {
    const GrooveModel *model = followed->model;
    const Strokes *strokes = &followed->strokes;
    double chords[MAX_SLOTS] = {0};
    for (size_t i = 0; i < strokes->count; i++) {
        chords[strokes->items[i].slot] += strokes->items[i].stray ? 0 : strokes->items[i].share;
    }
    blind->layout = model->layout;
    blind->beat_ms = model->beat_ms;
    blind->strokes_per_beat = model->strokes_per_beat;
    blind->bar_beats = 1;
    blind->offset = blind->voice_offsets[0] = model->offset;
    blind->scatter = model->scatter;
    blind->repeat_odds = -3;
    const double beats = ARRAY_LAST(strokes)->at - strokes->items[0].at + 1;
    double hindsight = 0;
    for (int32_t slot = 0; slot < model->layout.count; slot++) {
        const double chance = fmin(0.95, (chords[slot] + 0.1) / (beats + 1));
        blind->odds[0][0][slot] = (float)log(chance / (1 - chance));
        blind->offsets[0][slot] = model->offset;
        blind->beat_cost -= log1p(-chance);
        hindsight += log1p(chords[slot]) / 3;
    }
    return hindsight;
}

// A solo that roams over the kit defeats any expectation of the pads, but may well have a pulse.
static bool hear_blind(const Followed *followed, const Section *gap, Strokes *scratch,
                       double *margin) {
    GrooveModel *blind = calloc(1, sizeof *blind);
    const double hindsight = blind ? learn_blind(blind, followed) : 0;
    bool ok = blind != NULL;
    for (size_t t = 0; ok && t < COUNT_OF(NOISES) && *margin < 0; t++) {
        Hearing hearing = {0};
        ok = ARRAY_COPY(scratch, &followed->strokes);
        blindfold(scratch);
        ok = ok && hear(blind, noise_for(blind, t, LIBERTY_NONE), gap, scratch, &hearing);
        *margin = fmax(*margin, hearing.margin - hindsight);
    }
    free(blind);
    return ok;
}

// Forgets the pattern, and expects the pads of the silence evenly over one subdivision.
static void open_up(GrooveModel *model, Passage passage, int subdivision) {
    double rates[MAX_VOICES] = {0};
    const double beats =
        fmax(1, passage.strokes.items[passage.strokes.count - 1].at - passage.strokes.items[0].at);
    for (size_t i = 0; i < passage.strokes.count; i++) {
        rates[passage.strokes.items[i].voice] += 1 / beats;
    }
    memset(model->loudness_odds, 0, sizeof model->loudness_odds);
    model->beat_cost = 0;
    for (int32_t place = 0; place < MAX_VOICES * model->layout.count; place++) {
        const int32_t voice = place / model->layout.count;
        const int32_t slot = place % model->layout.count;
        const double step = model->layout.slots[slot].position * subdivision;
        const double share = slot == 0 ? 1.5 : fabs(step - round(step)) < 0.15 ? 1 : 0.05;
        const double chance = clamp(rates[voice] * share / (subdivision + 1), 1e-9, 0.9);
        model->beat_cost -= log1p(-chance);
        for (int32_t beat = 0; beat < model->bar_beats; beat++) {
            model->odds[voice][beat][slot] = (float)log(chance / (1 - chance));
        }
    }
}

typedef struct {
    Passage passage;
    Followed *followed;
    Hearing best;
    Strokes scratch;
} Contest;

// `lasting` has the same layout and offsets as `model`, and outlives it. A hearing that is a
// long shot starts `handicap` nats behind.
static bool compete(Contest *contest, const GrooveModel *model, const GrooveModel *lasting,
                    Liberty liberty, double handicap) {
    for (size_t t = 0; t < COUNT_OF(NOISES); t++) {
        Hearing hearing;
        if (!ARRAY_COPY(&contest->scratch, &contest->passage.strokes) ||
            !hear(model, noise_for(model, t, liberty), contest->passage.gap, &contest->scratch,
                  &hearing)) {
            return false;
        }
        hearing.merit -= handicap;
        hearing.margin -= handicap;
        if (hearing.merit > contest->best.merit) {
            const Strokes beaten = contest->followed->strokes;
            contest->best = hearing;
            contest->followed->model = lasting;
            contest->followed->strokes = contest->scratch;
            contest->scratch = beaten;
        }
    }
    return true;
}

static double behind(const GrooveModels *learnt, size_t layout) {
    return layout == 0 ? 0
                       : learnt->models[0].layout.evidence - learnt->models[layout].layout.evidence;
}

static bool hear_every_way(const GrooveModels *learnt, Contest *contest) {
    bool ok = true;
    size_t next = 0;
    for (; ok && next < MAX_LAYOUTS && behind(learnt, next) < LONG_SHOT; next++) {
        ok = compete(contest, &learnt->models[next], &learnt->models[next], LIBERTY_NONE,
                     behind(learnt, next));
    }
    // An even run fits by a wide margin where there is one, so it can afford to start well behind.
    if (ok && (contest->best.wild || contest->best.margin <= 0)) {
        ok = compete(contest, &learnt->models[0], &learnt->models[0], LIBERTY_GAITS, 2 * LONG_SHOT);
    }
    // A layout that fits the click's bars poorly is tried only while nothing else convinces.
    for (; ok && next < MAX_LAYOUTS && contest->best.margin <= 0; next++) {
        ok =
            compete(contest, &learnt->models[next], &learnt->models[next], LIBERTY_NONE, LONG_SHOT);
    }
    // The player may have changed pattern as the click stopped.
    const bool unconvinced = contest->best.margin <= 0;
    for (int subdivision = 2; ok && subdivision <= 4 && unconvinced; subdivision++) {
        GrooveModel *open = malloc(sizeof *open);
        if (open) {
            *open = learnt->models[0];
            open_up(open, contest->passage, subdivision);
        }
        ok = open && compete(contest, open, &learnt->models[0], LIBERTY_NONE, LONG_SHOT);
        free(open);
    }
    return ok;
}

bool follow(const GrooveModels *learnt, Passage passage, Followed *followed) {
    *followed = (Followed){.failure = TRACKING_NO_STROKES, .model = &learnt->models[0]};
    Contest contest = {passage, followed, {.merit = -INFINITY}};
    bool ok = passage.strokes.count == 0 || hear_every_way(learnt, &contest);
    if (ok && contest.best.silent_strokes >= (passage.gap->beats > 4 ? 2U : 1U)) {
        ok = contest.best.margin >= 0 || contest.best.wild ||
             hear_blind(followed, passage.gap, &contest.scratch, &contest.best.margin);
        followed->failure = contest.best.margin >= 0 ? TRACKING_OK : TRACKING_NO_PULSE;
    }
    ARRAY_CLEANUP(&contest.scratch);
    return ok;
}

bool follow_jumps(const GrooveModels *learnt, Passage passage, Followed *followed) {
    *followed = (Followed){.model = &learnt->models[0]};
    Contest contest = {passage, followed, {.merit = -INFINITY}};
    const bool ok = passage.strokes.count == 0 ||
                    compete(&contest, &learnt->models[0], &learnt->models[0], LIBERTY_JUMPS, 0);
    ARRAY_CLEANUP(&contest.scratch);
    return ok;
}
