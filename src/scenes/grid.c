// The step grid, under the notation of what it holds.
#include "src/draw/part_picture.h"
#include "src/scenes/scenes.h"

#include <ctype.h>
#include <math.h>

enum { MOST_SHOWN_SLOTS = 32 };

typedef struct {
    Rect staff, cells, names, words;
    int32_t first_slot, slots; // whole bars, with the cursor among them
    Point cell;                // its size
} GridLayout;

static GridLayout lay_out(const Scene *scene, Rect rect) {
    const Draft *draft = &scene->room->draft;
    const int32_t bar_slots = draft_bar_slots(draft);
    const int32_t page_slots =
        bar_slots * (int32_t)fmax(1, floor((double)MOST_SHOWN_SLOTS / bar_slots));
    GridLayout layout = {.first_slot = draft->slot / page_slots * page_slots};
    layout.slots = (int32_t)fmin(page_slots, draft->part->bars * bar_slots - layout.first_slot);
    layout.words = cut_bottom(&rect, 1.7 * scene->small);
    layout.staff = cut_top(&rect, 0.32 * rect.height);
    layout.names = cut_left(&rect, 4.5 * scene->small);
    layout.cells = rect;
    layout.cell = (Point){rect.width / layout.slots, rect.height / (draft->lane_count + 1)};
    return layout;
}

bool grid_step_at(Rect rect, const Room *room, Point point, int32_t *lane, int32_t *slot) {
    const Scene scene = scene_in(NULL, &rect, room);
    const GridLayout layout = lay_out(&scene, rect);
    const double column = floor((point.x - layout.cells.x) / layout.cell.x);
    const double row = floor((point.y - layout.cells.y) / layout.cell.y);
    const bool inside =
        column >= 0 && column < layout.slots && row >= 0 && row <= room->draft.lane_count;
    *lane = inside ? (int32_t)row : 0;
    *slot = inside ? layout.first_slot + (int32_t)column : 0;
    return inside;
}

static void draw_step(const Scene *scene, Rect box, int32_t lane, int32_t slot) {
    const Draft *draft = &scene->room->draft;
    const char letter = draft->letters[lane][slot];
    const bool is_hand = lane == draft->lane_count;
    scene->pen->box(
        scene->pen, box, 3,
        FILL(slot % draft_bar_slots(draft) / draft->steps % 2 ? TINT_PANEL : TINT_RULE));
    if (letter && !is_hand) {
        scene->pen->box(scene->pen, box, 3,
                        WASH(TINT_GOOD, letter == 'g'                    ? 0.4
                                        : isupper((unsigned char)letter) ? 1
                                                                         : 0.75));
    }
    pen_fit_line(scene->pen, box,
                 (Type){0.8 * box.height, is_hand || letter == 'g' ? TINT_INK : TINT_PAPER,
                        ALIGN_CENTRE, true},
                 (char[]){letter, '\0'});
    if (lane == draft->lane && slot == draft->slot) {
        scene->pen->box(scene->pen, box, 3, LINE(TINT_INK, 2.5));
    }
}

void grid_scene(const Scene *scene, Rect rect) {
    const Room *room = scene->room;
    const Draft *draft = &room->draft;
    const GridLayout layout = lay_out(scene, rect);
    const PartPlan plan = plan_of_whole(draft->part);
    const PartView view = {&plan,
                           layout.first_slot / draft->steps,
                           (layout.first_slot + layout.slots) / draft->steps,
                           NULL,
                           0,
                           NAN};
    const bool warns = *room->notices[0].text;
    if (draft->part->notes.count) {
        part_draw(scene->pen, layout.staff, &view, layout.slots / draft_bar_slots(draft), false);
    } else {
        pen_fit_line(scene->pen, layout.staff, (Type){1.2 * scene->small, TINT_FAINT, ALIGN_CENTRE},
                     "Press a step for a stroke, and again for an accent, a ghost note and more.");
    }
    pen_fit_line(scene->pen, layout.words, (Type){scene->small, warns ? TINT_BEHIND : TINT_FAINT},
                 warns ? room->notices[0].text
                       : phrase("%s. The part has %s, and the arrows move through it.",
                                scene_words(room).text, phrase_count(draft->part->bars, "bar").text)
                             .text);
    for (int32_t lane = 0; lane <= draft->lane_count; lane++) {
        const double y = layout.cells.y + lane * layout.cell.y;
        pen_fit_line(scene->pen, (Rect){layout.names.x, y, layout.names.width - 6, layout.cell.y},
                     (Type){scene->small, TINT_FAINT, ALIGN_RIGHT},
                     draft_lane_name(draft, lane).text);
        for (int32_t column = 0; column < layout.slots; column++) {
            draw_step(scene,
                      inset((Rect){layout.cells.x + column * layout.cell.x, y, layout.cell.x,
                                   layout.cell.y},
                            1.2),
                      lane, layout.first_slot + column);
        }
    }
}
