#include "src/lv2/plugin/choice.h"

#include "engine/exercise/drill.h"
#include "engine/exercise/part_round.h"

#include <math.h>
#include <string.h>

enum { WIRE_VERSION = 1 };

// One pass over a choice both writes it and reads it, so the two cannot differ.
typedef struct {
    ChoiceWire *to; // NULL while reading
    const ChoiceWire *from;
    uint32_t place;
    bool ok;
} Coder;

static double pass(Coder *coder, double value, double low, double high) {
    coder->ok = coder->ok && coder->place < (coder->to ? CHOICE_NUMBERS : coder->from->count);
    if (coder->ok && coder->to) {
        coder->to->numbers[coder->place++] = (float)value;
    } else if (coder->ok) {
        value = coder->from->numbers[coder->place++];
    }
    coder->ok = coder->ok && value >= low && value <= high;
    return coder->ok ? value : low;
}

#define PASS(coder, Type, field, low, high)                                                        \
    ((field) = (Type)pass(coder, (double)(field), low, high))

static void pass_name(Coder *coder, char *name) {
    size_t length = strnlen(name, NAME_SIZE - 1);
    PASS(coder, size_t, length, 0, NAME_SIZE - 1);
    for (size_t i = 0; i < length; i++) {
        name[i] = (char)(uint8_t)pass(coder, (uint8_t)name[i], 1, UINT8_MAX);
    }
    name[length] = '\0';
}

static void pass_metre(Coder *coder, Metre *metre, int32_t least_beats) {
    PASS(coder, int32_t, metre->beats, least_beats, MAX_BEATS_PER_BAR);
    PASS(coder, int32_t, metre->unit, metre->beats > 0, 64);
}

static void pass_block(Coder *coder, DrillBlock *block) {
    PASS(coder, SectionKind, block->kind, SECTION_CLICK, SECTION_REST);
    PASS(coder, int32_t, block->bars, block->kind == SECTION_CLICK, MAX_BARS);
    pass_metre(coder, &block->metre, 0);
    PASS(coder, double, block->bpm_pct, 1, 1000);
    PASS(coder, double, block->end_bpm_pct, 1, 1000);
    PASS(coder, double, block->mute_pct, 0, 100);
    PASS(coder, double, block->end_mute_pct, 0, 100);
    PASS(coder, int32_t, block->grid.subdivision, 0, MAX_STEPS_PER_BEAT);
    PASS(coder, double, block->grid.swing, 0.1, 0.9);
    PASS(coder, bool, block->grid.every_step, 0, block->grid.subdivision > 0);
    PASS(coder, double, block->gate_ms, 0, 1000);
    PASS(coder, uint8_t, block->pattern.length, 0, MAX_PATTERN_BEATS);
    for (PatternBeat *beat = block->pattern.beats;
         beat < block->pattern.beats + block->pattern.length; beat++) {
        PASS(coder, uint8_t, beat->steps, 1, MAX_STEPS_PER_BEAT);
        for (int step = 0; step < beat->steps; step++) {
            PASS(coder, uint8_t, beat->sounds[step], CLICK_NONE, CLICK_ACCENT);
        }
    }
}

static int32_t most_repeats(const Drill *drill) {
    return (PLUGIN_SECTIONS - 2) / (int32_t)drill->block_count;
}

static void pass_drill(Coder *coder, Choice *choice) {
    Drill *drill = &choice->drill;
    if (PASS(coder, size_t, drill->block_count, 0, MAX_DRILL_BLOCKS) == 0) {
        return;
    }
    pass_name(coder, choice->drill_title);
    pass_metre(coder, &choice->metre, 1);
    PASS(coder, Scoring, drill->scoring, 0, SCORING_COUNT - 1);
    PASS(coder, int32_t, drill->repeats, 1, most_repeats(drill));
    PASS(coder, double, drill->step_bpm, -MAX_BPM, MAX_BPM);
    PASS(coder, int32_t, drill->step_gap_bars, 0, MAX_BARS);
    for (size_t i = 0; i < drill->block_count; i++) {
        pass_block(coder, &drill->blocks[i]);
    }
    coder->ok = coder->ok && drill->blocks[0].kind == SECTION_CLICK;
}

static void pass_part(Coder *coder, Choice *choice) {
    Part *part = &choice->part;
    part->notes.items = choice->notes;
    if (PASS(coder, size_t, part->notes.count, 0, CHOICE_NOTES) == 0) {
        return;
    }
    pass_name(coder, part->title);
    pass_metre(coder, &part->metre, 1);
    PASS(coder, int32_t, part->bars, 1, MAX_BARS);
    PASS(coder, bool, part->keys, 0, 1);
    PASS(coder, bool, part->level, 0, 1);
    for (size_t i = 0; i < part->notes.count; i++) {
        PartNote *note = &choice->notes[i];
        const double earliest =
            fmax(i ? note[-1].beat : 0,
                 i < MAX_NOTES_PER_BEAT ? 0 : floor(note[-MAX_NOTES_PER_BEAT].beat) + 1);
        PASS(coder, double, note->beat, earliest, part->bars * part->metre.beats - 1e-4);
        PASS(coder, float, note->swung_beats, -1, 1);
        PASS(coder, float, note->held_beats, 0, MAX_HELD_BEATS);
        PASS(coder, uint8_t, note->note, 0, MIDI_NOTES - 1);
        PASS(coder, Pad, note->pad, 0, PAD_COUNT - 1);
        PASS(coder, uint8_t, note->dynamic, 0, DYNAMIC_COUNT - 1);
        PASS(coder, uint8_t, note->ornament, 0, ORNAMENT_COUNT - 1);
        PASS(coder, uint8_t, note->hand, 0, HAND_COUNT - 1);
    }
}

static void pass_kit(Coder *coder, Kit *kit) {
    pass_name(coder, kit->name);
    if (!*kit->name) {
        return;
    }
    PASS(coder, Pitched, kit->notes.pitched, 0, PITCHED_COUNT - 1);
    for (int note = 0; note < MIDI_NOTES; note++) {
        PASS(coder, uint8_t, kit->notes.zones[note], 0, ZONE_COUNT - 1);
    }
    for (int pad = 0; pad < PAD_COUNT; pad++) {
        PASS(coder, bool, kit->left_out[pad], 0, 1);
    }
    Filters *filters = &kit->filters;
    double *const figures[] = {&filters->bounce_ms,    &filters->bounce_ratio,
                               &filters->crosstalk_ms, &filters->crosstalk_ratio,
                               &filters->choke_ms,     &filters->choke_velocity,
                               &filters->together_ms};
    for (size_t i = 0; i < COUNT_OF_POINTERS(figures); i++) {
        PASS(coder, double, *figures[i], 0, MAX_FILTER_MS);
    }
}

static bool pass_choice(Coder *coder, Choice *choice) {
    pass(coder, WIRE_VERSION, WIRE_VERSION, WIRE_VERSION);
    pass_drill(coder, choice);
    pass_part(coder, choice);
    pass_kit(coder, &choice->kit);
    return coder->ok;
}

bool choice_write(const Choice *choice, ChoiceWire *wire) {
    Choice copy = *choice;
    Coder coder = {.to = wire, .ok = true};
    const bool ok = pass_choice(&coder, &copy);
    wire->count = coder.place;
    return ok;
}

bool choice_read(Choice *choice, const ChoiceWire *wire) {
    memset(choice, 0, sizeof *choice);
    if (wire->count == 0 || pass_choice(&(Coder){.from = wire, .ok = true}, choice)) {
        return true;
    }
    memset(choice, 0, sizeof *choice);
    return false;
}

bool choice_fits_drill(const Exercise *exercise) {
    const Drill *drill = &exercise->drill;
    return !exercise->coached && !drill_is_adaptive(exercise) &&
           drill->repeats <= most_repeats(drill);
}

void choice_set_part(Choice *choice, const Part *part) {
    choice->part = part ? *part : (Part){0};
    for (size_t i = 0; part && i < part->notes.count; i++) {
        choice->notes[i] = part->notes.items[i];
    }
    choice->part.notes.items = choice->notes;
}

void choice_make_round(const Choice *choice, const Target *target, bool follows_host,
                       Exercise *round) {
    *round = drill_plain(target->bpm, target->audible_bars, target->silent_bars);
    round->metre = target->metre;
    round->return_bars = 1;
    if (choice->drill.block_count) {
        round->drill = choice->drill;
        round->drill.count_in_beats = COUNT_IN_ONE_BAR;
        round->metre = choice->metre;
    }
    if (follows_host) {
        drill_adopt(round, target->bpm, target->metre);
    }
    if (choice->part.notes.count) {
        const PartPlan plan = plan_of_whole(&choice->part);
        part_into_drill(round, &plan);
    }
}
