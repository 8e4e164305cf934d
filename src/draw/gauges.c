#include "src/draw/gauges.h"

#include "engine/base/maths.h"

#define METER_MS 60.0
#define ON_TIME_MS 10.0

enum { CLOSE_BARS = 4, COLUMN_WIDTH = 3 };

void meter_draw(Pen *pen, Rect rect, const double readings_ms[METER_HITS]) {
    const double latest_ms = readings_ms[0];
    const Tint tint = fabs(latest_ms) <= ON_TIME_MS ? TINT_GOOD
                      : latest_ms < 0               ? TINT_AHEAD
                                                    : TINT_BEHIND;
    const Rect words = cut_top(&rect, 0.46 * rect.height);
    const Rect trail = cut_bottom(&rect, 0.24 * rect.height);
    const double size = fmin(0.4 * rect.height, rect.width / 28);
    pen_fit_line(pen, words, (Type){words.height, tint, ALIGN_CENTRE, true},
                 isnan(latest_ms) ? "" : phrase_lateness(latest_ms).text);
    pen_fit_line(pen, cut_left(&rect, 3.4 * size), (Type){size, TINT_AHEAD}, "early");
    pen_fit_line(pen, cut_right(&rect, 3.4 * size), (Type){size, TINT_BEHIND, ALIGN_RIGHT}, "late");
    const double middle_x = centre_of(rect).x;
    pen->box(pen, rect, 0.15 * rect.height, FILL(TINT_PANEL));
    for (int i = 0; i < METER_HITS && !isnan(readings_ms[i]); i++) {
        const double reach = clamp(readings_ms[i] / METER_MS, -1, 1) * rect.width / 2;
        if (i == 0) {
            pen->box(pen, (Rect){middle_x + fmin(0, reach), rect.y, fabs(reach), rect.height}, 0,
                     FILL(tint));
        }
        pen_disc(pen, (Point){middle_x + reach, centre_of(trail).y + 1}, 0.28 * trail.height,
                 WASH(TINT_FAINT, 1 - (double)i / METER_HITS));
    }
    pen->box(pen, (Rect){middle_x - 1.5, rect.y - 3, 3, rect.height + 6}, 0, FILL(TINT_INK));
}

void timeline_draw(Pen *pen, Rect rect, const Schedule *schedule, double beat) {
    const double beat_width = rect.width / fmax(1, schedule_end_beat(schedule));
    for (const Section *section = schedule->sections.items;
         section <= ARRAY_LAST(&schedule->sections); section++) {
        Rect span = {rect.x + section->start_beat * beat_width, rect.y,
                     fmax(1, section->beats * beat_width - 3), rect.height};
        if (section->kind != SECTION_COUNT_IN) {
            pen->box(pen, span, rect.height / 2,
                     LINE(TINT_RULE, section_is_gap(section) ? 1.5 : 0));
            span.width = clamp((beat - section->start_beat) * beat_width, 0, span.width);
            pen->box(pen, span, rect.height / 2,
                     LINE(TINT_FAINT, section_is_gap(section) && span.width > 0 ? 1.5 : 0));
        }
    }
}

static void draw_peaks(Pen *pen, Rect rect, const Peaks *peaks, double from_ms, double until_ms,
                       Tint tint) {
    const int columns = (int)(rect.width / COLUMN_WIDTH);
    for (int column = 0; column < columns; column++) {
        const double first = (from_ms + (until_ms - from_ms) * column / columns) / PEAK_MS;
        const double end =
            fmin(fmax(floor(first) + 1, first + (until_ms - from_ms) / columns / PEAK_MS),
                 (double)peaks->count);
        float peak = 0;
        for (size_t i = (size_t)fmax(0, first); (double)i < end; i++) {
            peak = peaks->items[i] > peak ? peaks->items[i] : peak;
        }
        const double reach = fmax(1, round(fmin(1, sqrtf(peak)) * rect.height / 2));
        pen->box(pen,
                 (Rect){round(rect.x) + column * COLUMN_WIDTH, round(centre_of(rect).y) - reach,
                        COLUMN_WIDTH - 1, 2 * reach},
                 0, FILL(tint));
    }
}

static double bar_ms(const Song *song, double bar) {
    return tempo_map_ms(&song->beats, bar * song->metre.beats);
}

// A few bars of the loop, a page at a time.
static void draw_close(Pen *pen, Rect rect, const SongPlan *plan, double bar) {
    const Song *song = plan->song;
    const int32_t first =
        plan->first_bar + (int32_t)(bar - plan->first_bar) / CLOSE_BARS * CLOSE_BARS;
    const int32_t bars = (int32_t)fmin(CLOSE_BARS, plan->first_bar + plan->bars - first);
    const double from_ms = bar_ms(song, first);
    rect.width *= bars / fmin(CLOSE_BARS, plan->bars);
    const double scale = rect.width / (bar_ms(song, first + bars) - from_ms);
    const Rect numbers = cut_top(&rect, 0.24 * rect.height);
    draw_peaks(pen, rect, &song->peaks, from_ms, bar_ms(song, first + bars), TINT_FAINT);
    for (int32_t i = first; i < first + bars; i++) {
        const double x = rect.x + (bar_ms(song, i) - from_ms) * scale;
        pen->box(pen, (Rect){round(x), numbers.y, 2, numbers.height + rect.height}, 0,
                 FILL(TINT_INK));
        pen_label(pen, (Point){x + 0.2 * numbers.height, centre_of(numbers).y},
                  (Type){round(0.8 * numbers.height), i == (int32_t)bar ? TINT_INK : TINT_FAINT,
                         .bold = i == (int32_t)bar},
                  phrase("%d", i + 1).text);
    }
    pen->box(pen,
             (Rect){rect.x + (bar_ms(song, bar) - from_ms) * scale - 3, rect.y, 6, rect.height}, 3,
             FILL(TINT_GOLD));
}

void waveform_draw(Pen *pen, Rect rect, const SongPlan *plan, double beat) {
    const Song *song = plan->song;
    const double bar = plan->first_bar + fmod(fmax(0, beat) / song->metre.beats, plan->bars);
    const Rect whole = isnan(beat) ? rect : cut_top(&rect, 0.2 * rect.height);
    const double scale = whole.width / song->length_ms;
    const double from_x = clamp(bar_ms(song, plan->first_bar) * scale, 0, whole.width);
    if (plan->bars < song->bars) {
        pen->box(
            pen,
            (Rect){whole.x + from_x, whole.y,
                   fmin(whole.width, bar_ms(song, plan->first_bar + plan->bars) * scale) - from_x,
                   whole.height},
            3, WASH(TINT_GOOD, 0.35));
    }
    draw_peaks(pen, whole, &song->peaks, 0, song->length_ms, TINT_FAINT);
    if (!isnan(beat)) {
        pen->box(pen,
                 (Rect){whole.x + fmin(whole.width, bar_ms(song, bar) * scale) - 1.5, whole.y, 3,
                        whole.height},
                 0, FILL(TINT_GOLD));
        cut_top(&rect, 0.08 * rect.height);
        draw_close(pen, rect, plan, bar);
    }
}

void kit_draw(Pen *pen, Rect rect, const bool lit[PAD_COUNT], Pad asked) {
    // In a picture of 20 by 11.
    static const struct {
        Pad pad;
        Point at;
        double radius;
    } PLACES[] = {{PAD_KICK, {10, 8.4}, 1.6},     {PAD_HI_HAT_PEDAL, {3.6, 9.6}, 1.1},
                  {PAD_SNARE, {6.4, 7.3}, 1.6},   {PAD_TOM_1, {8.5, 4.2}, 1.35},
                  {PAD_TOM_2, {11.5, 4.2}, 1.35}, {PAD_TOM_3, {13.6, 7.3}, 1.55},
                  {PAD_TOM_4, {16.7, 9}, 1.4},    {PAD_HI_HAT, {2.7, 6.2}, 1.65},
                  {PAD_CRASH, {5.1, 2.3}, 1.9},   {PAD_CRASH_2, {14.3, 1.75}, 1.6},
                  {PAD_RIDE, {17.4, 4.9}, 2.05}};
    const double unit = fmin(rect.width / 20, rect.height / 11);
    const Point origin = {centre_of(rect).x - 10 * unit, centre_of(rect).y - 5.5 * unit};
    for (size_t i = 0; i < COUNT_OF(PLACES); i++) {
        const Pad pad = PLACES[i].pad;
        const bool cymbal = pad == PAD_HI_HAT || pad >= PAD_CRASH;
        const Point at = {origin.x + PLACES[i].at.x * unit, origin.y + PLACES[i].at.y * unit};
        const double radius = PLACES[i].radius * unit;
        const Rect foot = {at.x - 0.8 * radius, at.y - 1.15 * radius, 1.6 * radius, 2.3 * radius};
        const Look looks[] = {
            lit[pad] ? FILL(TINT_GOOD)
            : cymbal ? WASH(TINT_GOLD, 0.3)
                     : FILL(TINT_PANEL),
            pad == asked ? LINE(TINT_AHEAD, 0.3 * unit)
                         : LINE(cymbal ? TINT_GOLD : TINT_FAINT, (cymbal ? 0.06 : 0.13) * unit)};
        for (size_t pass = 0; pass < COUNT_OF(looks); pass++) {
            if (pad == PAD_KICK || pad == PAD_HI_HAT_PEDAL) {
                pen->box(pen, foot, 0.35 * radius, looks[pass]);
            } else {
                pen_disc(pen, at, radius, looks[pass]);
            }
        }
        if (cymbal) {
            pen_disc(pen, at, 0.72 * radius, (Look){TINT_GOLD, 0.04 * unit, 0.4});
        }
        pen_label(pen, at,
                  (Type){round(fmax(9, 0.52 * unit)), lit[pad] ? TINT_PAPER : TINT_INK,
                         ALIGN_CENTRE, lit[pad]},
                  pad == PAD_HI_HAT_PEDAL ? "pedal" : pad_label(pad).text);
    }
}
