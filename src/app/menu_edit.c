// Changes the round that is up, a field at a time.
#include "engine/base/maths.h"
#include "src/app/menu.h"

bool menu_has_field(const Menu *menu, Field field) {
    const Song *song = menu->base.song.song;
    return !*menu->broken.text && !(song && song->basis == BEAT_UNKNOWN) &&
           (menu->entry.routine ? field == FIELD_TEMPO : field_applies(&menu->base, field));
}

// Through the listed parts, with none before the first. A song takes only those in its metre.
static void turn_part(Menu *menu, int32_t notches) {
    const Parts *parts = &menu->library->listed;
    const Part *present = menu->base.plan.part;
    int32_t place = 0;
    for (size_t i = 0; present && i < parts->count; i++) {
        place = strcmp(parts->items[i]->name, present->name) == 0 ? (int32_t)i + 1 : place;
    }
    do {
        place = wrap(place + (notches < 0 ? -1 : 1), (int32_t)parts->count + 1);
    } while (place > 0 && menu->base.song.song &&
             parts->items[place - 1]->metre.beats != menu->base.metre.beats);
    // A part's own round is named after it.
    if (present && strcmp(menu->base.name, present->name) == 0) {
        *menu->base.name = '\0';
    }
    drill_choose_part(&menu->base, place ? parts->items[place - 1] : NULL);
}

void menu_turn(Menu *menu, Field field, int32_t notches) {
    const Exercise shown = menu_exercise(menu);
    if (!menu_has_field(menu, field)) {
        return;
    }
    if (field == FIELD_TEMPO) {
        menu_set_tempo(menu, fmax(MIN_BPM, round(shown.bpm + notches)));
        return;
    }
    // What the coach or the player has set so far becomes the round's own.
    if (shown.altered) {
        menu->base.high_bpm = shown.drawn_from_bpm[0] > 0 ? menu->base.high_bpm : 0;
        menu->base.bpm = shown.drawn_from_bpm[0] > 0 ? shown.drawn_from_bpm[0] : shown.bpm;
        menu->base.drill = shown.drill;
    }
    menu->custom = true;
    menu->custom_bpm = 0;
    if (field == FIELD_PART) {
        turn_part(menu, notches);
    } else {
        field_turn(&menu->base, field, notches);
    }
}
