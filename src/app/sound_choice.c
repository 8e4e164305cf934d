// The player's changes to the sounds and their volumes.
#include "engine/base/maths.h"
#include "src/app/inside.h"
#include "src/formats/text.h"
#include "src/lv2/host/host.h"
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

// Through our own sounds and then the installed instruments, passing over any that will not start.
void room_next_instrument(Room *room) {
    enum { OWN = 3, MOST = 256 };
    const char *names[MOST] = {SOUND_AUTO, SOUND_BUILTIN, SOUND_NONE};
    PluginInfos plugins = {0};
    Fault ignored;
    size_t count = OWN;
    host_list(&plugins, &ignored);
    for (; count < MOST && count - OWN < plugins.count; count++) {
        names[count] = plugins.items[count - OWN].uri;
    }
    Sounds sounds = room->setup.sounds;
    sounds.instrument[strcspn(sounds.instrument, "|")] = '\0';
    bool set = false;
    for (size_t tries = 0; tries < count && !set; tries++) {
        TEXT_COPY(sounds.instrument, after(sounds.instrument, names, count));
        set = room_set_sounds(room, &sounds);
    }
    ARRAY_CLEANUP(&plugins);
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
