// A drill under way. Where the click is missing, nothing here may move: any change would be a cue.
#include "engine/base/maths.h"
#include "engine/exercise/drill.h"
#include "src/tui/digits.h"
#include "src/tui/screens.h"

#define METER_MS 60.0

static void draw_meter(const Room *room, Box box) {
    const int reach = (box.columns - 20) / 2;
    const int centre = box.columns / 2;
    const int bar_rows = box.rows - 2;
    const double latest_ms = room->meter.readings_ms[0];
    paint_text(box, bar_rows / 2, centre - reach - 7, INK_AHEAD, "early");
    paint_text(box, bar_rows / 2, centre + reach + 3, INK_BEHIND, "late");
    paint_run(box, bar_rows, centre - reach, 2 * reach + 1, INK_FAINT, GLYPH_RULE);
    for (int i = METER_HITS; i-- > 0;) {
        const int offset =
            isnan(room->meter.readings_ms[i])
                ? 0
                : (int)nearest(clamp(room->meter.readings_ms[i] / METER_MS, -1, 1) * reach);
        const Ink ink = offset < 0 ? INK_AHEAD : INK_BEHIND;
        if (offset) {
            paint_run(box, bar_rows, centre + offset, 1, ink, GLYPH_HEAVY);
        }
        for (int row = 0; i == 0 && row < bar_rows; row++) {
            paint_run(box, row, offset < 0 ? centre + offset : centre + 1, abs(offset), ink,
                      GLYPH_FULL);
        }
    }
    for (int row = 0; row <= bar_rows; row++) {
        paint_run(box, row, centre, 1, INK_STRONG, GLYPH_AXIS);
    }
    const Phrase figure = phrase_lateness(latest_ms);
    paint_centred(box, bar_rows + 1, INK_STRONG, isnan(latest_ms) ? "" : figure.text);
}

static void draw_gap(const Section *section, Box box) {
    const int band_rows = box.rows / 4;
    const Phrase length = phrase("%d bar%s", section->beats / section->metre.beats,
                                 section->beats > section->metre.beats ? "s" : "");
    box_cut_top(&box, 1);
    box_cut_bottom(&box, 1);
    for (int row = 0; row < band_rows; row++) {
        paint_run(box, row, 0, box.columns, INK_FAINT, GLYPH_SHADE);
        paint_run(box, box.rows - 1 - row, 0, box.columns, INK_FAINT, GLYPH_SHADE);
    }
    paint_centred(box, box.rows / 2 - 2, INK_STRONG,
                  section->kind == SECTION_REST ? "R E S T" : "K E E P   G O I N G");
    paint_centred(box, box.rows / 2, INK_PLAIN,
                  section->kind == SECTION_REST ? "Count the rest, and come back on the one"
                                                : "The click is silent");
    paint_centred(box, box.rows / 2 + 1, INK_FAINT, length.text);
}

static void draw(const Room *room, Box box) {
    const Section *section = room_section(room);
    const double beat = room->now->round.heard_beat;
    if (section_is_gap(section)) {
        draw_gap(section, box);
        return;
    }
    box_cut_top(&box, 1);
    box_cut_bottom(&box, 1);
    if (section->kind == SECTION_COUNT_IN) {
        const Phrase count = phrase("%d", room_count_in(room));
        paint_centred(box_cut_bottom(&box, 1), 0, INK_STRONG, "Count-in");
        digits_fill(box, INK_PLAIN, count.text);
        return;
    }
    const bool mutes = room_is_still(room);
    const double bpm = room_bpm(room);
    const Phrase tempo =
        section->bpm == section->end_bpm ? phrase("%.4g", bpm) : phrase("%.0f", bpm);
    const Phrase words = room_instruction(room);
    const SongPlan *song = &room->played.song;
    const bool counts_bars =
        song->song && !mutes && section->kind == SECTION_CLICK && section->pattern.length == 0;
    if (!mutes) {
        pads_draw(room, box_cut_bottom(&box, 1));
        paint_centred(box_cut_bottom(&box, 1), 0, INK_BEHIND, room->notices[0].text);
        draw_meter(room, box_cut_bottom(&box, 2 + box.rows / 7));
    }
    paint_centred(box_cut_bottom(&box, 2), 0, INK_STRONG,
                  counts_bars ? phrase("Bar of the song, at %s BPM", tempo.text).text : words.text);
    digits_fill(box, INK_PLAIN, counts_bars ? phrase("%d", song_bar(song, beat)).text : tempo.text);
}

const Picture DRILL_PICTURE = {&DRILL, draw};
