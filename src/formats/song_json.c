#include "src/formats/song_json.h"

#include "src/formats/json.h"
#include "src/formats/text.h"
#include "src/formats/value.h"

#include <glib.h>
#include <math.h>

// A path is any bytes, and JSON is UTF-8.
static json_t *path_json(const char *path) {
    g_autofree char *escaped = g_uri_escape_string(path, "/ ", TRUE);
    return json_string(escaped);
}

static bool restore_path(const char *escaped, char path[PATH_SIZE]) {
    g_autofree char *plain = g_uri_unescape_string(escaped, NULL);
    return plain && g_strlcpy(path, plain, PATH_SIZE) < PATH_SIZE;
}

// A tempo is [beat, ms in the file, ms a beat].
json_t *song_describe(const SongPlan *plan) {
    const Song *song = plan->song;
    if (!song) {
        return json_null();
    }
    json_t *tempos = json_array();
    for (size_t i = 0; i < song->beats.count; i++) {
        const TempoSpan *span = &song->beats.items[i];
        json_array_append_new(tempos, json_pack("[fff]", span->beat, span->ms, span->beat_ms));
    }
    return json_pack(
        "{so ss sI sf ss si si si si sb si so si si si so}", "path", path_json(song->path), "title",
        song->title, "identity", (json_int_t)song->identity, "length_ms", song->length_ms, "beat",
        BEAT_BASIS_NAMES[song->basis], "beats_per_bar", song->metre.beats, "beat_unit",
        song->metre.unit, "bars", song->bars, "unsure_bar", song->unsure_bar, "midi", song->is_midi,
        "track", song->track, "soundfont", path_json(song->soundfont), "odd_bar", song->odd_bar,
        "first_bar", plan->first_bar, "loop_bars", plan->bars, "tempos", tempos);
}

static bool restore_beats(const json_t *tempos, Song *song) {
    TempoMap beats = {0};
    bool ok = json_array_size(tempos) > 0;
    for (size_t i = 0; ok && i < json_array_size(tempos); i++) {
        TempoSpan span;
        ok = json_unpack(json_array_get(tempos, i), "[FFF]", &span.beat, &span.ms, &span.beat_ms) ==
                 0 &&
             fabs(span.beat) < 1e9 && fabs(span.ms) < 1e12 && span.beat_ms > 1e-6 &&
             span.beat_ms < 1e9 &&
             (i == 0 || (span.beat > ARRAY_LAST(&beats)->beat &&
                         fabs(tempo_map_ms(&beats, span.beat) - span.ms) < 1)) &&
             ARRAY_PUSH(&beats, span);
    }
    if (!ok) {
        ARRAY_CLEANUP(&beats);
        return false;
    }
    return song_set_beats(song, beats, song->basis, &(Fault){0});
}

bool song_restore(const json_t *description, SongPlan *plan, Song **song) {
    if (!description || json_is_null(description)) {
        return true;
    }
    Song *own = *song = song_new();
    const char *texts[4];
    json_int_t identity = 0;
    int is_midi = 0;
    int32_t bars = 0;
    json_t *tempos = NULL;
    if (!own ||
        json_unpack((json_t *)description, "{ss ss sI sF ss si si si si sb si ss si si si so}",
                    "path", &texts[0], "title", &texts[1], "identity", &identity, "length_ms",
                    &own->length_ms, "beat", &texts[2], "beats_per_bar", &own->metre.beats,
                    "beat_unit", &own->metre.unit, "bars", &bars, "unsure_bar", &own->unsure_bar,
                    "midi", &is_midi, "track", &own->track, "soundfont", &texts[3], "odd_bar",
                    &own->odd_bar, "first_bar", &plan->first_bar, "loop_bars", &plan->bars,
                    "tempos", &tempos) != 0) {
        return false;
    }
    TEXT_CLEAN(own->title, texts[1]);
    own->identity = identity;
    own->is_midi = is_midi;
    const int basis = value_choice(texts[2], BEAT_BASIS_NAMES, BEAT_BASES, &(Fault){0});
    own->basis = basis < 0 ? BEAT_UNKNOWN : (BeatBasis)basis;
    // A last note on a downbeat gives a MIDI file one more bar than its length does.
    const bool ok = basis >= 0 && own->metre.beats >= 1 && own->metre.beats <= MAX_BEATS_PER_BAR &&
                    own->metre.unit >= 1 && own->metre.unit <= 32 &&
                    restore_path(texts[0], own->path) && restore_path(texts[3], own->soundfont) &&
                    restore_beats(tempos, own) && (bars == own->bars || bars == own->bars + 1) &&
                    plan->first_bar >= 0 && plan->bars >= 1 && plan->bars <= bars - plan->first_bar;
    own->bars = bars;
    plan->song = ok ? own : NULL;
    return ok;
}
