#include "engine/parts/part.h"

#include "engine/base/maths.h"
#include "engine/notes/key_sense.h"

#include <stdio.h>
#include <string.h>

const char *const DYNAMIC_NAMES[DYNAMIC_COUNT] = {"normal", "ghost", "accent"};
const char *const ORNAMENT_NAMES[ORNAMENT_COUNT] = {NULL, "flam", "drag", "buzz"};
const char *const HAND_NAMES[HAND_COUNT] = {NULL, "right", "left", "both"};
const char *const LIMB_NAMES[LIMB_COUNT] = {"right-hand", "left-hand", "right-foot", "left-foot"};

Part *part_new(const char *name) {
    Part *part = calloc(1, sizeof *part);
    if (part) {
        *part = (Part){.bpm = 80, .metre = {4, 4}, .bars = 1};
        snprintf(part->name, sizeof part->name, "%s", name);
        snprintf(part->title, sizeof part->title, "%s", name);
    }
    return part;
}

void part_free(Part *part) {
    if (part) {
        ARRAY_CLEANUP(&part->notes);
    }
    free(part);
}

bool part_add(Part *part, PartNote note, Fault *fault) {
    if (part->notes.count == MAX_PART_NOTES) {
        return FAIL(fault, "it has more than the limit of %d notes", MAX_PART_NOTES);
    }
    return ARRAY_PUSH(&part->notes, note) || FAIL_MEMORY(fault);
}

static bool is_repeated(const PartNote *note, const PartNote *kept, size_t count) {
    for (size_t i = count; i > 0 && kept[i - 1].beat == note->beat; i--) {
        if (kept[i - 1].note == note->note) {
            return true;
        }
    }
    return false;
}

bool part_finish(Part *part, Fault *fault) {
    if (!ARRAY_SORT(&part->notes, PartNote, beat)) {
        return FAIL_MEMORY(fault);
    }
    const NoteMap drums = kit_general_midi().notes;
    PartNote *notes = part->notes.items;
    size_t kept = 0;
    for (size_t i = 0; i < part->notes.count; i++) {
        PartNote note = notes[i];
        note.pad = !part->keys               ? kit_pad(&drums, note.note)
                   : note.hand == HAND_LEFT  ? PAD_LOW_KEYS
                   : note.hand == HAND_RIGHT ? PAD_HIGH_KEYS
                                             : ZONES[zone_of_key(note.note)].pad;
        if (!is_repeated(&note, notes, kept)) {
            notes[kept++] = note;
        }
        if (kept > MAX_NOTES_PER_BEAT &&
            floor(notes[kept - 1 - MAX_NOTES_PER_BEAT].beat) == floor(note.beat)) {
            return FAIL(fault, "bar %.0f has more than the limit of %d notes in a beat",
                        floor(note.beat / part->metre.beats) + 1, MAX_NOTES_PER_BEAT);
        }
    }
    part->notes.count = kept;
    if (kept == 0) {
        return FAIL(fault, "there are no notes in it");
    }
    const double bars = fmax(part->bars, floor(notes[kept - 1].beat / part->metre.beats) + 1);
    part->bars = (int32_t)fmin(bars, MAX_BARS);
    return bars <= MAX_BARS || FAIL(fault, "it has more than the limit of %d bars", MAX_BARS);
}

void part_keep_hand(Part *part, Hand hand) {
    size_t kept = 0;
    for (size_t i = 0; i < part->notes.count; i++) {
        if (limb_of(&part->notes.items[i]) ==
            (hand == HAND_LEFT ? LIMB_LEFT_HAND : LIMB_RIGHT_HAND)) {
            part->notes.items[kept++] = part->notes.items[i];
        }
    }
    part->notes.count = kept;
}

Limb limb_of(const PartNote *note) {
    if (pad_is_foot(note->pad)) {
        return note->pad == PAD_KICK ? LIMB_RIGHT_FOOT : LIMB_LEFT_FOOT;
    }
    const bool left =
        note->hand == HAND_LEFT ||
        (note->hand != HAND_RIGHT && (note->pad == PAD_SNARE || note->pad == PAD_LOW_KEYS));
    return left ? LIMB_LEFT_HAND : LIMB_RIGHT_HAND;
}

int32_t part_steps_per_beat(const PartNote *notes, size_t count) {
    static const int32_t STEPS[] = {1, 2, 3, 4, 5, 6, 8, 12};
    for (size_t s = 0; s < COUNT_OF(STEPS); s++) {
        size_t fitting = 0;
        while (fitting < count && fabs(remainder(notes[fitting].beat - notes[fitting].swung_beats,
                                                 1.0 / STEPS[s])) < 0.005) {
            fitting++;
        }
        if (fitting == count) {
            return STEPS[s];
        }
    }
    return 0;
}

int32_t pad_rank(Pad pad) {
    static const Pad ORDER[] = {PAD_CRASH, PAD_CRASH_2, PAD_RIDE,        PAD_HI_HAT,
                                PAD_TOM_1, PAD_TOM_2,   PAD_SNARE,       PAD_TOM_3,
                                PAD_TOM_4, PAD_KICK,    PAD_HI_HAT_PEDAL};
    const Pad *place = memchr(ORDER, pad, sizeof ORDER);
    return place ? (int32_t)(place - ORDER) : -pad;
}

Phrase phrase_pitch(uint8_t note) {
    static const char *const PITCHES[] = {"C",  "C#", "D",  "Eb", "E",  "F",
                                          "F#", "G",  "G#", "A",  "Bb", "B"};
    return phrase("%s%d", PITCHES[note % 12], note / 12 - 1);
}
