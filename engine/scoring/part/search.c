#include "engine/scoring/part/search.h"

#include "engine/base/maths.h"
#include "engine/scoring/part/pulse_filter.h"

// Costs are negative logarithms of how often each happens.
#define EXTRA_COST 5.0
#define MISS_COST 3.0
#define STOP_COST 10.0 // the most that any run of misses costs
#define WRONG_PAD_COST 5.5
#define GRACE_COST 0.5
#define BARE_COST 2.0
#define DISORDER_COST 0.5
#define ROLL_COST 2.0   // the most for a note of a chord, however slowly that is spread
#define REJOIN_COST 6.0 // a jump back onto the click
#define JUMPED_NOTE_COST 0.3
#define DOUBT_COST 3.5 // after a step as dear as this, jumps are tried

static const double JUMP_COSTS[] = {[HOLD_CLICK] = 20, [HOLD_SILENCE] = 14, [HOLD_FREE] = 11};

// Readings that have jumped are dear at first, so some of the beam is kept for them.
#define NEAR_MARGIN 11.0
#define JUMPED_MARGIN 30.0
enum {
    NEAR_WIDTH = 8,
    BEAM_WIDTH = 20,
    MOST_CANDIDATES = 512,
    REMEMBERED_NOTES = 64,
    JUMPING_READINGS = 2
};

typedef struct {
    int32_t before; // -1 at the start
    int32_t note;
    bool wrong_pad, jumps;
} Choice;

typedef struct {
    double cost;
    PulseFilter pulse;
    int32_t next;   // the first note beyond the beat that it has reached
    uint64_t taken; // a bit for each note before that, the latest lowest
    int32_t leg;    // the attack at which it last jumped
    int32_t trail;  // its choice for the attack before
    Choice choice;
} Reading;

typedef struct {
    const SearchTerms *terms;
    const JudgedNote *notes;
    int32_t note_count;
    const Attack *attack;
    int32_t attack_index;
    Reading beam[BEAM_WIDTH], candidates[MOST_CANDIDATES];
    size_t beam_count, candidate_count;
    double least_cost; // of the candidates
    ARRAY(Choice) choices;
} Search;

static Pad family_of(const SearchTerms *terms, Pad pad) {
    return pad == PAD_CRASH_2                         ? PAD_CRASH
           : pad == PAD_TOM_4 && terms->one_floor_tom ? PAD_TOM_3
                                                      : pad;
}

bool attack_fits(const SearchTerms *terms, const Attack *attack, const PartNote *note) {
    if (terms->keys || attack->pad == PAD_TAP) {
        return attack->pad == PAD_TAP || attack->note == note->note;
    }
    // Few kits have a cowbell or a stacker, so any cymbal will do for one.
    return note->pad >= PAD_NOTE_0 ? !pad_is_drum(attack->pad) && !pad_is_foot(attack->pad)
                                   : family_of(terms, attack->pad) == family_of(terms, note->pad);
}

static bool could_be_mistaken(const Search *search, const PartNote *note) {
    const int semitones = abs(search->attack->note - note->note);
    return !search->attack->doubtful && (!search->terms->keys || semitones <= 4 || semitones == 12);
}

static Hold hold_of(const Search *search, const JudgedNote *note) {
    return search->terms->free ? HOLD_FREE : note->silent ? HOLD_SILENCE : HOLD_CLICK;
}

static int32_t first_from(const Search *search, double beat) {
    return (int32_t)ARRAY_COUNT_BELOW(search->terms->notes, JudgedNote, beat, beat);
}

static bool is_taken(const Reading *reading, int32_t note) {
    const int32_t age = reading->next - 1 - note;
    return age >= REMEMBERED_NOTES || (age >= 0 && reading->taken >> age & 1);
}

static void offer(Search *search, const Reading *reading) {
    if (search->candidate_count < MOST_CANDIDATES &&
        reading->cost < search->least_cost + JUMPED_MARGIN) {
        search->candidates[search->candidate_count++] = *reading;
        search->least_cost = fmin(search->least_cost, reading->cost);
    }
}

// Moves it on to a note's beat, and takes that note.
static void reach(const Search *search, Reading *reading, int32_t note) {
    int32_t next = note < reading->next ? reading->next : note;
    while (next < search->note_count && search->notes[next].beat <= search->notes[note].beat) {
        next++;
    }
    reading->taken =
        next - reading->next < REMEMBERED_NOTES ? reading->taken << (next - reading->next) : 0;
    reading->taken |=
        next > note && next - 1 - note < REMEMBERED_NOTES ? 1ULL << (next - 1 - note) : 0;
    reading->next = next;
}

static int32_t untaken_on_its_beat(const Search *search, const Reading *reading) {
    int32_t count = 0;
    for (int32_t i = reading->next - 1; i >= 0 && search->notes[i].beat == reading->pulse.beat;
         i--) {
        count += !is_taken(reading, i);
    }
    return count;
}

static double cost_of_passing(const Search *search, const Reading *reading, int32_t note) {
    int32_t group = note;
    while (group > reading->next && search->notes[group - 1].beat == search->notes[note].beat) {
        group--;
    }
    const int32_t missed = group - reading->next + untaken_on_its_beat(search, reading);
    return search->terms->free ? missed * MISS_COST : fmin(missed * MISS_COST, STOP_COST);
}

// An ornamented note's own stroke is the last of a flam or a drag, and the first of a buzz.
static bool is_bare(const Attack *attack, const PartNote *note) {
    return note->ornament && !(note->ornament == ORNAMENT_BUZZ ? attack->leads : attack->trails);
}

static void try_note(Search *search, const Reading *from, int32_t index) {
    const JudgedNote *note = &search->notes[index];
    const Attack *attack = search->attack;
    const bool fits = attack_fits(search->terms, attack, note->written);
    if (is_taken(from, index) || (!fits && !could_be_mistaken(search, note->written))) {
        return;
    }
    PulseFilter pulse = pulse_filter_predict(&from->pulse, note->beat, hold_of(search, note));
    const double reach_beats =
        (fits ? 0.25 : 0.125) * pulse.pace + 3 * sqrt(fmax(pulse.time_variance, 0));
    if ((!search->terms->free || !fits) && fabs(attack->beat - pulse.time) > reach_beats) {
        return;
    }
    Reading reading = *from;
    const double timing_cost = pulse_filter_hear(&pulse, attack->beat, attack->beat_ms);
    const bool rolls =
        fits && search->terms->free && search->terms->keys && note->beat == from->pulse.beat;
    reading.cost +=
        (rolls ? fmin(timing_cost, ROLL_COST) : timing_cost) + (fits ? 0 : WRONG_PAD_COST);
    reading.cost += is_bare(attack, note->written) ? BARE_COST : 0;
    if (note->beat < from->pulse.beat) {
        reading.cost += DISORDER_COST - MISS_COST; // it was taken for missed
    } else {
        reading.cost += index >= from->next ? cost_of_passing(search, from, index) : 0;
        reading.pulse = pulse;
    }
    reach(search, &reading, index);
    reading.choice = (Choice){from->trail, index, !fits};
    offer(search, &reading);
}

static bool may_be_ornament(const Search *search, const Reading *reading, double beat) {
    const Attack *attack = search->attack;
    const double next_beat =
        search->notes[reading->next - (reading->next == search->note_count)].beat;
    const double reach_beats = 2 * GRACE_REACH_MS / attack->beat_ms / reading->pulse.pace;
    const double low = search->terms->free ? reading->pulse.beat : beat - 1;
    const double high = search->terms->free ? next_beat : beat + reach_beats;
    for (int32_t i = first_from(search, low);
         i < search->note_count && search->notes[i].beat <= high; i++) {
        const JudgedNote *note = &search->notes[i];
        const Ornament ornament = note->written->ornament;
        if (ornament == ORNAMENT_BUZZ ? attack->trails && is_taken(reading, i)
                                      : ornament && attack->leads && !is_taken(reading, i) &&
                                            (search->terms->free || note->beat > beat - 0.1)) {
            return true;
        }
    }
    return false;
}

// Whether it falls before or after the round. That is the best reading's to say, or any other could
// be rid of the last hits by jumping to the end.
static bool is_outside(const Search *search) {
    const SearchTerms *terms = search->terms;
    const Reading *best = &search->beam[0];
    const double beat = pulse_filter_beat(&best->pulse, search->attack->beat);
    return terms->free ? best->next == search->note_count && beat > terms->until_beat
                       : beat < terms->from_beat - 0.125 || beat > terms->until_beat - 0.125;
}

static void extend(Search *search, const Reading *from) {
    const SearchTerms *terms = search->terms;
    const double beat = pulse_filter_beat(&from->pulse, search->attack->beat);
    Reading passed = *from;
    passed.cost += search->attack->doubtful || is_outside(search) ? 0
                   : may_be_ornament(search, from, beat)          ? GRACE_COST
                                                                  : EXTRA_COST;
    passed.choice = (Choice){from->trail, -1};
    offer(search, &passed);

    // With no click, it is looked for after the last note, and otherwise about its time.
    const double slack = 0.5 + fabs(from->pulse.time - from->pulse.beat - from->pulse.shift) *
                                   (from->pulse.hold == HOLD_SILENCE);
    const double next_beat = search->notes[from->next - (from->next == search->note_count)].beat;
    const double low = terms->free ? from->pulse.beat - 1.5
                                   : fmax(beat - fmin(slack, 1.5), from->pulse.beat - 0.5);
    const double high = terms->free ? next_beat + 2 : beat + fmin(slack, 1.5);
    for (int32_t i = first_from(search, low);
         i < search->note_count && search->notes[i].beat <= high; i++) {
        try_note(search, from, i);
    }
}

static void try_jump(Search *search, const Reading *from, int32_t index) {
    const JudgedNote *note = &search->notes[index];
    const Hold hold = hold_of(search, note);
    const double time = search->attack->beat;
    const double moved =
        (time - pulse_filter_predict(&from->pulse, note->beat, hold).time) / from->pulse.pace;
    if (!attack_fits(search->terms, search->attack, note->written) || fabs(moved) < 0.3) {
        return;
    }
    const bool rejoins = hold == HOLD_CLICK && fabs(time - note->beat) < 0.125;
    const bool on_a_beat = hold == HOLD_FREE || fabs(remainder(moved, 1)) < 0.125;
    Reading reading = {from->cost +
                           (rejoins ? REJOIN_COST : JUMP_COSTS[hold] + (on_a_beat ? 0 : 3)) +
                           JUMPED_NOTE_COST * abs(index - from->next),
                       from->pulse,
                       index,
                       UINT64_MAX,
                       search->attack_index,
                       from->trail,
                       {from->trail, index, false, true}};
    while (reading.next > 0 && search->notes[reading.next - 1].beat == note->beat) {
        reading.next--;
    }
    reading.pulse.beat = note->beat;
    reading.pulse.time = time;
    reading.pulse.hold = hold;
    reading.pulse.shift = rejoins ? 0 : round(2 * (time - note->beat)) / 2;
    reach(search, &reading, index);
    offer(search, &reading);
}

// Back as far as the start of the bar before, on by a bar, or to where the click is.
static void try_jumps(Search *search, const Reading *from) {
    const int32_t bar_beats = search->terms->bar_beats;
    const double beat = from->pulse.beat;
    const int32_t end = first_from(search, beat + bar_beats + 0.5);
    for (int32_t i = first_from(search, (floor(beat / bar_beats) - 1) * bar_beats); i < end; i++) {
        try_jump(search, from, i);
    }
    const double time = search->attack->beat;
    for (int32_t i = first_from(search, time - 0.125);
         !search->terms->free && i < search->note_count && search->notes[i].beat < time + 0.125;
         i++) {
        try_jump(search, from, i);
    }
}

static bool is_in_beam(const Search *search, const Reading *reading) {
    enum { RECENT = 0xFFF };
    for (const Reading *kept = search->beam; kept < search->beam + search->beam_count; kept++) {
        if (kept->next == reading->next && ((kept->taken ^ reading->taken) & RECENT) == 0) {
            return true;
        }
    }
    return false;
}

static bool prune(Search *search) {
    size_t near = 0;
    search->beam_count = 0;
    while (search->candidate_count && search->beam_count < BEAM_WIDTH) {
        Reading *best = search->candidates;
        for (Reading *other = best + 1; other < search->candidates + search->candidate_count;
             other++) {
            best = other->cost < best->cost ? other : best;
        }
        Reading reading = *best;
        *best = search->candidates[--search->candidate_count];
        if (reading.cost > search->least_cost + JUMPED_MARGIN) {
            break;
        }
        const bool is_near = !search->beam_count || reading.leg == search->beam[0].leg;
        if ((is_near && (near == NEAR_WIDTH || reading.cost > search->least_cost + NEAR_MARGIN)) ||
            is_in_beam(search, &reading)) {
            continue;
        }
        if (!ARRAY_PUSH(&search->choices, reading.choice)) {
            return false;
        }
        reading.trail = (int32_t)search->choices.count - 1;
        search->beam[search->beam_count++] = reading;
        near += is_near;
    }
    return true;
}

static bool step(Search *search) {
    const double cost_before = search->beam[0].cost;
    search->candidate_count = 0;
    search->least_cost = INFINITY;
    for (size_t i = 0; i < search->beam_count; i++) {
        extend(search, &search->beam[i]);
    }
    const bool in_doubt =
        search->least_cost - cost_before > DOUBT_COST && !search->attack->doubtful;
    for (size_t i = 0; in_doubt && i < search->beam_count && i < JUMPING_READINGS; i++) {
        try_jumps(search, &search->beam[i]);
    }
    return prune(search);
}

// With no click, the first guess at the tempo is from how thickly the hits come.
static double opening_pace(const Search *search, const Attacks *attacks) {
    enum { SAMPLE = 48 };
    NoteStroke strokes[MOST_NOTE_STROKES];
    size_t hits = 0;
    double beats = 0;
    for (int32_t i = 0; i < search->note_count && i < SAMPLE; i++) {
        const size_t more = strokes_of_note(search->notes[i].written, strokes);
        if (hits + more > attacks->count) {
            break;
        }
        hits += more;
        beats = search->notes[i].beat - search->notes[0].beat;
    }
    return search->terms->free && beats > 0
               ? clamp((attacks->items[hits - 1].beat - attacks->items[0].beat) / beats, 0.02, 50)
               : 1;
}

// The notes that a reading has not come to are missed too.
static const Reading *best_at_the_end(const Search *search) {
    const Reading *best = search->beam;
    double least = INFINITY;
    for (const Reading *reading = search->beam; reading < search->beam + search->beam_count;
         reading++) {
        const double cost =
            reading->cost + fmin(STOP_COST, MISS_COST * (search->note_count - reading->next +
                                                         untaken_on_its_beat(search, reading)));
        best = cost < least ? reading : best;
        least = fmin(least, cost);
    }
    return best;
}

bool search_pairs(const SearchTerms *terms, Attacks *attacks) {
    Search *search = calloc(1, sizeof *search);
    if (!search) {
        return false;
    }
    search->terms = terms;
    search->notes = terms->notes->items;
    search->note_count = (int32_t)terms->notes->count;
    search->beam[search->beam_count++] = (Reading){
        .pulse = pulse_filter_begin(terms->from_beat - 0.001, opening_pace(search, attacks),
                                    terms->free ? HOLD_FREE : HOLD_CLICK),
        .leg = -1,
        .trail = -1};
    bool ok = true;
    for (size_t i = 0; ok && search->note_count && i < attacks->count; i++) {
        search->attack = &attacks->items[i];
        search->attack_index = (int32_t)i;
        ok = step(search);
    }
    int32_t trail = ok ? best_at_the_end(search)->trail : -1;
    for (size_t i = attacks->count; trail >= 0 && i-- > 0;
         trail = search->choices.items[trail].before) {
        const Choice *choice = &search->choices.items[trail];
        attacks->items[i].paired = choice->note;
        attacks->items[i].wrong_pad = choice->wrong_pad;
        attacks->items[i].jumps = choice->jumps;
    }
    ARRAY_CLEANUP(&search->choices);
    free(search);
    return ok;
}
