#include "src/formats/song_file.h"

#include "engine/exercise/identity.h"
#include "midi/smf.h"
#include "src/formats/audio_reader.h"
#include "src/formats/document.h"
#include "src/formats/song_memory.h"
#include "src/formats/text.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define UNKNOWN_BPM 120.0

enum { SAMPLED_BYTES = 1 << 14, SAMPLED_PLACES = 8 };

// By its size and by samples from all through it, so that an hour takes no longer than a minute.
static bool identify(const char *path, int64_t *identity, bool *is_midi, Fault *fault) {
    struct stat facts = {0};
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) {
        return FAIL(fault, "cannot read %s: %s", path, strerror(errno));
    }
    const bool regular = fstat(file, &facts) == 0 && S_ISREG(facts.st_mode);
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    uint8_t bytes[SAMPLED_BYTES] = {0};
    *is_midi = false;
    for (off_t place = 0; regular && place < SAMPLED_PLACES; place++) {
        const ssize_t size =
            MAX(0, pread(file, bytes, sizeof bytes, facts.st_size * place / SAMPLED_PLACES));
        g_checksum_update(sum, bytes, size);
        *is_midi = *is_midi || (place == 0 && smf_recognise(bytes, (size_t)size));
    }
    close(file);
    *identity = IDENTITY_MIX(strtoll(phrase("%.15s", g_checksum_get_string(sum)).text, NULL, 16),
                             (double)facts.st_size);
    return regular || FAIL(fault, "%s is not a file, so it cannot be a song", path);
}

static bool read_midi(const char *path, Song *song, Part *part, Band *band, Fault *fault) {
    Bytes bytes = {0};
    bool ok = file_read(path, &bytes, fault);
    if (ok && !midi_song_read(&bytes, song, part, band, fault)) {
        fault_prefix(fault, "%s: ", path);
        ok = false;
    }
    ARRAY_CLEANUP(&bytes);
    return ok;
}

static bool read_whole_midi(Song *song, Band *band, Fault *fault) {
    song->part = part_new(song->title);
    return (song->part || FAIL_MEMORY(fault)) &&
           read_midi(song->path, song, song->part, band, fault);
}

bool song_read_band(const Song *song, Band *band, Fault *fault) {
    Song *again = song_new();
    if (!again) {
        return FAIL_MEMORY(fault);
    }
    TEXT_COPY(again->path, song->path);
    again->track = song->track;
    const bool ok = read_whole_midi(again, band, fault);
    song_free(again);
    return ok;
}

static bool load_midi(Song *song, const SongChoice *choice, Fault *fault) {
    if (choice->bpm > 0 || choice->has_first_beat || choice->metre.beats) {
        return FAIL_USAGE(
            fault,
            "%s is a MIDI file, which has its own beat and metre; bpm or speed changes its tempo",
            song->path);
    }
    if (choice->soundfont && !realpath(choice->soundfont, song->soundfont)) {
        return FAIL(fault, "cannot read %s: %s", choice->soundfont, strerror(errno));
    }
    Band band = {0};
    song->track = choice->track;
    const bool ok = read_whole_midi(song, &band, fault);
    ARRAY_CLEANUP(&band);
    return ok;
}

// Beside the name that was given, which may be a link.
static bool find_midi_beside(const char *path, Path *beside) {
    static const char *const ENDINGS[] = {".mid", ".midi", ".MID"};
    const char *dot = strrchr(path, '.');
    const size_t stem = dot && !strchr(dot, '/') ? (size_t)(dot - path) : strlen(path);
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        if (path_format(beside, &(Fault){0}, "%.*s%s", (int)stem, path, ENDINGS[i]) &&
            access(beside->text, F_OK) == 0) {
            return true;
        }
    }
    return false;
}

static bool adopt_beats(Song *song, const Song *from, const SongChoice *choice, Fault *fault) {
    TempoMap beats = {0};
    if (!ARRAY_COPY(&beats, &from->beats)) {
        return FAIL_MEMORY(fault);
    }
    const double later_ms =
        choice->has_first_beat ? choice->first_beat_ms - tempo_map_ms(&beats, 0) : 0;
    for (size_t i = 0; i < beats.count; i++) {
        beats.items[i].ms += later_ms;
    }
    song->metre = choice->metre.beats ? choice->metre : from->metre;
    song->unsure_bar = from->unsure_bar;
    return song_set_beats(song, beats, from->basis, fault);
}

static bool find_beats(const char *path, Song *song, const SongChoice *choice, Fault *fault) {
    Song *known = song_recall(song->identity);
    Path beside;
    bool ok = true;
    song->metre = choice->metre.beats ? choice->metre : known ? known->metre : song->metre;
    // A MIDI file is read afresh, since it may have been mended.
    const bool own_beat = known && (known->basis == BEAT_GIVEN || known->basis == BEAT_TAPPED);
    if (choice->bpm > 0) {
        ok = song_set_steady(song, choice->bpm, choice->first_beat_ms, BEAT_GIVEN, fault);
    } else if (!own_beat && find_midi_beside(path, &beside)) {
        ok = read_midi(beside.text, song, NULL, NULL, fault) &&
             adopt_beats(song, song, choice, fault);
        song->basis = choice->has_first_beat ? BEAT_GIVEN : song->basis;
    } else if (known) {
        ok = adopt_beats(song, known, choice, fault);
    } else {
        ok = song_set_steady(song, UNKNOWN_BPM, 0, BEAT_UNKNOWN, fault);
    }
    song_free(known);
    return ok;
}

static bool measure_audio(Song *song, const SongChoice *choice, Fault *fault) {
    if (choice->track || choice->soundfont) {
        return FAIL_USAGE(fault, "%s is a recording, which has no tracks and needs no SoundFont",
                          song->path);
    }
    AudioFacts facts;
    AudioReader *reader = audio_reader_open(song->path, &facts, fault);
    if (!reader) {
        return false;
    }
    audio_reader_close(reader);
    song->length_ms = 1000.0 * (double)facts.frames / facts.rate_hz;
    return facts.frames == INT64_MAX
               ? FAIL(fault, "%s is damaged: it has no end; copy or convert it again", song->path)
               : song->length_ms >= 1000 ||
                     FAIL(fault, "%s is shorter than a second, so it cannot be a song", song->path);
}

static bool check_length(const Song *song, Fault *fault) {
    return song->length_ms <= MAX_SONG_HOURS * 3.6e6 ||
           FAIL(fault, "%s is longer than the limit of %d hours; cut out the part that you need",
                song->path, MAX_SONG_HOURS);
}

Song *song_load(const char *path, const SongChoice *choice, Fault *fault) {
    Song *song = song_new();
    if (!song) {
        return FAIL_MEMORY_NULL(fault);
    }
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *name = g_path_get_basename(path);
    char *dot = strrchr(name, '.');
    if (dot && dot > name) {
        *dot = '\0';
    }
    TEXT_CLEAN(song->title, name);
    g_strlcpy(song->path, whole, sizeof song->path);
    const bool ok =
        identify(path, &song->identity, &song->is_midi, fault) &&
        (song->is_midi ? load_midi(song, choice, fault) && check_length(song, fault)
                       : measure_audio(song, choice, fault) && check_length(song, fault) &&
                             find_beats(path, song, choice, fault));
    if (!ok) {
        song_free(song);
    }
    return ok ? song : NULL;
}

static bool is_at(const Song *song, const char *path) {
    int64_t identity = 0;
    return identify(path, &identity, &(bool){false}, &(Fault){0}) && identity == song->identity;
}

void song_locate(Song *song) {
    song->missing = !is_at(song, song->path);
    Song *known = song->missing ? song_recall(song->identity) : NULL;
    if (known && is_at(song, known->path)) {
        memcpy(song->path, known->path, sizeof song->path);
        song->missing = false;
    }
    song_free(known);
}
