// The kit: what was found, learning its pads, and calibrating.
#include "src/draw/gauges.h"
#include "src/draw/part_picture.h"
#include "src/report/wording.h"
#include "src/scenes/scenes.h"

#include <math.h>

enum { LOWEST_KEY = 36, HIGHEST_KEY = 96 };

static bool has_only_keys(const Room *room) {
    bool keys = false;
    bool drums = false;
    for (size_t i = 0; i < MAX_SOURCES; i++) {
        const InputStatus *input = &room->now->wiring.inputs[i];
        *(room_hears_keys(room, i) ? &keys : &drums) |=
            input->present && !input->typed && !input->vacant;
    }
    return keys && !drums;
}

void instrument_draw(const Scene *scene, Rect rect, Pad asked) {
    bool pads[PAD_COUNT];
    bool keys[MIDI_NOTES];
    room_lights(scene->room, pads, keys);
    if (asked == PAD_TAP && has_only_keys(scene->room)) {
        keyboard_draw(
            scene->pen,
            (Rect){rect.x, centre_of(rect).y - rect.width / 12, rect.width, rect.width / 6},
            LOWEST_KEY, HIGHEST_KEY, keys);
        return;
    }
    const Rect below = cut_bottom(&rect, 1.5 * scene->small);
    kit_draw(scene->pen, rect, pads, asked);
    for (int pad = PAD_NOTE_0; asked == PAD_TAP && pad < PAD_COUNT; pad++) {
        if (pads[pad]) {
            pen_fit_line(
                scene->pen, below, (Type){scene->small, TINT_BEHIND, ALIGN_CENTRE},
                phrase("That was %s, which is no pad of this map.", pad_name((Pad)pad).text).text);
            break;
        }
    }
}

static void list_connections(const Room *room, Lines *lines) {
    const Wiring *wiring = &room->now->wiring;
    for (size_t i = 0; i < MAX_SOURCES; i++) {
        const InputStatus *input = &wiring->inputs[i];
        if (input->used && !input->typed && !input->vacant) {
            lines_add(lines, "In",
                      !input->present
                          ? phrase("%s, unplugged", input->source.name)
                          : phrase("%s, with the %s map; %s", input->source.name,
                                   room_hears_keys(room, i) ? "keyboard" : input->source.kit.name,
                                   phrase_latency(input->source.latency).text));
        }
    }
    if (*wiring->output.port) {
        lines_add(
            lines, "Out",
            phrase("%s; %s", wiring->output.port, phrase_latency(wiring->output.latency).text));
    }
}

void kit_scene(const Scene *scene, Rect rect) {
    const Room *room = scene->room;
    const bool has_device = wiring_device_count(&room->now->wiring) > 0;
    const Type prose = {round(1.15 * scene->small), TINT_INK};
    Lines lines = {0};
    list_connections(room, &lines);
    scene_notices(scene, &rect, NULL);
    instrument_draw(scene, cut_left(&rect, 0.58 * rect.width), PAD_TAP);
    cut_left(&rect, 16 * scene->unit);
    cut_top(&rect, 0.06 * rect.height);
    scene_paragraph(scene, &rect, (Type){26 * scene->unit, TINT_INK, .bold = true},
                    !has_device           ? "No kit was found"
                    : has_only_keys(room) ? "Play a key"
                                          : "Hit a pad",
                    0.2 * rect.height);
    scene_paragraph(scene, &rect, prose,
                    !has_device ? "Plug it in and switch it on: it is connected by itself. A "
                                  "Roland module needs its USB driver mode set to Generic. Until "
                                  "then the space bar is your pad, which is less exact."
                    : has_only_keys(room)
                        ? "It should light up here."
                        : "It should light up here. If another one does, or none, learn the pads.",
                    0.45 * rect.height);
    if (!*room->now->wiring.output.port) {
        scene_paragraph(
            scene, &rect, (Type){prose.size, TINT_BEHIND},
            "There is no output, so the click cannot be heard. Plug in headphones or a sound card.",
            0.3 * rect.height);
    }
    scene_lines(scene, &rect, &lines);
    cut_top(&rect, scene->small);
    scene_paragraph(scene, &rect, prose, phrase("Play starts %s.", room->menu.entry.title).text,
                    rect.height);
}

void sounds_scene(const Scene *scene, Rect rect) {
    scene_paragraph(scene, &rect, (Type){22 * scene->unit, TINT_INK, .bold = true},
                    phrase_sound(&scene->room->setup.sounds.pads).text, 0.2 * rect.height);
    scene_paragraph(scene, &rect, (Type){scene->small, TINT_FAINT},
                    "Choose one, and hit a pad to hear it. An effect is turned on and off. Open "
                    "takes a SoundFont or a DrumGizmo kit.",
                    0.2 * rect.height);
    scene_notices(scene, &rect, NULL);
    instrument_draw(scene, rect, PAD_TAP);
}

void map_scene(const Scene *scene, Rect rect) {
    const KitLearning *mapping = &scene->room->mapping;
    const bool unlit[PAD_COUNT] = {false};
    pen_fit_line(scene->pen, cut_top(&rect, 44 * scene->unit),
                 (Type){32 * scene->unit, TINT_INK, ALIGN_CENTRE, true},
                 scene_words(scene->room).text);
    pen_fit_line(scene->pen, cut_top(&rect, 1.8 * scene->small),
                 (Type){scene->small, TINT_FAINT, ALIGN_CENTRE},
                 mapping->zone == ZONE_KICK
                     ? "A few times, and then pause."
                     : "A few times, and then pause. If you have none, hit the kick or skip it.");
    pen_fit_line(
        scene->pen, cut_bottom(&rect, 1.6 * scene->small),
        (Type){scene->small, mapping->turn.peak ? TINT_GOOD : TINT_FAINT, ALIGN_CENTRE},
        mapping->turn.peak ? "Heard. Pause to go on."
        : *mapping->outcome.text
            ? phrase("The %s: %s", ZONES[mapping->zone - 1].prompt, mapping->outcome.text).text
            : "");
    kit_draw(scene->pen, rect, unlit, ZONES[mapping->zone].pad);
}

void calibrate_scene(const Scene *scene, Rect rect) {
    const Calibrating *calibrating = &scene->room->calibrating;
    const Type prose = {round(1.15 * scene->small), TINT_INK};
    scene_paragraph(scene, &rect, (Type){26 * scene->unit, TINT_INK, .bold = true},
                    calibrating->pid ? "Calibrating" : "Calibration", rect.height);
    if (calibrating->pid) {
        g_auto(GStrv) lines = g_strsplit(calibrating->said, "\n", -1);
        for (GStrv line = lines; *line; line++) {
            scene_paragraph(scene, &rect, prose, *line, rect.height);
        }
        return;
    }
    Lines ways = {0};
    lines_add(&ways, "Cable",
              phrase("Join the output to the input with a cable, and turn your speakers down. This "
                     "measures the sound card."));
    lines_add(&ways, "Module",
              phrase("Feed the module's sound into the input, and play single strokes. This "
                     "measures its MIDI; do the cable first."));
    lines_add(&ways, "Tapping",
              phrase("Play once on every click. It needs no cable, but it hides your own lead, so "
                     "it is the last resort."));
    scene_paragraph(scene, &rect, prose,
                    "Your drift is exact without it. It makes true how far ahead of the click you "
                    "are said to sit, or behind.",
                    rect.height);
    scene_lines(scene, &rect, &ways);
}

void learn_scene(const Scene *scene, Rect rect) {
    const Room *room = scene->room;
    Lines lines = {0};
    for (int action = 0; action < ACTION_COUNT; action++) {
        lines_add(&lines, ACTION_NAMES[action],
                  phrase("%s%s", trigger_name(room->settings.bindings.of[action]).text,
                         action == (int)room->learning ? "   ←" : ""));
    }
    pen_fit_line(scene->pen, cut_top(&rect, 50 * scene->unit),
                 (Type){28 * scene->unit, TINT_INK, .bold = true}, scene_words(room).text);
    instrument_draw(scene, cut_right(&rect, 0.6 * rect.width), PAD_TAP);
    scene_lines(scene, &rect, &lines);
    scene_paragraph(scene, &rect, (Type){scene->small, TINT_FAINT},
                    "Stop may be the same as start.", rect.height);
}
