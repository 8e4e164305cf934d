// The list of sounds and effects for the pads.
#include "src/tui/screens.h"

static Phrase offer_at(const void *context, size_t place) {
    const Room *room = context;
    const SoundOffer *offer = &room->offers.items[place];
    return phrase("%-11s %-7s %s", offer->group, room_uses_offer(room, offer) ? "in use" : "",
                  phrase_offer(offer).text);
}

void sounds_draw(const Room *room, Box box) {
    const char *notice = room->notices[0].text;
    box_cut_top(&box, 1);
    box_cut_bottom(&box, 1);
    Box below = box_cut_bottom(&box, 3);
    box_cut_top(&below, !*notice);
    paint_paragraph(&below, *notice ? INK_BEHIND : INK_FAINT,
                    *notice ? notice
                            : "Hit a pad to hear it. An effect is turned on and off. o opens a "
                              "SoundFont or a DrumGizmo kit.");
    list_draw(&(List){room->offers.count, room->offer_place, offer_at, room}, box);
}
