// What a player glances at while playing.
#pragma once

#include "engine/scoring/meter.h"
#include "engine/songs/song.h"
#include "engine/time/schedule.h"
#include "src/draw/pen.h"

// The latest stroke as a bar to the left for early and to the right for late, and those before it.
void meter_draw(Pen *pen, Rect rect, const double readings_ms[METER_HITS]);

// The round from end to end, filled up to `beat`.
void timeline_draw(Pen *pen, Rect rect, const Schedule *schedule, double beat);

// All of a recording with its loop, and under it the bars around `beat` of the round. With NaN for
// that, only the first.
void waveform_draw(Pen *pen, Rect rect, const SongPlan *plan, double beat);

// From above. `lit` has one for each pad; `asked` is to be played next, or is PAD_TAP.
void kit_draw(Pen *pen, Rect rect, const bool lit[PAD_COUNT], Pad asked);
