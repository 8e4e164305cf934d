// Choosing what to play, and seeing that the kit is heard.
#include "src/tui/digits.h"
#include "src/tui/screens.h"

enum { MENU_COLUMNS = 22, LABEL_COLUMNS = 8 };

static Phrase title_at(const void *shelves, size_t place) {
    return phrase("%s", shelves_entry(shelves, place)->title);
}

static Phrase name_at(const void *shown, size_t place) {
    return phrase("%s", SHELF_NAMES[((const Shelf *)shown)[place]]);
}

static void draw_shelves(const Shelves *shelves, Box box) {
    Shelf shown[SHELF_COUNT];
    List list = {0, 0, name_at};
    for (int shelf = 0; shelf < SHELF_COUNT; shelf++) {
        list.chosen = shelf == (int)shelves->shelf ? list.count : list.chosen;
        if (shelves_shows(shelves, (Shelf)shelf)) {
            shown[list.count++] = (Shelf)shelf;
        }
    }
    box.columns -= 2;
    paint_text(box_cut_top(&box, 1), 0, 0, INK_STRONG, "Groups");
    list.context = shown;
    list_draw(&list, box);
}

static void draw_entries(const Shelves *shelves, bool chosen, Box box) {
    box.columns -= 2;
    paint_text(box_cut_top(&box, 1), 0, 0, INK_STRONG, SHELF_NAMES[shelves->shelf]);
    if (shelves->listed.count == 0) {
        paint_paragraph(&box, INK_FAINT,
                        shelves->shelf == SHELF_HISTORY ? "Your takes, to look at and to listen to."
                        : *shelves->search              ? "Nothing has those words."
                                                        : "");
    }
    for (size_t i = 0; !chosen && i < shelves->listed.count; i++) {
        paint_text(box, (int)i, 0, INK_PLAIN, title_at(shelves, i).text);
    }
    if (chosen) {
        list_draw(&(List){shelves->listed.count, shelves->place, title_at, shelves}, box);
    }
}

static void draw_fact(Box *box, const char *label, Phrase text) {
    const Box row = box_cut_top(box, 1);
    paint_text(row, 0, 0, INK_FAINT, label);
    paint_text(row, 0, LABEL_COLUMNS, INK_PLAIN, text.text);
}

static void draw_connections(const Room *room, Box *box) {
    const Wiring *wiring = &room->now->wiring;
    const Sounds *sounds = &room->setup.sounds;
    draw_fact(
        box, "Sound",
        phrase("click %s %d%%, pads %s %d%%%s", phrase_click_sound(sounds).text, sounds->click_pct,
               phrase_pad_sound(sounds).text, sounds->kit_pct,
               room->menu.base.song.song ? phrase(", song %d%%", sounds->song_pct).text : ""));
    for (size_t i = 0; i < MAX_SOURCES; i++) {
        const InputStatus *input = &wiring->inputs[i];
        const Phrase latency =
            input->present ? phrase_latency(input->source.latency) : phrase("unplugged");
        if (input->used && !input->typed) {
            draw_fact(box, "In",
                      phrase("%.*s, %s, %s", box->columns / 4, input->source.name,
                             source_is_guessed(&input->source) && room_hears_keys(room, i)
                                 ? "keyboard"
                                 : input->source.kit.name,
                             latency.text));
        }
    }
    if (wiring_device_count(wiring) == 0) {
        draw_fact(box, "In", phrase("no MIDI device: tap the space bar (less exact)"));
    }
    const Phrase latency = phrase_latency(wiring->output.latency);
    draw_fact(box, "Out",
              *wiring->output.port
                  ? phrase("%.*s, %s", box->columns / 2 - 2, wiring->output.port, latency.text)
                  : phrase("not connected"));
    if (room->setup.extra_latency_ms != 0) {
        draw_fact(box, "Extra", phrase("%.1f ms", room->setup.extra_latency_ms));
    }
}

static void draw_tempo(const Room *room, const Exercise *exercise, Box *box) {
    const Phrase tempo = phrase("%.4g", exercise->bpm);
    const int scale =
        digits_scale((Box){.rows = box->rows / 3, .columns = box->columns / 2}, "000");
    const Box area = box_cut_top(box, DIGIT_ROWS * scale + 1);
    digits_paint(area, 0, 0, scale, INK_PLAIN, tempo.text);
    const int column = digits_columns(tempo.text, scale) + 3;
    const int row = DIGIT_ROWS * scale - 1;
    paint_text(area, row, column, INK_STRONG,
               room_is_tapping_tempo(room) ? "BPM: keep tapping" : "BPM");
    if (menu_is_level(&room->menu) && !exercise->home_made) {
        paint_text(area, row - 3, column, INK_STRONG,
                   exercise->daily     ? "Daily"
                   : exercise->altered ? "Your own tempo"
                                       : "Practice");
        paint_text(area, row - 2, column, INK_FAINT,
                   exercise->daily ? "d for Practice" : "d for the Daily");
    }
}

// The notes take the place of the large tempo.
static void draw_part(const Room *room, const Exercise *exercise, Box *box) {
    static const char *const GUIDES[GUIDE_KINDS] = {"off", "the first time", "always"};
    paint_paragraph(box, INK_STRONG, exercise->about);
    part_preview_draw(&exercise->plan, box);
    if (!exercise->plan.free_bars) {
        draw_fact(box, "Tempo",
                  phrase("%.4g BPM%s", exercise->bpm,
                         room_is_tapping_tempo(room) ? ": keep tapping" : ""));
        draw_fact(box, "Guide", phrase("%s; g changes that", GUIDES[exercise->plan.guide]));
    }
}

static void draw_round(const Room *room, Box *box) {
    const Exercise exercise = menu_exercise(&room->menu);
    const Song *song = exercise.song.song;
    if (exercise.plan.part) {
        draw_part(room, &exercise, box);
    } else {
        if (!song || song->basis != BEAT_UNKNOWN) {
            draw_tempo(room, &exercise, box);
        }
        paint_paragraph(box, INK_STRONG, exercise.about);
        box_cut_top(box, 1);
    }
    Lines lines = {0};
    menu_brief(&room->menu, &exercise, &lines);
    for (size_t i = 0; i < lines.count; i++) {
        draw_fact(box, lines.items[i].label, phrase("%s", lines.items[i].text));
    }
    lines.count = 0;
    lines_of_song(&lines, &exercise.song);
    for (size_t i = 0; i < lines.count; i++) {
        paint_paragraph(box, INK_BEHIND, lines.items[i].text);
    }
}

void home_draw(const Room *room, Box box) {
    const Menu *menu = &room->menu;
    box_cut_top(&box, 1);
    box_cut_bottom(&box, 1);
    pads_draw(room, box_cut_bottom(&box, 1));
    if (menu->on_shelves) {
        draw_shelves(&menu->shelves, box_cut_left(&box, MENU_COLUMNS));
        draw_entries(&menu->shelves, false, box);
        return;
    }
    draw_entries(&menu->shelves, true, box_cut_left(&box, MENU_COLUMNS));
    // What has gone wrong has the first claim to the room.
    for (int i = NOTICES; i-- > 0;) {
        Box below = box_cut_bottom(&box, paragraph_rows(box.columns, room->notices[i].text));
        paint_paragraph(&below, INK_BEHIND, room->notices[i].text);
    }
    if (*menu->broken.text) {
        paint_paragraph(&box, INK_BEHIND, menu->broken.text);
    } else if (menu->entry.routine) {
        routine_preview_draw(&menu->workout, &box);
    } else {
        draw_round(room, &box);
    }
    draw_connections(room, &box);
}
