// The player's changes to the sounds and their volumes.
#include "engine/base/maths.h"
#include "src/app/inside.h"
#include "src/formats/text.h"
#include "src/sounds/click_sound.h"

#include <string.h>

enum { VOLUME_STEP_PCT = 5 };

bool room_set_sounds(Room *room, const Sounds *sounds) {
    Fault fault;
    if (room->now && !session_set_sounds(room->studio.session, sounds, &fault)) {
        room_notice(room, fault.message);
        return false;
    }
    room->setup.sounds = room->settings.sounds = *sounds;
    return true;
}

static const char *after(const char *present, const char *const names[], size_t count) {
    size_t i = 0;
    while (i < count && strcmp(names[i], present) != 0) {
        i++;
    }
    return names[i + 1 < count ? i + 1 : 0];
}

void room_change_sound(Room *room, RoomAction action) {
    Sounds sounds = room->setup.sounds;
    if (action == ROOM_CLICK_SOUND) {
        TEXT_COPY(sounds.click, after(sounds.click, CLICK_STYLE_NAMES, CLICK_STYLES));
    } else {
        int32_t *const volumes[] = {&sounds.click_pct, &sounds.kit_pct, &sounds.song_pct};
        int32_t *pct = volumes[(action - ROOM_CLICK_LOUDER) / 2];
        *pct = (int32_t)clamp(
            *pct + ((action - ROOM_CLICK_LOUDER) % 2 ? -VOLUME_STEP_PCT : VOLUME_STEP_PCT), 0, 100);
    }
    room_set_sounds(room, &sounds);
}
