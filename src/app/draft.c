#include "src/app/draft.h"

#include "engine/base/maths.h"
#include "engine/notes/kit.h"
#include "engine/time/pattern.h"
#include "src/formats/catalogue.h"
#include "src/formats/slots.h"
#include "src/formats/tab_lanes.h"
#include "src/formats/text.h"
#include "src/report/tab_writer.h"

static const int32_t GRIDS[] = {2, 3, 4, 5, 6, 8, 12};

int32_t draft_bar_slots(const Draft *draft) {
    return draft->steps * draft->part->metre.beats;
}

static Pad pad_of(uint8_t note) {
    const NoteMap drums = kit_general_midi().notes;
    return kit_pad(&drums, note);
}

static void rebuild(Draft *draft) {
    Part *part = draft->part;
    const int32_t bar_slots = draft_bar_slots(draft);
    Stickings stickings = {0};
    Fault ignored; // it has no notes yet
    bool fits = true;
    part->notes.count = 0;
    for (int32_t slot = 0; fits && slot < part->bars * bar_slots; slot++) {
        for (int32_t lane = 0; fits && lane <= draft->lane_count; lane++) {
            const char letter = draft->letters[lane][slot];
            PartNote note =
                slot_note(part->metre, slot / bar_slots, slot % bar_slots, bar_slots, draft->swing);
            if (letter && lane == draft->lane_count) {
                note.hand = (uint8_t)hand_of_letter(letter);
                fits = ARRAY_PUSH(&stickings, note);
            } else if (letter) {
                note.note = draft->lanes[lane];
                lane_read_letter(letter, &note);
                fits = part_add(part, note, &ignored);
            }
        }
    }
    stickings_finish_part(&stickings, part, &ignored);
    ARRAY_CLEANUP(&stickings);
    draft->slot = (int32_t)clamp(draft->slot, 0, part->bars * bar_slots - 1);
    draft->unsaved = true;
}

static int32_t lane_of(Draft *draft, uint8_t note) {
    const Pad pad = pad_of(note);
    int32_t place = 0;
    while (place < draft->lane_count && pad_rank(pad_of(draft->lanes[place])) < pad_rank(pad)) {
        place++;
    }
    if (draft->lane_count < SHEET_LANES &&
        (place == draft->lane_count || pad_of(draft->lanes[place]) != pad)) {
        memmove(draft->lanes + place + 1, draft->lanes + place,
                (size_t)(draft->lane_count++ - place));
        draft->lanes[place] = lane_note(lane_label(&(PartNote){.note = note, .pad = pad}).text);
    }
    return (int32_t)fmin(place, draft->lane_count - 1);
}

static void copy_notes(Draft *draft, const Part *from) {
    for (size_t i = 0; i < from->notes.count; i++) {
        lane_of(draft, from->notes.items[i].note);
    }
    for (const PartNote *note = from->notes.items; note < from->notes.items + from->notes.count;
         note++) {
        const int64_t slot = nearest(fmin((note->beat - note->swung_beats) * draft->steps,
                                          from->bars * draft_bar_slots(draft) - 1));
        draft->letters[lane_of(draft, note->note)][slot] = lane_letter(note);
        if (note->hand) {
            draft->letters[draft->lane_count][slot] = "-RLB"[note->hand];
        }
        draft->swing = fmax(draft->swing, 0.5 + 0.5 * note->swung_beats * draft->steps);
    }
}

// The usual grid is sixteenths, unless the part needs another.
static int32_t steps_for(const Part *part) {
    const int32_t steps = part_steps_per_beat(part->notes.items, part->notes.count);
    const int32_t usual = part->metre.unit >= 8 ? 2 : 4;
    bool swings = false;
    for (size_t i = 0; i < part->notes.count; i++) {
        swings = swings || part->notes.items[i].swung_beats > 0;
    }
    return steps > 0 && usual % steps == 0 && !swings ? usual : steps;
}

bool draft_open(Draft *draft, const Part *from, Fault *fault) {
    static const Zone USUAL[] = {ZONE_CRASH, ZONE_RIDE,  ZONE_HI_HAT, ZONE_TOM_1,       ZONE_TOM_2,
                                 ZONE_SNARE, ZONE_TOM_3, ZONE_KICK,   ZONE_HI_HAT_PEDAL};
    const int32_t steps = from ? steps_for(from) : 4;
    if (from && (from->keys || steps == 0 || from->bars > MOST_DRAFT_BARS ||
                 steps * from->metre.beats > MOST_BAR_SLOTS)) {
        return FAIL(fault,
                    "The grid holds drum parts that lie on even steps, of up to %d bars with %d "
                    "steps each.",
                    MOST_DRAFT_BARS, MOST_BAR_SLOTS);
    }
    draft_cleanup(draft);
    draft->part = part_new("");
    if (!draft->part) {
        return FAIL_MEMORY(fault);
    }
    draft->steps = steps;
    draft->swing = 0.5;
    for (size_t i = 0; i < COUNT_OF(USUAL); i++) {
        lane_of(draft, ZONES[USUAL[i]].general_midi);
    }
    if (from) {
        *draft->part = *from;
        memset(&draft->part->notes, 0, sizeof from->notes);
        *draft->part->about = *draft->part->style = '\0';
        copy_notes(draft, from);
    }
    rebuild(draft);
    draft->lane = lane_of(draft, ZONES[ZONE_SNARE].general_midi);
    draft->unsaved = false;
    return true;
}

void draft_cleanup(Draft *draft) {
    part_free(draft->part);
    memset(draft, 0, sizeof *draft);
}

Phrase draft_lane_name(const Draft *draft, int32_t lane) {
    return phrase("%s", lane == draft->lane_count ? "hand"
                        : pad_of(draft->lanes[lane]) == PAD_HI_HAT_PEDAL
                            ? "pedal"
                            : pad_label(pad_of(draft->lanes[lane])).text);
}

Phrase phrase_draft_cursor(const Draft *draft) {
    const char letter = draft->letters[draft->lane][draft->slot];
    const int32_t in_bar = draft->slot % draft_bar_slots(draft);
    const char *stroke = letter ? HAND_NAMES[hand_of_letter(letter)] : "empty";
    if (letter && draft->lane < draft->lane_count) {
        PartNote note = {.note = draft->lanes[draft->lane]};
        lane_read_letter(letter, &note);
        stroke = note.ornament ? ORNAMENT_NAMES[note.ornament]
                 : note.note == draft->lanes[draft->lane]
                     ? DYNAMIC_NAMES[note.dynamic]
                     : ZONES[kit_general_midi().notes.zones[note.note]].key;
    }
    return phrase(
        "%s, bar %d, on %s: %s", draft_lane_name(draft, draft->lane).text,
        draft->slot / draft_bar_slots(draft) + 1,
        phrase_step_name(in_bar / draft->steps, step_of(in_bar % draft->steps, draft->steps)).text,
        stroke);
}

void draft_move(Draft *draft, int32_t lanes, int32_t slots) {
    draft->lane = wrap(draft->lane + lanes, draft->lane_count + 1);
    draft->slot = wrap(draft->slot + slots, draft->part->bars * draft_bar_slots(draft));
}

void draft_change(Draft *draft) {
    const Pad pad = draft->lane < draft->lane_count ? pad_of(draft->lanes[draft->lane]) : PAD_TAP;
    const char *strokes = pad == PAD_TAP      ? "RL"
                          : pad == PAD_SNARE  ? "oOgfdzx"
                          : pad == PAD_HI_HAT ? "xXo"
                          : pad == PAD_RIDE   ? "xXb"
                          : pad_is_tom(pad)   ? "oOf"
                          : pad == PAD_KICK   ? "o"
                                              : "x";
    char *letter = &draft->letters[draft->lane][draft->slot];
    const char *present = strchr(strokes, *letter);
    *letter = (char)(!*letter ? strokes[0] : present ? present[1] : 0);
    rebuild(draft);
}

void draft_add_bars(Draft *draft, int by) {
    const size_t bar_slots = (size_t)draft_bar_slots(draft);
    const size_t end = (size_t)draft->part->bars * bar_slots;
    if (by < 0 ? draft->part->bars == 1 : draft->part->bars == MOST_DRAFT_BARS) {
        return;
    }
    for (int32_t lane = 0; by > 0 && lane <= draft->lane_count; lane++) {
        memcpy(draft->letters[lane] + end, draft->letters[lane] + end - bar_slots, bar_slots);
    }
    draft->part->bars += by < 0 ? -1 : 1;
    draft->slot = by < 0 ? draft->slot : (int32_t)end;
    rebuild(draft);
}

void draft_next_steps(Draft *draft) {
    const Part *part = draft->part;
    const int32_t least = part_steps_per_beat(part->notes.items, part->notes.count);
    int32_t steps = 0;
    for (size_t i = COUNT_OF(GRIDS); i-- > 0;) {
        const bool holds = GRIDS[i] % least == 0 &&
                           GRIDS[i] * part->metre.beats <= MOST_BAR_SLOTS && draft->swing == 0.5;
        steps = holds && (GRIDS[i] > draft->steps || steps <= draft->steps) ? GRIDS[i] : steps;
    }
    for (int32_t lane = 0; steps && lane <= draft->lane_count; lane++) {
        char letters[DRAFT_SLOTS] = {0};
        for (int32_t slot = 0; slot < part->bars * draft_bar_slots(draft); slot++) {
            if (slot * steps % draft->steps == 0) {
                letters[slot * steps / draft->steps] = draft->letters[lane][slot];
            }
        }
        memcpy(draft->letters[lane], letters, sizeof letters);
    }
    if (steps) {
        draft->slot = draft->slot * steps / draft->steps;
        draft->steps = steps;
        rebuild(draft);
    }
}

bool draft_save(Draft *draft, const char *title, char name[NAME_SIZE], Fault *fault) {
    Part *part = draft->part;
    PendingFile pending;
    TEXT_CLEAN(part->title, title);
    if (!(part->notes.count || FAIL(fault, "it has no notes yet")) ||
        !catalogue_name_for(CATALOGUE_PARTS, part->title, part->name, name, fault) ||
        !pending_file_open_config(&pending, phrase("parts/%s.tab", name).text, fault)) {
        return false;
    }
    tab_write(pending.file, part);
    draft->unsaved = !pending_file_close(&pending, true, fault);
    return !draft->unsaved;
}
