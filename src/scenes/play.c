// A round under way. What the player needs is the largest thing in it.
#include "engine/base/maths.h"
#include "src/draw/gauges.h"
#include "src/draw/part_picture.h"
#include "src/draw/signs.h"
#include "src/report/routine_report.h"
#include "src/scenes/scenes.h"

#define SCROLLED_MS 4200.0 // in view at once

enum { MOST_STILL_BARS = 32 };

static void draw_top(const Scene *scene, Rect *rect) {
    const Room *room = scene->room;
    const Type type = {scene->small, TINT_FAINT};
    Rect row = cut_top(rect, 1.5 * scene->small);
    if (room->routine_state != ROUTINE_OFF || room->demo) {
        pen_fit_line(scene->pen, cut_right(&row, 0.4 * row.width),
                     (Type){scene->small, TINT_FAINT, ALIGN_RIGHT},
                     room->demo ? "A simulated drummer is playing"
                                : phrase_workout(&room->menu.workout).text);
    }
    pen_fit_line(scene->pen, row, type, room_heading(room).text);
    cut_top(rect, 3 * scene->unit);
    const Rect line = cut_top(rect, 5 * scene->unit);
    if (room->outline.sections.count) {
        const double beat = room_cursor_beat(room);
        timeline_draw(scene->pen, line, &room->outline,
                      isnan(beat) ? (double)room_section(room)->start_beat : beat);
    }
    cut_top(rect, 6 * scene->unit);
}

static Phrase phrase_length(const Section *section) {
    return phrase_count(ceil((double)section->beats / section->metre.beats), "bar");
}

// A warning in the last bar before a gap, and otherwise any tempo that is not the opening one.
static Phrase phrase_ahead(const Room *room) {
    const Section *section = room_section(room);
    const Schedule *schedule = &room->now->round.take.schedule;
    if (section < ARRAY_LAST(&schedule->sections) && section_is_gap(section + 1) &&
        room_cursor_beat(room) >= section_end_beat(section) - section->metre.beats) {
        return phrase("%s next", section[1].kind == SECTION_REST ? "Rest" : "Silence");
    }
    return fabs(room_bpm(room) - room->now->round.take.rules.target.bpm) > 0.5
               ? phrase("%.0f BPM", room_bpm(room))
               : phrase("%s", "");
}

static void draw_beats(const Scene *scene, Rect rect, int32_t lit) {
    const int32_t beats = room_section(scene->room)->metre.beats;
    const double pitch = fmin(1.5 * rect.height, rect.width / beats);
    for (int32_t beat = 0; beat < beats; beat++) {
        pen_disc(scene->pen,
                 (Point){centre_of(rect).x + (beat - (beats - 1) / 2.0) * pitch, centre_of(rect).y},
                 (beat ? 0.24 : 0.32) * pitch, FILL(beat == lit ? TINT_GOLD : TINT_RULE));
    }
}

static void draw_gap(const Scene *scene, Rect rect) {
    const Section *section = room_section(scene->room);
    scene->pen->box(scene->pen, rect, 12 * scene->unit, FILL(TINT_PANEL));
    rect = inset(rect, 0.2 * rect.height);
    pen_fit_line(scene->pen, cut_top(&rect, 0.7 * rect.height),
                 (Type){110 * scene->unit, TINT_INK, ALIGN_CENTRE, true},
                 section->kind == SECTION_REST ? "Rest" : "Keep going");
    pen_fit_line(scene->pen, rect, (Type){24 * scene->unit, TINT_FAINT, ALIGN_CENTRE},
                 phrase(section->kind == SECTION_REST ? "Count %s, and come back on the one"
                                                      : "The click is silent for %s",
                        phrase_length(section).text)
                     .text);
}

static void draw_headline(const Scene *scene, Rect row, const char *words, Align align) {
    const Phrase ahead = phrase_ahead(scene->room);
    const Rect side = cut_right(&row, 0.22 * row.width);
    cut_left(&row, align == ALIGN_CENTRE ? side.width : 0);
    pen_fit_line(scene->pen, row, (Type){row.height, TINT_INK, align, true}, words);
    pen_fit_line(scene->pen, side, (Type){0.55 * row.height, TINT_BEHIND, ALIGN_RIGHT, true},
                 ahead.text);
}

static void draw_drill(const Scene *scene, Rect rect) {
    const Room *room = scene->room;
    const Section *section = room_section(room);
    const double beat = room_cursor_beat(room);
    if (section_is_gap(section)) {
        draw_gap(scene, rect);
    } else if (room_count_in(room)) {
        pen_fit_line(scene->pen, cut_bottom(&rect, 0.16 * rect.height),
                     (Type){22 * scene->unit, TINT_FAINT, ALIGN_CENTRE}, room->played.about);
        pen_fit_line(scene->pen, rect, (Type){rect.height, TINT_INK, ALIGN_CENTRE, true},
                     phrase("%d", room_count_in(room)).text);
    } else if (room_is_still(room)) {
        pen_fit_line(scene->pen, inset(rect, 0.1 * rect.height),
                     (Type){70 * scene->unit, TINT_INK, ALIGN_CENTRE, true},
                     room_instruction(room).text);
    } else if (room->played.song.song && !isnan(beat) && section->kind == SECTION_CLICK) {
        meter_draw(scene->pen, cut_bottom(&rect, 0.3 * rect.height), room->meter.readings_ms);
        draw_headline(scene, cut_top(&rect, 0.2 * rect.height),
                      phrase("Bar %d", song_bar(&room->played.song, beat)).text, ALIGN_LEFT);
        waveform_draw(scene->pen, inset(rect, 4 * scene->unit), &room->played.song, beat);
    } else {
        draw_headline(scene, cut_top(&rect, 0.2 * rect.height), room_instruction(room).text,
                      ALIGN_CENTRE);
        const Rect beats = cut_top(&rect, 0.2 * rect.height);
        if (!isnan(beat)) {
            draw_beats(scene, beats, section_beat_in_bar(section, (int64_t)floor(beat)));
        }
        meter_draw(scene->pen, inset(rect, 6 * scene->unit), room->meter.readings_ms);
    }
}

static Phrase phrase_part_headline(const Room *room) {
    const Section *section = room_section(room);
    return room_count_in(room) ? phrase("Count-in  %d", room_count_in(room))
           : section->kind == SECTION_SILENT
               ? phrase("Keep going for %s", phrase_length(section).text)
               : room_instruction(room);
}

static void draw_part(const Scene *scene, Rect rect) {
    const Room *room = scene->room;
    const PartPlan *plan = &room->played.plan;
    const int32_t bar_beats = plan->part->metre.beats;
    const double span_beats =
        clamp(SCROLLED_MS * room->now->round.take.rules.target.bpm / MS_PER_MINUTE, 4, 16);
    PartView view = room_part_view(room);
    draw_headline(scene, cut_top(&rect, 36 * scene->unit), phrase_part_headline(room).text,
                  ALIGN_LEFT);
    cut_top(&rect, 4 * scene->unit);
    const Rect legend = cut_bottom(&rect, 1.7 * scene->small);
    if (isnan(view.cursor_beat)) {
        // A loop that is shorter than the stretch is shown once.
        view.from_beat = room_is_still(room) ? view.from_beat : room_section(room)->start_beat;
        view.end_beat = (int32_t)fmin(
            view.end_beat, view.from_beat + fmin(plan->bars, MOST_STILL_BARS) * bar_beats);
        view.marks = NULL;
        scene->pen->box(
            scene->pen, rect, 10 * scene->unit,
            LINE(section_is_gap(room_section(room)) ? TINT_GOLD : TINT_PAPER, 3 * scene->unit));
        part_draw(scene->pen, inset(rect, 8 * scene->unit), &view, MOST_STILL_BARS,
                  room->settings.in_lanes);
        return;
    }
    marks_legend_draw(scene->pen, legend);
    if (plan->part->keys) {
        bool pads[PAD_COUNT];
        bool keys[MIDI_NOTES];
        room_lights(room, pads, keys);
        keys_draw_falling(scene->pen, rect, &view, span_beats, keys);
    } else if (room->settings.in_lanes) {
        lanes_draw_scrolling(scene->pen, rect, &view, span_beats);
    } else {
        part_draw(scene->pen, rect, &view, 2, false);
    }
}

static void draw_tapping(const Scene *scene, Rect rect) {
    const Room *room = scene->room;
    const size_t taps = room_tap_count(room);
    pen_fit_line(scene->pen, cut_top(&rect, 0.15 * rect.height),
                 (Type){30 * scene->unit, TINT_INK, ALIGN_CENTRE, true},
                 "Tap once a beat, starting on the one of the first bar");
    pen_fit_line(scene->pen, cut_top(&rect, 0.12 * rect.height),
                 (Type){20 * scene->unit, TINT_FAINT, ALIGN_CENTRE},
                 taps < 32 ? "Eight bars will do for a steady band."
                           : "Stop now, or tap on if the band moves.");
    waveform_draw(scene->pen, cut_bottom(&rect, 0.3 * rect.height), &room->played.song, NAN);
    pen_fit_line(scene->pen, rect, (Type){90 * scene->unit, TINT_INK, ALIGN_CENTRE, true},
                 phrase_count((double)taps, "stroke").text);
}

void play_scene(const Scene *scene, Rect rect) {
    const Room *room = scene->room;
    const GameScenes *game = game_scenes(room->played.kind);
    if (room_awaits_host(room)) {
        scene_notices(scene, &rect, NULL);
        pen_fit_line(scene->pen, rect, (Type){44 * scene->unit, TINT_INK, ALIGN_CENTRE, true},
                     "Waiting for the DAW to roll");
        return;
    }
    if (game) {
        game->play(scene, rect);
        return;
    }
    draw_top(scene, &rect);
    if (!room_is_still(room)) {
        scene_notices(scene, &rect, NULL);
    }
    (room->tapping ? draw_tapping : room->played.plan.part ? draw_part : draw_drill)(scene, rect);
}
