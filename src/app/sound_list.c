// The list from which the pads' sound and its effects are chosen.
#include "src/app/inside.h"
#include "src/formats/sound_file.h"
#include "src/lv2/host/host.h"
#include "src/playback/sound_finder.h"

#include "engine/base/maths.h"
#include <string.h>

#define OWN_GROUP "Built in"

Phrase phrase_offer(const SoundOffer *offer) {
    static const char *const OWN[] = {"auto: our kit, unless the module sounds",
                                      "builtin: our kit, always", "none: no sound"};
    const Sound *sound = &offer->sound;
    return sound->name ? phrase("%s", sound->name)
           : sound->kind >= SOUND_FONT
               ? phrase_sound(sound)
               : phrase("%s", sound->control_count ? "builtin, with no room" : OWN[sound->kind]);
}

// From 1; 0 if it is not in use.
static size_t unit_of_effect(const Sound *sound, const SoundOffer *effect) {
    size_t unit = sound->effect_count;
    while (unit > 0 && sound->units[unit].source != effect->sound.units[0].source) {
        unit--;
    }
    return unit;
}

static Sound without_effects(Sound sound) {
    while (sound.effect_count) {
        sound_drop_effect(&sound, sound.effect_count);
    }
    return sound;
}

bool room_uses_offer(const Room *room, const SoundOffer *offer) {
    const Sound *sound = &room->setup.sounds.pads;
    if (offer->is_effect) {
        return unit_of_effect(sound, offer) > 0;
    }
    if (sound->name || offer->sound.name) {
        return sound->name == offer->sound.name;
    }
    return sound->kind == offer->sound.kind &&
           sound->units[0].source == offer->sound.units[0].source &&
           (sound->kind >= SOUND_FONT ||
            without_effects(*sound).control_count == offer->sound.control_count);
}

static bool add_own(Room *room, Fault *fault) {
    const Sound *present = &room->setup.sounds.pads;
    Sound dry = {SOUND_BUILTIN};
    sound_set_control(&dry, 0, ROOM_CONTROL, "off", fault);
    const Sound own[] = {{SOUND_AUTO}, {SOUND_BUILTIN}, dry, {SOUND_NONE}};
    g_auto(GStrv) names = sound_saved_names();
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(own); i++) {
        ok = ARRAY_PUSH(&room->offers, (SoundOffer){OWN_GROUP, own[i]});
    }
    for (GStrv name = names; ok && *name; name++) {
        ok = ARRAY_PUSH(&room->offers, (SoundOffer){"Saved", {.name = g_intern_string(*name)}});
    }
    return (ok &&
            (present->kind != SOUND_FONT || present->name ||
             ARRAY_PUSH(&room->offers, (SoundOffer){"SoundFont", without_effects(*present)}))) ||
           FAIL_MEMORY(fault);
}

static void fill(Room *room) {
    static const char *const GROUPS[] = {"Drums", "Instrument", "Effect"};
    PluginInfos plugins = {0};
    Fault fault;
    room->offers.count = room->offer_place = 0;
    bool ok = add_own(room, &fault) && host_list(&plugins, false, &fault);
    for (size_t i = 0; ok && i < plugins.count; i++) {
        const PluginInfo *plugin = &plugins.items[i];
        ok = ARRAY_PUSH(&room->offers,
                        (SoundOffer){GROUPS[plugin->kind],
                                     sound_of(SOUND_PLUGIN, plugin->uri, plugin->name),
                                     plugin->kind == PLUGIN_EFFECT}) ||
             FAIL_MEMORY(&fault);
    }
    plugin_infos_cleanup(&plugins);
    for (size_t i = room->offers.count; i-- > 0;) {
        room->offer_place = room_uses_offer(room, &room->offers.items[i]) ? i : room->offer_place;
    }
    if (!ok) {
        room_notice(room, fault.message);
    }
}

void room_list_sounds(Room *room) {
    memset(room->notices, 0, sizeof room->notices);
    fill(room);
    if (room->view != VIEW_SOUNDS) {
        room_show(room, VIEW_SOUNDS);
    }
}

// Only those of avldrums bring their own samples.
void room_offer_sampled_kit(Room *room) {
    char bundle[PATH_SIZE] = "";
    if (room->setup.sounds.pads.kind == SOUND_AUTO &&
        host_locate("http://gareus.org/oss/lv2/avldrums#BlackPearl", bundle, &(Fault){0}) &&
        *bundle) {
        room_notice(room, "A sampled kit is installed: press s, and choose Black Pearl.");
    }
}

static void use(Room *room, const Sound *sound, bool found, const Fault *fault) {
    Sounds sounds = room->setup.sounds;
    sounds.pads = *sound;
    memset(room->notices, 0, sizeof room->notices);
    if (found) {
        room_set_sounds(room, &sounds);
    } else {
        room_notice(room, fault->message);
    }
}

// Another instrument keeps the effects, unless it is saved with its own or may be silent.
static Sound with_effects_of(Sound sound, const Sound *before) {
    Fault ignored;
    if (sound.kind == SOUND_AUTO || sound.kind == SOUND_NONE) {
        return sound;
    }
    sound.effect_count = before->effect_count;
    memcpy(sound.units + 1, before->units + 1, before->effect_count * sizeof *sound.units);
    for (const SoundControl *control = before->controls;
         control < before->controls + before->control_count; control++) {
        if (control->unit > 0) {
            sound_set_control(&sound, control->unit, control->name, control->value, &ignored);
        }
    }
    return sound;
}

static void choose(Room *room, const SoundOffer *offer) {
    Sound sound = room->setup.sounds.pads;
    Fault fault;
    bool found = true;
    if (offer->is_effect && unit_of_effect(&sound, offer)) {
        sound_drop_effect(&sound, unit_of_effect(&sound, offer));
    } else if (offer->is_effect) {
        found = sound_add_effect(&sound, offer->sound.units[0].source, offer->sound.units[0].title,
                                 &fault);
    } else if (offer->sound.name) {
        found = sound_load(&sound, offer->sound.name, &fault);
    } else if (!room_uses_offer(room, offer)) {
        sound = with_effects_of(offer->sound, &room->setup.sounds.pads);
    }
    use(room, &sound, found, &fault);
}

void room_open_sound(Room *room, const char *path) {
    Sound sound = {0};
    Fault fault;
    use(room, &sound, sound_find(&sound, path, &fault), &fault);
    fill(room);
    room_show(room, VIEW_SOUNDS);
}

bool room_save_sound(Room *room, const char *name, Fault *fault) {
    Sound sound = *session_sound(room->studio.session);
    if (!sound_save(&sound, name, fault)) {
        return false;
    }
    room->setup.sounds.pads.name = room->settings.sounds.pads.name = sound.name;
    fill(room);
    return true;
}

void room_act_on_sounds(Room *room, RoomAction action) {
    const Sound *sound = &room->setup.sounds.pads;
    if (goes_back(action) || action == ROOM_PAD_SOUND) {
        room_save_settings(room);
        room_show(room, room->view_before == VIEW_KIT ? VIEW_KIT : VIEW_HOME);
    } else if (action == ROOM_EXPORT) {
        room_ask_name(room, sound->name ? sound->name : "kit", sound->name);
    } else if (action == ROOM_OPEN) {
        room_begin_typing(room, TYPING_FILE, "");
    } else if (room->offers.count && action == ROOM_START) {
        choose(room, &room->offers.items[room->offer_place]);
    } else if (room->offers.count) {
        room->offer_place =
            (size_t)wrap((int64_t)room->offer_place + move_of(action), (int32_t)room->offers.count);
    }
}
