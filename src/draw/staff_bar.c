#include "src/draw/staff_bar.h"

#include "engine/notes/kit.h"
#include "src/draw/engraving.h"
#include "src/draw/signs.h"

#include <math.h>

#define STEM_SPACES 3.1
#define BEAM_SPACES 0.46
#define BEAM_STEP_SPACES 0.74

typedef struct {
    Pen *pen;
    const PartView *view;
    const BarPlace *place;
    const Engraving *engraving;
    double tops_y[MOST_CHORDS]; // of the stems, and then of what stands above them
} Setter;

int32_t staff_position(const PartNote *note) {
    static const int8_t POSITIONS[PAD_RIDE + 1] = {
        [PAD_CRASH_2] = -3, [PAD_CRASH] = -2, [PAD_HI_HAT] = -1,     [PAD_RIDE] = 0,
        [PAD_TOM_1] = 1,    [PAD_TOM_2] = 2,  [PAD_SNARE] = 3,       [PAD_TOM_3] = 5,
        [PAD_TOM_4] = 6,    [PAD_KICK] = 7,   [PAD_HI_HAT_PEDAL] = 9};
    return note->pad <= PAD_RIDE ? POSITIONS[note->pad] : 1;
}

static bool is_zone(const PartNote *note, Zone zone) {
    return note->note == ZONES[zone].general_midi;
}

static Head head_of(const PartNote *note) {
    return is_zone(note, ZONE_RIDE_BELL)                     ? HEAD_DIAMOND
           : is_zone(note, ZONE_SNARE_RIM)                   ? HEAD_SLASHED
           : is_zone(note, ZONE_CROSS_STICK)                 ? HEAD_RINGED_CROSS
           : note->pad > PAD_RIDE                            ? HEAD_TRIANGLE
           : pad_is_drum(note->pad) || note->pad == PAD_KICK ? HEAD_OVAL
                                                             : HEAD_CROSS;
}

static double x_of(const Setter *setter, size_t chord) {
    return setter->place->first_x +
           setter->engraving->chords[chord].beat * setter->place->beat_width;
}

static double stem_x(const Setter *setter, size_t chord) {
    return x_of(setter, chord) + (HEAD_REACH - 0.04) * setter->place->space;
}

static double y_of(const Setter *setter, int32_t position) {
    return setter->place->top_y + position * setter->place->space / 2;
}

static const PartNote *outermost(const Chord *chord, int32_t way) {
    const PartNote *found = chord->notes.items;
    for (const PartNote *note = found; note < chord->notes.items + chord->notes.count; note++) {
        found = way * staff_position(note) > way * staff_position(found) ? note : found;
    }
    return found;
}

// Of two heads that would touch, the upper goes to the other side of the stem.
static bool is_crowded(const Chord *chord, const PartNote *note) {
    bool crowded = false;
    for (size_t i = 0; i < chord->notes.count; i++) {
        crowded = crowded || staff_position(&chord->notes.items[i]) == staff_position(note) + 1;
    }
    return crowded;
}

static NoteMark draw_head(const Setter *setter, size_t index, const PartNote *note) {
    const Chord *chord = &setter->engraving->chords[index];
    const PartView *view = setter->view;
    const double space = setter->place->space;
    const int32_t position = staff_position(note);
    const NoteMark mark =
        note_mark(view->marks, note, note->beat + chord->notes.shift_beats, view->marked_beat);
    const Tint tint = view->plan->given[limb_of(note)] ? TINT_RULE : mark_tint(mark);
    const Point at = {x_of(setter, index) +
                          (is_crowded(chord, note) ? 1.85 * HEAD_REACH * space : 0),
                      y_of(setter, position)};
    if (position <= -2) {
        setter->pen->box(
            setter->pen,
            (Rect){at.x - 0.85 * space, y_of(setter, -2) - 0.05 * space, 1.9 * space, 0.1 * space},
            0, FILL(TINT_FAINT));
    }
    sign_head(setter->pen, at, space, head_of(note), chord->flags < 0, tint);
    if (note->dynamic == DYNAMIC_GHOST) {
        sign_brackets(setter->pen, at, space, tint);
    }
    if (note->ornament == ORNAMENT_FLAM || note->ornament == ORNAMENT_DRAG) {
        sign_graces(setter->pen, (Point){x_of(setter, index), at.y}, space,
                    note->ornament == ORNAMENT_FLAM ? 1 : 2, tint);
    }
    if (chord->dotted) {
        pen_disc(setter->pen,
                 (Point){at.x + (note->dynamic == DYNAMIC_GHOST ? 1.5 : 1.2) * space,
                         y_of(setter, position - (position % 2 == 0))},
                 0.19 * space, FILL(TINT_INK));
    }
    return mark;
}

static void draw_chord(Setter *setter, size_t index) {
    Pen *pen = setter->pen;
    const Chord *chord = &setter->engraving->chords[index];
    const BarPlace *place = setter->place;
    const double space = place->space;
    const double x = x_of(setter, index);
    const PartNote *lowest = outermost(chord, 1);
    const double foot_y = y_of(setter, staff_position(lowest)) -
                          (head_of(lowest) == HEAD_CROSS ? 0.42 : 0.15) * space;
    NoteMark worst = SHOWN_DUE;
    Hand hand = HAND_NONE;
    bool accent = false;
    bool open = false;
    pen->box(pen,
             (Rect){stem_x(setter, index) - 0.06 * space, setter->tops_y[index], 0.12 * space,
                    foot_y - setter->tops_y[index]},
             0, FILL(TINT_INK));
    for (const PartNote *note = chord->notes.items; note < chord->notes.items + chord->notes.count;
         note++) {
        const NoteMark mark = draw_head(setter, index, note);
        worst = mark > worst ? mark : worst;
        hand = note->hand ? (Hand)note->hand : hand;
        accent = accent || note->dynamic == DYNAMIC_ACCENT;
        open = open || is_zone(note, ZONE_HI_HAT_OPEN);
        if (note->ornament == ORNAMENT_BUZZ) {
            sign_buzz(
                pen,
                (Point){stem_x(setter, index), y_of(setter, staff_position(note)) - 1.3 * space},
                space);
        }
    }
    if (open) {
        setter->tops_y[index] -= 1.1 * space;
        pen_disc(pen, (Point){x + 0.35 * space, setter->tops_y[index] + 0.35 * space}, 0.33 * space,
                 LINE(TINT_INK, 0.12 * space));
    }
    if (accent) {
        setter->tops_y[index] -= 1.2 * space;
        sign_accent(pen, (Point){x + 0.2 * space, setter->tops_y[index] + 0.4 * space}, space);
    }
    pen_label(pen, (Point){x, place->hands_y},
              (Type){round(1.55 * space), TINT_INK, ALIGN_CENTRE, hand == HAND_RIGHT},
              (const char *[]){"", "R", "L", "RL"}[hand]);
    sign_mark(pen, (Point){x, place->marks_y}, 1.15 * space, worst);
}

static void draw_beam(const Setter *setter, double from_x, double to_x, double y) {
    const double space = setter->place->space;
    setter->pen->box(setter->pen,
                     (Rect){fmin(from_x, to_x) - 0.06 * space, y,
                            fabs(to_x - from_x) + 0.12 * space, BEAM_SPACES * space},
                     0, FILL(TINT_INK));
}

// The first beam spans any rests. Each further one joins neighbours that both have it, or is a stub
// that points to the rest of its own figure.
static void draw_beams(const Setter *setter, size_t first, size_t last) {
    const Chord *chords = setter->engraving->chords;
    const double space = setter->place->space;
    const double y = setter->tops_y[first];
    draw_beam(setter, stem_x(setter, first), stem_x(setter, last), y);
    for (size_t i = first; i <= last; i++) {
        for (int32_t level = 2; chords[i].notes.count && level <= chords[i].flags; level++) {
            const bool from_before =
                i > first && chords[i - 1].notes.count && chords[i - 1].flags >= level;
            const bool to_next =
                i < last && chords[i + 1].notes.count && chords[i + 1].flags >= level;
            const double stub = i == last || (i > first && chords[i - 1].dotted) ? -1.1 : 1.1;
            if (to_next || !from_before) {
                draw_beam(setter, stem_x(setter, i),
                          to_next ? stem_x(setter, i + 1) : stem_x(setter, i) + stub * space,
                          y + (level - 1) * BEAM_STEP_SPACES * space);
            }
        }
    }
}

// The last chord under one beam with this one.
static size_t beam_end(const Engraving *engraving, size_t first) {
    const Chord *chords = engraving->chords;
    size_t last = first;
    for (size_t i = first; i < engraving->chord_count && chords[i].group == chords[first].group &&
                           chords[i].flags > 0;
         i++) {
        last = chords[i].notes.count ? i : last;
    }
    return last;
}

static void draw_stems(Setter *setter, size_t first, size_t last) {
    const Chord *chords = setter->engraving->chords;
    const double space = setter->place->space;
    double y = INFINITY;
    for (size_t i = first; i <= last; i++) {
        const PartNote *highest = chords[i].notes.count ? outermost(&chords[i], -1) : NULL;
        const double longer =
            BEAM_STEP_SPACES * fmax(0, chords[i].flags - (highest && highest->ornament ? 1 : 2));
        y = fmin(y, highest ? y_of(setter, staff_position(highest)) - (STEM_SPACES + longer) * space
                            : setter->place->top_y - 0.8 * space);
    }
    for (size_t i = first; i <= last; i++) {
        setter->tops_y[i] = y;
    }
    if (last > first) {
        draw_beams(setter, first, last);
    } else {
        sign_flags(setter->pen, (Point){stem_x(setter, first), y}, space, chords[first].flags);
    }
}

// It needs a bracket unless a beam already shows just its notes.
static void draw_tuplet(const Setter *setter, const Tuplet *tuplet) {
    const Engraving *engraving = setter->engraving;
    const Chord *first = &engraving->chords[tuplet->first];
    const double space = setter->place->space;
    const double from_x = x_of(setter, tuplet->first) - 0.3 * space;
    const double to_x = stem_x(setter, tuplet->last) + 0.5 * space;
    const double middle_x = (stem_x(setter, tuplet->first) + stem_x(setter, tuplet->last)) / 2;
    const bool opens_beam =
        first->notes.count && (tuplet->first == 0 || first[-1].group != first->group);
    const bool bracketed = !opens_beam || beam_end(engraving, tuplet->first) != tuplet->last;
    double y = setter->place->top_y;
    for (size_t i = tuplet->first; i <= tuplet->last; i++) {
        // With no bracket, it need not clear an accent at either end.
        if (bracketed || (i > tuplet->first && i < tuplet->last) ||
            tuplet->last - tuplet->first < 2) {
            y = fmin(y, setter->tops_y[i] - 0.95 * space);
        }
    }
    pen_label(setter->pen, (Point){middle_x, y},
              (Type){round(1.35 * space), TINT_INK, ALIGN_CENTRE, true},
              phrase("%d", tuplet->number).text);

    for (int side = -1; side <= 1 && bracketed; side += 2) {
        const double end_x = side < 0 ? from_x : to_x;
        setter->pen->path(setter->pen,
                          (const Point[]){{middle_x + side * 0.75 * space, y},
                                          {end_x, y},
                                          {end_x, y + 0.5 * space}},
                          3, PATH_OPEN, LINE(TINT_INK, 0.09 * space));
    }
}

static void draw_rest(const Setter *setter, size_t index) {
    const Chord *chord = &setter->engraving->chords[index];
    const Point at = {x_of(setter, index), y_of(setter, 4)};
    sign_rest(setter->pen, at, setter->place->space, chord->flags);
    if (chord->dotted) {
        pen_disc(setter->pen, (Point){at.x + 1.05 * setter->place->space, y_of(setter, 3)},
                 0.19 * setter->place->space, FILL(TINT_INK));
    }
}

void staff_bar_draw(Pen *pen, const PartView *view, int32_t bar, const BarPlace *place) {
    Engraving engraving;
    engrave_bar(&engraving, view->plan, bar);
    Setter setter = {pen, view, place, &engraving};
    if (engraving.chord_count == 0) {
        sign_rest(pen,
                  (Point){place->first_x + place->beat_width * view->plan->part->metre.beats / 2 -
                              place->space,
                          y_of(&setter, 4)},
                  place->space, -2);
    }
    for (size_t i = 0, stemmed = 0; i < engraving.chord_count; i++) {
        if (engraving.chords[i].notes.count == 0) {
            setter.tops_y[i] = i < stemmed ? setter.tops_y[i] : place->top_y;
            draw_rest(&setter, i);
            continue;
        }
        if (i >= stemmed) {
            stemmed = beam_end(&engraving, i) + 1;
            draw_stems(&setter, i, stemmed - 1);
        }
        draw_chord(&setter, i);
    }
    for (size_t i = 0; i < engraving.tuplet_count; i++) {
        draw_tuplet(&setter, &engraving.tuplets[i]);
    }
}
