#include "engine/scoring/groove/bearings.h"

#include "engine/base/maths.h"
#include "engine/base/statistics.h"
#include "engine/scoring/groove/backbeat.h"

#define LONGEST_LAG_MS 350.0 // of wireless headphones
#define ON_THE_HALF_MS 32.0  // this near to half a beat, a turned beat is likelier than a lag
#define SHORT_CLICK_SHARE_OFF 0.15
enum { WINDOW_BEATS = 16, SHORT_CLICK_BEATS = 12, HALVES = 4 };

// The click's bars are judged a few at a time, since a long take changes its pattern.
typedef struct {
    double windows; // with any playing
    ARRAY(OwnTempo) tempos;
    Numbers offsets;
    double turned[HALVES];
    int32_t turned_from_beat[HALVES];
} Votes;

static bool vote_on_tempo(Votes *votes, const Section *section, StrokeSpan heard, StrokeSpan longer,
                          double beat_ms) {
    // Two bars of click hold too few repeats. The silence after them shows what was played, as
    // long as the error is more than any drift.
    const bool brief = section->beats < SHORT_CLICK_BEATS;
    const OwnTempo tempo = own_tempo_of(brief ? longer : heard, section->metre.beats, beat_ms);
    return !(fabs(tempo.share - 1) > (brief ? SHORT_CLICK_SHARE_OFF : 0)) ||
           ARRAY_PUSH(&votes->tempos, tempo);
}

static bool vote_on_backbeat(Votes *votes, const Section *section, StrokeSpan heard,
                             int32_t from_beat, double beat_ms) {
    const Metre metre = section->metre;
    const double found = metre.unit <= 4 && metre.beats % 4 == 0 && metre.beats % 3 != 0
                             ? backbeat_lateness(heard, section->pattern.length > 0)
                             : NAN;
    if (isnan(found)) {
        return true;
    }
    const double late = fmod(found + wrap(section->start_beat, 2), 2);
    const bool lags = late < 1 && late * beat_ms < LONGEST_LAG_MS &&
                      fabs(remainder(late, 0.5)) * beat_ms > ON_THE_HALF_MS;
    const int32_t halves = lags ? 0 : wrap(nearest(2 * late), HALVES);
    if (votes->turned[halves]++ == 0) {
        votes->turned_from_beat[halves] = from_beat;
    }
    return ARRAY_PUSH(&votes->offsets, lags ? late : remainder(late, 0.5));
}

static bool vote_on_section(Votes *votes, const Performance *performance, const Strokes *strokes,
                            const Section *section) {
    const int32_t window = (int32_t)fmax(WINDOW_BEATS, 4 * section->metre.beats);
    const int32_t end = section_end_beat(section);
    bool ok = true;
    for (int32_t from = section->start_beat, until = 0; ok && from < end; from = until) {
        until = end - from < 2 * window ? end : from + window;
        const StrokeSpan heard = strokes_between(strokes, from - 0.25, until - 0.25);
        const double beat_ms = tempo_map_beat_ms(performance->tempo, from);
        votes->windows += heard.count > 1;
        ok = vote_on_tempo(votes, section, heard,
                           strokes_between(strokes, from - 0.25, from + window), beat_ms) &&
             vote_on_backbeat(votes, section, heard, from, beat_ms);
    }
    return ok;
}

bool bearings_find(Bearings *bearings, const Performance *performance, const Strokes *strokes) {
    Votes votes = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < performance->schedule->sections.count; i++) {
        const Section *section = &performance->schedule->sections.items[i];
        ok = section->kind != SECTION_CLICK ||
             vote_on_section(&votes, performance, strokes, section);
    }
    *bearings = (Bearings){.tempo.share = NAN};
    ok = ok && ARRAY_SORT(&votes.tempos, OwnTempo, share);
    if (ok && votes.tempos.items && 2 * (double)votes.tempos.count > votes.windows) {
        bearings->tempo = votes.tempos.items[votes.tempos.count / 2];
    }
    if (2 * (double)votes.offsets.count > votes.windows) {
        bearings->offset = median(votes.offsets.items, votes.offsets.count);
    }
    double most = votes.windows / 3;
    for (int32_t halves = 1; halves < HALVES; halves++) {
        if (votes.turned[halves] > most) {
            most = votes.turned[halves];
            bearings->turned_beats = halves / 2.0;
            bearings->turned_from_beat = votes.turned_from_beat[halves];
        }
    }
    ARRAY_CLEANUP(&votes.tempos);
    ARRAY_CLEANUP(&votes.offsets);
    return ok;
}
