// A line of drum notation.
#include "engine/base/maths.h"
#include "src/draw/part_picture.h"
#include "src/draw/staff_bar.h"

#define NOTE_SPACES 2.0
#define QUARTER_SPACES 4.6
#define CLOSEST_BEATS 0.07 // nearer notes are written as one chord

enum { MOST_SURVEYED = 4000 };

static double room_before(const PartNote *note) {
    return note->ornament == ORNAMENT_FLAM   ? 1.7
           : note->ornament == ORNAMENT_DRAG ? 2.6
           : note->dynamic == DYNAMIC_GHOST  ? 0.5
                                             : 0;
}

LineNeeds staff_needs(const PartView *view) {
    const Part *part = view->plan->part;
    const BeatNotes all = plan_all_notes(view->plan);
    LineNeeds needs = {5.2, fmax(QUARTER_SPACES * 4 / part->metre.unit, 1.4 * NOTE_SPACES), 1.4};
    int32_t highest = 3;
    int32_t lowest = 8;
    bool has_hands = false;
    bool has_signs = false;
    bool has_tuplets = false;
    double before = -1;
    double gap = 1;
    for (const PartNote *note = all.items;
         note < all.items + all.count && note < all.items + MOST_SURVEYED; note++) {
        const double beat = note->beat - note->swung_beats;
        if (beat - before > CLOSEST_BEATS) {
            gap = fmin(beat - before, ceil(beat + CLOSEST_BEATS) - beat + 0.02);
            before = beat;
        }
        needs.beat = fmax(needs.beat, (NOTE_SPACES + room_before(note)) / fmax(gap, 0.125));
        needs.bar = fmax(needs.bar, 1.4 + room_before(note));
        highest = (int32_t)fmin(highest, staff_position(note));
        lowest = (int32_t)fmax(lowest, staff_position(note));
        has_hands = has_hands || note->hand;
        has_signs = has_signs || note->dynamic == DYNAMIC_ACCENT || note->pad == PAD_HI_HAT;
        has_tuplets = has_tuplets || fabs(remainder(beat, 0.125)) > 0.01;
    }
    needs.above = fmax(2.6, 4 - highest / 2.0 + 1.3 * has_signs + 1.6 * has_tuplets);
    needs.hands = lowest / 2.0 + 1.6;
    needs.marks = needs.hands + (has_hands ? 1.7 : 0);
    needs.height = needs.above + needs.marks + 1;
    return needs;
}

static double swing_pct(const PartPlan *plan) {
    const BeatNotes all = plan_all_notes(plan);
    float swung_beats = 0;
    for (size_t i = 0; i < all.count; i++) {
        swung_beats = fmaxf(swung_beats, all.items[i].swung_beats);
    }
    return swung_beats > 0 ? 50 + 50.0 * swung_beats * part_steps_per_beat(all.items, all.count)
                           : 0;
}

// The clef and the metre.
static void draw_opening(Pen *pen, Point top, double space, const PartView *view) {
    const Metre metre = view->plan->part->metre;
    const Type figure = {round(2.5 * space), TINT_INK, ALIGN_CENTRE, true};
    for (int i = 0; i < 2; i++) {
        pen->box(pen,
                 (Rect){top.x + (0.7 + 0.7 * i) * space, top.y + space, 0.4 * space, 2 * space}, 0,
                 FILL(TINT_INK));
        pen_label(pen, (Point){top.x + 3.75 * space, top.y + (1 + 2 * i) * space}, figure,
                  phrase("%d", i ? metre.unit : metre.beats).text);
    }
}

void staff_draw_line(Pen *pen, Rect rect, const PartView *view, const LineNeeds *needs,
                     int32_t first_bar, int32_t bars) {
    const int32_t bar_beats = view->plan->part->metre.beats;
    const double space = rect.height / needs->height;
    const double rule = fmax(1, round(0.08 * space));
    const double top_y = round(rect.y + needs->above * space);
    const double bar_width = (rect.width - needs->margin * space) / bars;
    const double swing = first_bar * bar_beats <= view->from_beat ? swing_pct(view->plan) : 0;
    for (int line = 0; line < 5; line++) {
        pen->box(
            pen,
            (Rect){round(rect.x), round(top_y + line * space - rule / 2), round(rect.width), rule},
            0, WASH(TINT_FAINT, 0.7));
    }
    draw_opening(pen, (Point){rect.x, top_y}, space, view);
    pen_label(pen, (Point){rect.x, top_y - 1.1 * space},
              (Type){round(fmax(9, 1.15 * space)), TINT_FAINT},
              phrase_bar_number(view, first_bar).text);
    if (swing > 0) {
        pen_label(pen, (Point){rect.x, top_y - 2.7 * space},
                  (Type){round(fmax(9, 1.05 * space)), TINT_INK, .bold = true},
                  phrase("Swing %.0f", swing).text);
    }
    for (int32_t i = 0; i < bars; i++) {
        const double left_x = rect.x + needs->margin * space + i * bar_width;
        const double first_beat = (double)(first_bar + i) * bar_beats;
        const BarPlace place = {left_x + (needs->bar + 0.3) * space,
                                (bar_width - needs->bar * space) / bar_beats,
                                top_y,
                                space,
                                top_y + needs->hands * space,
                                top_y + needs->marks * space};
        const double into = view->cursor_beat - first_beat;
        if (into >= 0 && into < bar_beats) {
            pen->box(pen,
                     (Rect){place.first_x + into * place.beat_width - 0.45 * space, rect.y,
                            0.9 * space, rect.height},
                     0.3 * space, WASH(TINT_GOLD, 0.55));
        }
        pen->box(pen,
                 (Rect){round(left_x + bar_width - 2 * rule), top_y, 2 * rule, round(4 * space)}, 0,
                 FILL(TINT_FAINT));
        extras_draw(pen, view, first_beat, first_beat + bar_beats,
                    (Point){place.first_x, place.marks_y}, place.beat_width, 1.15 * space);
        staff_bar_draw(pen, view, first_bar + i, &place);
    }
}
