#include "engine/scoring/groove/model.h"

#include "engine/base/maths.h"
#include "engine/base/statistics.h"

// How much one pad's offset in one slot usually differs from that pad's in general.
#define USUAL_LEAN_MS 8.0

// Players vary their pattern, so this share of any expectation is kept for "any pad, any beat".
#define FREEDOM 0.15
#define LIKELY_PADS 6.0

static double lateness(const GrooveModel *model, const Stroke *stroke) {
    return stroke->at - layout_position(&model->layout, stroke);
}

static bool is_learnt_from(const Stroke *stroke) {
    return stroke->teaches && !stroke->stray;
}

static bool is_timed(const Stroke *stroke) {
    return is_learnt_from(stroke) && !stroke->grace;
}

// `voice` is -1 for all. NaN if it never plays.
static double median_lateness(const GrooveModel *model, const Strokes *strokes, int voice,
                              double *scratch) {
    size_t count = 0;
    for (size_t i = 0; i < strokes->count; i++) {
        if (is_timed(&strokes->items[i]) && (voice < 0 || strokes->items[i].voice == voice)) {
            scratch[count++] = lateness(model, &strokes->items[i]);
        }
    }
    return median(scratch, count);
}

static double pooled_scatter(Moments cells[MAX_VOICES][MAX_SLOTS]) {
    double squares = 0;
    double freedom = 0;
    for (int v = 0; v < MAX_VOICES; v++) {
        for (int s = 0; s < MAX_SLOTS; s++) {
            squares += cells[v][s].squares;
            freedom += fmax(0, cells[v][s].count - 1);
        }
    }
    return freedom > 0 ? sqrt(squares / freedom) : NAN;
}

static void learn_offsets(GrooveModel *model, const Strokes *strokes, double *scratch) {
    Moments cells[MAX_VOICES][MAX_SLOTS] = {0};
    double counts[MAX_VOICES] = {0};
    for (size_t i = 0; i < strokes->count; i++) {
        const Stroke *stroke = &strokes->items[i];
        if (is_timed(stroke)) {
            moments_add(&cells[stroke->voice][stroke->slot], lateness(model, stroke));
            counts[stroke->voice]++;
        }
    }
    const double offset = median_lateness(model, strokes, -1, scratch);
    model->offset = isnan(offset) ? model->layout.offset : offset;
    model->scatter = pooled_scatter(cells);

    // A few scattered strokes say little, so each figure leans towards the broader one. With no
    // scatter it does not lean at all, and a machine is learnt exactly.
    const double failure =
        isnan(model->scatter) ? 0 : square(model->scatter * model->beat_ms / USUAL_LEAN_MS);
    for (int v = 0; v < MAX_VOICES; v++) {
        double own = model->offset;
        if (counts[v] > 0) {
            own += (median_lateness(model, strokes, v, scratch) - own) * counts[v] /
                   (counts[v] + failure);
        }
        model->voice_offsets[v] = own;
        for (int s = 0; s < MAX_SLOTS; s++) {
            const Moments *cell = &cells[v][s];
            model->offsets[v][s] =
                cell->count > 0 ? own + (cell->mean - own) * cell->count / (cell->count + failure)
                                : own;
        }
    }
}

typedef struct {
    float strokes[MAX_VOICES][MAX_BEATS_PER_BAR][MAX_SLOTS];
    double beats[MAX_BEATS_PER_BAR]; // in which anything was played
    double by_slot[MAX_SLOTS], by_voice[MAX_VOICES];
    double all_beats, all_strokes, repeats, chords;
} Counts;

static void count_strokes(const GrooveModel *model, const Schedule *schedule,
                          const Strokes *strokes, Counts *counts) {
    const Stroke *latest[MAX_VOICES] = {0};
    int32_t counted_beat = INT32_MIN;
    for (size_t i = 0; i < strokes->count; i++) {
        const Stroke *stroke = &strokes->items[i];
        if (!is_learnt_from(stroke)) {
            continue;
        }
        const Section *section = schedule_section_at(schedule, stroke->beat);
        // Rests within the pattern count as beats too; a longer silence is no part of it.
        for (int32_t beat = counted_beat < stroke->beat - model->bar_beats ? stroke->beat
                                                                           : counted_beat + 1;
             beat <= stroke->beat; beat++) {
            counts->beats[section_beat_in_bar(section, beat) % model->bar_beats]++;
            counts->all_beats++;
            counted_beat = beat;
        }
        const Stroke *before = latest[stroke->voice];
        latest[stroke->voice] = stroke;
        counts->chords += stroke->share;
        if (before && before->beat == stroke->beat && before->slot == stroke->slot) {
            counts->repeats++;
            continue;
        }
        counts->strokes[stroke->voice][section_beat_in_bar(section, stroke->beat) %
                                       model->bar_beats][stroke->slot]++;
        counts->by_slot[stroke->slot]++;
        counts->by_voice[stroke->voice]++;
        counts->all_strokes++;
    }
}

// The chance of a stroke in a place is what was seen there, backed by what was seen in that slot of
// every other beat, then of every beat, then from every pad.
static void learn_place(GrooveModel *model, const Counts *counts, int voice, int slot,
                        double voices) {
    double seen[2] = {0};
    double beats[2] = {0};
    const int halves = model->bar_beats % 2 == 0 ? 2 : 1;
    for (int32_t b = 0; b < model->bar_beats; b++) {
        seen[b % halves] += counts->strokes[voice][b][slot];
        beats[b % halves] += counts->beats[b];
    }
    const double any_pad =
        (counts->by_slot[slot] +
         4 * model->layout.slots[slot].weight * (counts->chords + 1) / (counts->all_beats + 1)) /
            (counts->all_beats + 4) +
        model->layout.slots[slot].weight * model->layout.slots[slot].spare;
    const double any_beat =
        (seen[0] + seen[1] + 2 * any_pad * counts->by_voice[voice] / (counts->all_strokes + 1)) /
        (counts->all_beats + 2);
    for (int32_t b = 0; b < model->bar_beats; b++) {
        const double like_beats = (seen[b % halves] + 3 * any_beat) / (beats[b % halves] + 3);
        const double here =
            (counts->strokes[voice][b][slot] + 3 * like_beats) / (counts->beats[b] + 3);
        const double chance = fmin(0.9, (1 - FREEDOM) * here + FREEDOM * any_pad / voices);
        model->odds[voice][b][slot] = (float)log(chance / (1 - chance));
        // Pads that were never played are many, and share one voice's worth between them.
        model->beat_cost -= log1p(-chance) / model->bar_beats *
                            (counts->by_voice[voice] > 0 ? 1 : (voices - 1) / MAX_VOICES);
    }
}

static void learn_loudness(GrooveModel *model, const Strokes *strokes) {
    Moments velocities[MAX_VOICES] = {0};
    double seen[MAX_VOICES][MAX_SLOTS][2] = {0};
    double totals[MAX_VOICES][2] = {0};
    for (size_t i = 0; i < strokes->count; i++) {
        if (is_learnt_from(&strokes->items[i])) {
            moments_add(&velocities[strokes->items[i].voice], strokes->items[i].velocity);
        }
    }
    for (size_t i = 0; i < strokes->count; i++) {
        const Stroke *stroke = &strokes->items[i];
        if (is_learnt_from(stroke)) {
            const bool loud = stroke->velocity >= velocities[stroke->voice].mean;
            seen[stroke->voice][stroke->slot][loud]++;
            totals[stroke->voice][loud]++;
        }
    }
    for (int v = 0; v < MAX_VOICES; v++) {
        model->loud_from[v] = velocities[v].mean;
        for (int s = 0; s < MAX_SLOTS * 2; s++) {
            const double *in_slot = seen[v][s / 2];
            const double usual = (totals[v][s % 2] + 1e-3) / (velocities[v].count + 2e-3);
            const double here = (in_slot[s % 2] + 6 * usual) / (in_slot[0] + in_slot[1] + 6);
            model->loudness_odds[v][s / 2][s % 2] =
                totals[v][s % 2] > 0 ? (float)log(here / usual) : 0;
        }
    }
}

bool groove_model_learn(GrooveModel *model, const Layout *layout, const Schedule *schedule,
                        double beat_ms, Strokes *strokes) {
    Counts *counts = calloc(1, sizeof *counts);
    double *scratch = malloc((strokes->count + 1) * sizeof *scratch);
    const bool ok = counts && scratch;
    if (ok) {
        model->layout = *layout;
        model->beat_ms = beat_ms;
        model->bar_beats = schedule_section_at(schedule, 0)->metre.beats;
        model->beat_cost = 0;
        for (size_t i = 0; i < strokes->count; i++) {
            if (strokes->items[i].teaches) {
                layout_place_heard(layout, &strokes->items[i]);
            }
        }
        learn_offsets(model, strokes, scratch);
        learn_loudness(model, strokes);
        count_strokes(model, schedule, strokes, counts);
        double voices = 0;
        for (int v = 0; v < MAX_VOICES; v++) {
            voices += counts->by_voice[v] > 0;
        }
        for (int place = 0; place < MAX_VOICES * layout->count; place++) {
            learn_place(model, counts, place / layout->count, place % layout->count,
                        voices > 1 ? LIKELY_PADS : 1);
        }
        model->strokes_per_beat =
            (counts->all_strokes + counts->repeats) / fmax(counts->all_beats, 1);
        model->repeat_odds = (float)log((counts->repeats + 0.2) / (counts->all_strokes + 10));
    }
    free(counts);
    free(scratch);
    return ok;
}
