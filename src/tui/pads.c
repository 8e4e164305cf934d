// The row of pad lights.
#include "src/report/breakdown_wording.h"
#include "src/tui/screens.h"

// The usual pads always have a place. The others get one once they are played.
static bool is_shown(const Room *room, int pad) {
    bool keys = false;
    bool drums = false;
    for (size_t i = 0; i < MAX_SOURCES; i++) {
        const InputStatus *input = &room->now->wiring.inputs[i];
        *(room_hears_keys(room, i) ? &keys : &drums) |= input->present;
    }
    const bool usual_drum = pad <= PAD_RIDE && pad != PAD_TOM_4 && pad != PAD_CRASH_2;
    const bool usual_keys = pad == PAD_LOW_KEYS || pad == PAD_HIGH_KEYS;
    return (drums && usual_drum) || (keys && usual_keys) || room_pad_is_lit(room, (Pad)pad) ||
           ((drums || !keys) && pad < NAMED_PADS && isfinite(room->lit_ms[pad]));
}

void pads_draw(const Room *room, Box box) {
    int column = 0;
    for (int pad = 0; room->now && pad < PAD_COUNT; pad++) {
        if (!is_shown(room, pad)) {
            continue;
        }
        const Phrase label =
            phrase(" %s ", pad == PAD_HI_HAT_PEDAL ? "pedal" : pad_label((Pad)pad).text);
        // A pad that finds no room still shows when it is hit, over the last in the row.
        const int place = column + text_columns(label.text) > box.columns
                              ? box.columns - text_columns(label.text)
                              : column;
        if (room_pad_is_lit(room, (Pad)pad)) {
            paint_inverse(box, 0, place, label.text);
        } else if (place == column) {
            paint_text(box, 0, column, INK_FAINT, label.text);
        }
        column += text_columns(label.text);
    }
}
