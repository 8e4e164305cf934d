// Choosing what to play, and seeing that the kit is heard.
#include "src/tui/digits.h"
#include "src/tui/screens.h"

enum { MENU_COLUMNS = 22, LABEL_COLUMNS = 8 };

static void draw_menu(const Menu *menu, Box box) {
    const int count = (int)menu->exercises.count;
    const int chosen = (int)menu->chosen;
    const int last_first = count > box.rows ? count - box.rows : 0;
    const int first = chosen < box.rows / 2                ? 0
                      : chosen - box.rows / 2 < last_first ? chosen - box.rows / 2
                                                           : last_first;
    box.columns -= 2;
    for (int row = 0; row < box.rows && first + row < count; row++) {
        const Phrase line = phrase("%c %-*s", first + row == chosen ? '>' : ' ', box.columns,
                                   menu->exercises.items[first + row].title);
        if ((row == 0 && first > 0) || (row == box.rows - 1 && first < last_first)) {
            paint_text(box, row, 2, INK_FAINT, "...");
        } else if (first + row == chosen) {
            paint_inverse(box, row, 0, line.text);
        } else {
            paint_text(box, row, 0, INK_PLAIN, line.text);
        }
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
    const char *click =
        strrchr(sounds->click, '/') ? strrchr(sounds->click, '/') + 1 : sounds->click;
    // Of a plugin's URI, the end says most.
    const char *end = sounds->instrument + strcspn(sounds->instrument, "|");
    const char *pads = end;
    while (pads > sounds->instrument && !strchr("#/:", pads[-1])) {
        pads--;
    }
    draw_fact(box, "Sound",
              phrase("click %.20s %d%%, pads %.*s %d%%", click, sounds->click_pct,
                     (int)(end - pads), pads, sounds->kit_pct));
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

void home_draw(const Room *room, Box box) {
    const Exercise exercise = menu_exercise(&room->menu);
    box_cut_top(&box, 1);
    box_cut_bottom(&box, 1);
    pads_draw(room, box_cut_bottom(&box, 1));
    box_cut_bottom(&box, 1);
    draw_menu(&room->menu, box_cut_left(&box, MENU_COLUMNS));

    if (exercise.plan.part) {
        draw_part(room, &exercise, &box);
    } else {
        draw_tempo(room, &exercise, &box);
        paint_paragraph(&box, INK_STRONG, exercise.about);
    }
    box_cut_top(&box, !exercise.plan.part);
    Lines brief = {0};
    menu_brief(&room->menu, &exercise, &brief);
    for (size_t i = 0; i < brief.count; i++) {
        draw_fact(&box, brief.items[i].label, phrase("%s", brief.items[i].text));
    }
    draw_connections(room, &box);
    box_cut_top(&box, 1);
    for (int i = 0; i < NOTICES; i++) {
        paint_paragraph(&box, INK_BEHIND, room->notices[i].text);
    }
}
