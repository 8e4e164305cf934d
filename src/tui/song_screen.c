// What comes before a song can be played to: hearing it through, and tapping its beat.
#include "engine/songs/beat_finder.h"
#include "src/tui/digits.h"
#include "src/tui/screens.h"

void prepare_draw(const Room *room, Box box) {
    const int width = box.columns / 2;
    paint_centred(
        box, box.rows / 2 - 1, INK_STRONG,
        phrase("Reading %s: %.0f%%", room->preparation.song->title, 100 * room->preparation.share)
            .text);
    paint_run(box, box.rows / 2 + 1, width / 2, width, INK_FAINT, GLYPH_RULE);
    paint_run(box, box.rows / 2 + 1, width / 2, (int)(room->preparation.share * width), INK_PLAIN,
              GLYPH_HEAVY);
}

void tapping_draw(const Room *room, Box box) {
    const size_t taps = room_tap_count(room);
    box_cut_top(&box, 1);
    paint_centred(box_cut_top(&box, 1), 0, INK_STRONG,
                  "Tap once a beat, starting on the one of the first bar.");
    paint_centred(box_cut_top(&box, 2), 0, INK_PLAIN,
                  taps < 4 * (size_t)LEAST_SONG_TAPS ? "Eight bars will do for a steady band."
                                                     : "Stop now, or tap on if the band moves.");
    pads_draw(room, box_cut_bottom(&box, 2));
    paint_centred(box_cut_bottom(&box, 2), 0, INK_FAINT, "strokes");
    digits_fill(box, INK_PLAIN, phrase("%zu", taps).text);
}
