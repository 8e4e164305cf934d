#include "src/report/sheet.h"

#include "engine/base/maths.h"
#include "src/formats/tab_lanes.h"

#include <stdio.h>

enum { LABEL_COLUMNS = 4, KEY_COLUMNS = 4, UNQUANTISED_STEPS = 4 };

static const char SHEET_SIGNS[SHEET_KINDS + 1] = "  .<>?!";

static void add_lane(SheetStyle *style, const PartNote *note) {
    int32_t place = 0;
    while (place < style->lane_count && pad_rank(style->lanes[place].pad) < pad_rank(note->pad)) {
        place++;
    }
    if (style->lane_count < SHEET_LANES &&
        (place == style->lane_count || style->lanes[place].pad != note->pad)) {
        memmove(style->lanes + place + 1, style->lanes + place,
                (size_t)(style->lane_count++ - place) * sizeof *note);
        style->lanes[place] = *note;
    }
}

static int32_t columns_of(const SheetStyle *style, int32_t beats) {
    return LABEL_COLUMNS + beats * style->steps * style->stride +
           beats / style->plan->part->metre.beats + 1;
}

SheetStyle sheet_style(const PartPlan *plan, int32_t columns, bool spacious) {
    const Part *part = plan->part;
    const int32_t bar_beats = part->metre.beats;
    const BeatNotes all = plan_all_notes(plan);
    SheetStyle style = {plan, .steps = part_steps_per_beat(all.items, all.count)};
    int32_t together[2] = {0};
    for (const PartNote *note = all.items; note < all.items + all.count; note++) {
        const bool left = note->pad == PAD_LOW_KEYS;
        if (note > part->notes.items && note[-1].beat != note->beat) {
            together[0] = together[1] = 0;
        }
        style.voices[left] =
            part->keys ? (int32_t)clamp(++together[left], style.voices[left], KEY_VOICES) : 0;
        style.has_stickings |= !part->keys && note->hand;
        if (!part->keys) {
            add_lane(&style, note);
        }
    }
    columns = (int32_t)fmin(columns, SHEET_COLUMNS);
    style.steps = style.steps ? style.steps : UNQUANTISED_STEPS;
    style.stride = part->keys ? KEY_COLUMNS : 2;
    style.stride -= !part->keys && (!spacious || columns_of(&style, bar_beats) > columns);
    style.line_beats = 1;
    for (int32_t more = 2; columns_of(&style, more) <= columns && more <= 4 * bar_beats; more++) {
        style.line_beats = more < bar_beats || more % bar_beats == 0 ? more : style.line_beats;
    }
    style.line_beats -= style.line_beats == 3 * bar_beats ? bar_beats : 0; // phrases come in twos
    return style;
}

int32_t sheet_rows(const SheetStyle *style, bool marked) {
    return style->lane_count + style->voices[0] + style->voices[1] + style->has_stickings + 1 +
           marked;
}

int32_t sheet_line_start(const SheetStyle *style, double beat) {
    const int32_t unit = (int32_t)fmax(style->line_beats, style->plan->part->metre.beats);
    const int32_t whole = (int32_t)fmax(0, beat);
    return whole - whole % unit % style->line_beats;
}

int32_t sheet_line_end(const SheetStyle *style, int32_t from_beat) {
    const int32_t unit = (int32_t)fmax(style->line_beats, style->plan->part->metre.beats);
    return (int32_t)fmin(from_beat + style->line_beats, from_beat - from_beat % unit + unit);
}

typedef struct {
    SheetLine *line;
    const SheetStyle *style;
    int32_t from_beat, end_beat, lanes;
} Setter;

static int32_t column_of(const Setter *setter, int32_t step) {
    const SheetStyle *style = setter->style;
    const int32_t bar_beats = style->plan->part->metre.beats;
    const int32_t bar_lines = (setter->from_beat % bar_beats + step / style->steps) / bar_beats;
    return LABEL_COLUMNS + step * style->stride + bar_lines;
}

static int32_t column_at(const Setter *setter, double beat) {
    const int32_t steps = setter->style->steps;
    return column_of(setter, (int32_t)clamp(round((beat - setter->from_beat) * steps), 0,
                                            (setter->end_beat - setter->from_beat) * steps - 1));
}

static void set(const Setter *setter, int32_t row, int32_t column, const char *text,
                SheetMark mark) {
    for (; *text && column < SHEET_COLUMNS; text++, column++) {
        setter->line->text[row][column] = *text;
        setter->line->marks[row][column] = (uint8_t)mark;
    }
}

static char count_letter(const SheetStyle *style, int32_t beat, int32_t step) {
    const int32_t twelfths = (12 * step % style->steps != 0) ? -1 : 12 * step / style->steps;
    return (char)(step == 0           ? '0' + (beat % style->plan->part->metre.beats + 1) % 10
                  : twelfths < 0      ? ' '
                  : style->steps == 3 ? "ta"[step - 1]
                                      : "   e  &  a  "[twelfths]);
}

static Phrase label_of(const Setter *setter, int32_t row) {
    const SheetStyle *style = setter->style;
    if (row < style->lane_count) {
        return phrase("%s", lane_label(&style->lanes[row]).text);
    }
    return phrase("%s", row == setter->lanes ? "ST" : row < style->voices[0] ? "RH" : "LH");
}

static void set_frame(const Setter *setter) {
    const SheetStyle *style = setter->style;
    const int32_t steps = (setter->end_beat - setter->from_beat) * style->steps;
    const int32_t count_row = setter->lanes + style->has_stickings;
    const int32_t last_column = column_of(setter, steps - 1) + style->stride;
    for (int32_t row = 0; row < setter->line->rows; row++) {
        memset(setter->line->text[row], '|', (size_t)fmin(last_column + 1, SHEET_COLUMNS));
        set(setter, row, 0,
            phrase("%-3.3s", row < count_row ? label_of(setter, row).text : "").text, SHEET_FRAME);
        for (int32_t step = 0; step < steps; step++) {
            const int letter = row < count_row ? '-'
                               : row > count_row
                                   ? ' '
                                   : count_letter(style, setter->from_beat + step / style->steps,
                                                  step % style->steps);
            set(setter, row, column_of(setter, step), phrase("%-*c", style->stride, letter).text,
                SHEET_FRAME);
        }
    }
}

// The keys of a chord stand in order of pitch, as far as there are rows for them.
static int32_t row_of(const SheetStyle *style, const BeatNotes *notes, const PartNote *note) {
    const bool left = note->pad == PAD_LOW_KEYS;
    int32_t row = 0;
    while (row < style->lane_count && style->lanes[row].pad != note->pad) {
        row++;
    }
    if (style->lane_count) {
        return row < style->lane_count ? row : -1;
    }
    for (const PartNote *other = notes->items; other < notes->items + notes->count; other++) {
        row += other->beat == note->beat && other->pad == note->pad && other->note > note->note;
    }
    return row < style->voices[left] ? row + (left ? style->voices[0] : 0) : -1;
}

static void set_note(const Setter *setter, const BeatNotes *notes, const PartNote *note,
                     SheetMark mark) {
    const SheetStyle *style = setter->style;
    const int32_t column = column_at(setter, note->beat - note->swung_beats + notes->shift_beats);
    const int32_t row = row_of(style, notes, note);
    const int32_t mark_row = setter->lanes + style->has_stickings + 1;
    if (row >= 0) {
        set(setter, row, column,
            (style->lane_count ? phrase("%c", lane_letter(note)) : phrase_pitch(note->note)).text,
            style->plan->given[limb_of(note)] ? SHEET_FRAME : mark);
    }
    if (style->has_stickings && note->hand) {
        set(setter, setter->lanes, column, phrase("%c", "-RLB"[note->hand]).text, SHEET_DUE);
    }
    if (mark_row < setter->line->rows && column < SHEET_COLUMNS &&
        mark > setter->line->marks[mark_row][column]) {
        set(setter, mark_row, column, phrase("%c", SHEET_SIGNS[mark]).text, mark);
    }
}

void sheet_line(SheetLine *line, const SheetStyle *style, int32_t from_beat, int32_t end_beat,
                const PartJudgement *judgement, double judged_beat) {
    *line = (SheetLine){sheet_rows(style, judgement != NULL)};
    const Setter setter = {line, style, from_beat,
                           (int32_t)fmin(end_beat, sheet_line_end(style, from_beat)),
                           style->lane_count + style->voices[0] + style->voices[1]};
    set_frame(&setter);
    for (int32_t beat = from_beat; beat < setter.end_beat; beat++) {
        const BeatNotes notes = plan_notes(style->plan, beat);
        for (const PartNote *note = notes.items; note < notes.items + notes.count; note++) {
            set_note(
                &setter, &notes, note,
                (SheetMark)(SHEET_DUE + note_mark(judgement, note, note->beat + notes.shift_beats,
                                                  judged_beat)));
        }
    }
    for (size_t i = 0; judgement && i < judgement->extras.count; i++) {
        const double beat = judgement->extras.items[i].beat + 0.5 / style->steps;
        const int32_t column = column_at(&setter, judgement->extras.items[i].beat);
        if (beat >= from_beat && beat < setter.end_beat && column < SHEET_COLUMNS &&
            line->marks[line->rows - 1][column] < SHEET_WRONG) {
            set(&setter, line->rows - 1, column, "+", SHEET_WRONG);
        }
    }
}

int32_t sheet_column(const SheetStyle *style, int32_t from_beat, double beat) {
    return column_of(&(Setter){NULL, style, from_beat},
                     (int32_t)((beat - from_beat) * style->steps));
}
