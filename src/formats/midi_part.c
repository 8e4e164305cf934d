#include "src/formats/midi_part.h"

#include "engine/base/maths.h"
#include "engine/base/statistics.h"
#include "engine/notes/key_sense.h"
#include "src/formats/file_click.h"

// Against the file's own middle velocity.
#define GHOST_SHARE 0.55
#define ACCENT_SHARE 1.2

enum { TRACKS = 256 };

static int32_t track_of(const TakeMessage *timed) {
    return (uint8_t)(timed->source + 1) + 1;
}

static bool keep_track(TakeMessages *messages, int32_t track, Fault *fault) {
    bool has_notes[TRACKS + 1] = {false};
    size_t kept = 0;
    for (size_t i = 0; i < messages->count; i++) {
        const TakeMessage timed = messages->items[i];
        has_notes[track_of(&timed)] |= midi_is_hit(timed.message);
        if (track_of(&timed) == track) {
            messages->items[kept++] = timed;
        }
    }
    messages->count = kept;
    Phrase tracks = {""};
    for (int32_t i = 1; i <= TRACKS; i++) {
        tracks = has_notes[i] ? phrase("%s%s%d", tracks.text, *tracks.text ? ", " : "", i) : tracks;
    }
    return (track <= TRACKS && has_notes[track]) ||
           FAIL(fault, "track %d has no notes; those that have are: %s", track, tracks.text);
}

// 0 for keys.
static uint8_t drum_channel_of(const TakeMessages *messages) {
    KeySense sense = {0};
    bool elsewhere = false;
    uint8_t channel = 0;
    for (size_t i = 0; i < messages->count; i++) {
        const TakeMessage *timed = &messages->items[i];
        key_sense_hear(&sense, timed->ms, timed->message, true);
        if (midi_is_hit(timed->message)) {
            channel = midi_channel(timed->message);
            elsewhere = elsewhere || channel != MIDI_DRUM_CHANNEL;
        }
    }
    const uint8_t of_band = recording_find_drums(messages);
    return of_band ? of_band : !elsewhere || key_sense_is_groove(&sense) ? channel : 0;
}

// Notation programs give each hand a track. Otherwise the hands part at middle C.
static int32_t left_hands_track(const TakeMessages *messages) {
    Moments pitches[TRACKS + 1] = {0};
    int32_t tracks = 0;
    int32_t lowest = 0;
    for (size_t i = 0; i < messages->count; i++) {
        const TakeMessage *timed = &messages->items[i];
        if (midi_is_hit(timed->message) && midi_channel(timed->message) != MIDI_DRUM_CHANNEL) {
            moments_add(&pitches[track_of(timed)], timed->message.key);
        }
    }
    for (int32_t track = 1; track <= TRACKS; track++) {
        tracks += pitches[track].count > 0;
        lowest = pitches[track].count > 0 && (!lowest || pitches[track].mean < pitches[lowest].mean)
                     ? track
                     : lowest;
    }
    return tracks == 2 ? lowest : 0;
}

static bool is_chosen(const TakeMessage *timed, uint8_t drum_channel) {
    return drum_channel ? midi_channel(timed->message) == drum_channel
                        : midi_channel(timed->message) != MIDI_DRUM_CHANNEL;
}

static double middle_velocity(const TakeMessages *messages, uint8_t drum_channel) {
    size_t counts[MIDI_NOTES] = {0};
    size_t all = 0;
    for (size_t i = 0; i < messages->count; i++) {
        const bool counts_in =
            midi_is_hit(messages->items[i].message) && is_chosen(&messages->items[i], drum_channel);
        counts[messages->items[i].message.value] += counts_in;
        all += counts_in;
    }
    int velocity = 0;
    for (size_t below = 0; velocity < MIDI_NOTES - 1 && 2 * (below += counts[velocity]) < all;) {
        velocity++;
    }
    return velocity;
}

static Dynamic dynamic_of(uint8_t velocity, double middle) {
    return velocity < GHOST_SHARE * middle    ? DYNAMIC_GHOST
           : velocity > ACCENT_SHARE * middle ? DYNAMIC_ACCENT
                                              : DYNAMIC_NORMAL;
}

static Hand hand_of(const Part *part, const TakeMessage *timed, int32_t left_track) {
    const bool left = left_track ? track_of(timed) == left_track
                                 : zone_of_key(timed->message.key) == ZONE_LOW_KEYS;
    return !part->keys ? HAND_NONE : left ? HAND_LEFT : HAND_RIGHT;
}

// The file's beat on which bar 1 starts. A pickup becomes the end of a whole first bar.
static double origin_beat(const Recording *recording, Metre metre) {
    const double start =
        tempo_map_beat(&recording->smf.quarters, recording->start_ms) * metre.unit / 4;
    return recording->first_ms < recording->start_ms - 1 ? start - metre.beats : start;
}

static bool read_notes(const Recording *recording, MidiChoice choice, Part *part, Fault *fault) {
    const Smf *smf = &recording->smf;
    const uint8_t drum_channel = drum_channel_of(&smf->messages);
    const int32_t left_track = left_hands_track(&smf->messages);
    const double middle = middle_velocity(&smf->messages, drum_channel);
    const double per_quarter = part->metre.unit / 4.0;
    const double origin = origin_beat(recording, part->metre);
    size_t sounding[MIDI_NOTES] = {0}; // one past each key's note
    part->keys = drum_channel == 0;
    bool ok = true;
    for (size_t i = 0; ok && i < smf->messages.count; i++) {
        const TakeMessage *timed = &smf->messages.items[i];
        const MidiMessage message = timed->message;
        // Rounding takes out what the way through milliseconds has put in.
        const double steps = choice.steps_per_beat ? choice.steps_per_beat : 1920 * 63;
        const double beat = fmax(
            0, round((tempo_map_beat(&smf->quarters, timed->ms) * per_quarter - origin) * steps) /
                   steps);
        if (!is_chosen(timed, drum_channel)) {
            continue;
        }
        if (midi_is_release(message) && sounding[message.key]) {
            PartNote *note = &part->notes.items[sounding[message.key] - 1];
            note->held_beats = (float)clamp(beat - note->beat, 0.05, MAX_HELD_BEATS);
            sounding[message.key] = 0;
        } else if (midi_is_hit(message)) {
            const PartNote note = {beat,
                                   0,
                                   (float)part->keys,
                                   message.key,
                                   .dynamic = (uint8_t)dynamic_of(message.value, middle),
                                   .hand = (uint8_t)hand_of(part, timed, left_track)};
            ok = part_add(part, note, fault);
            sounding[message.key] = part->keys ? part->notes.count : 0;
        }
    }
    return ok;
}

static void find_start(Recording *recording) {
    const TakeMessages *messages = &recording->smf.messages;
    size_t first = 0;
    while (first < messages->count && !midi_is_hit(messages->items[first].message)) {
        first++;
    }
    recording->first_ms = first < messages->count ? messages->items[first].ms : 0;
    recording->start_ms = file_click_start_ms(recording);
}

static bool read_part(const Recording *recording, MidiChoice choice, Part *part, Fault *fault) {
    part->metre = file_click_metre(recording);
    part->bpm = clamp(file_click_bpm(recording), MIN_BPM, MAX_BPM);
    return read_notes(recording, choice, part, fault) && part_finish(part, fault);
}

bool midi_part_read(const uint8_t *bytes, size_t size, MidiChoice choice, Part *part,
                    Fault *fault) {
    Recording recording = {ORIGIN_MIDI_FILE};
    bool ok = smf_read(&recording.smf, bytes, size, fault) &&
              (!choice.track || keep_track(&recording.smf.messages, choice.track, fault));
    if (ok) {
        find_start(&recording);
        ok = read_part(&recording, choice, part, fault);
    }
    recording_cleanup(&recording);
    return ok;
}

static bool read_beats(const Recording *recording, Song *song, Fault *fault) {
    const Smf *smf = &recording->smf;
    song->metre = file_click_metre(recording);
    const double per_quarter = song->metre.unit / 4.0;
    const double origin = origin_beat(recording, song->metre);
    TempoMap beats = {0};
    if (!ARRAY_COPY(&beats, &smf->quarters)) {
        return FAIL_MEMORY(fault);
    }
    // Of tempos that are set at one moment, only the last counts.
    beats.count = 0;
    for (const TempoSpan *span = smf->quarters.items; span <= ARRAY_LAST(&smf->quarters); span++) {
        if (span == ARRAY_LAST(&smf->quarters) || span[1].beat > span->beat) {
            beats.items[beats.count++] = (TempoSpan){span->beat * per_quarter - origin, span->ms,
                                                     span->beat_ms / per_quarter};
        }
    }
    if (!song_set_beats(song, beats, BEAT_FROM_MIDI, fault)) {
        return false;
    }
    for (size_t i = smf->metres.count; i-- > 0;) {
        const MetreChange *change = &smf->metres.items[i];
        const double bar = (change->quarter * per_quarter - origin) / song->metre.beats;
        if (bar > 0.1 && bar < song->bars &&
            (change->metre.beats != song->metre.beats || change->metre.unit != song->metre.unit)) {
            song->odd_bar = (int32_t)bar + 1;
        }
    }
    return true;
}

static double last_note_ms(const TakeMessages *messages) {
    double last_ms = 0;
    for (size_t i = 0; i < messages->count; i++) {
        const MidiMessage message = messages->items[i].message;
        last_ms =
            midi_is_hit(message) || midi_is_release(message) ? messages->items[i].ms : last_ms;
    }
    return last_ms;
}

// The player's notes go, but not their controllers, which a channel may share with the band.
static bool split_off(Recording *recording, const Song *song, Part *part, Band *band,
                      Fault *fault) {
    TakeMessages *own = &recording->smf.messages;
    if (!ARRAY_COPY(band, own)) {
        return FAIL_MEMORY(fault);
    }
    if (song->track && !keep_track(own, song->track, fault)) {
        return false;
    }
    const uint8_t drum_channel = drum_channel_of(own);
    const size_t count = band->count;
    band->count = 0;
    for (size_t i = 0; i < count; i++) {
        TakeMessage timed = band->items[i];
        if (!(midi_is_hit(timed.message) && is_chosen(&timed, drum_channel) &&
              (!song->track || track_of(&timed) == song->track))) {
            timed.ms = tempo_map_beat(&song->beats, timed.ms);
            band->items[band->count++] = timed;
        }
    }
    return read_part(recording, (MidiChoice){0}, part, fault);
}

bool midi_song_read(const Bytes *bytes, Song *song, Part *part, Band *band, Fault *fault) {
    Recording recording = {ORIGIN_MIDI_FILE, .smf.keeps_all = true};
    bool ok = smf_read(&recording.smf, bytes->items, bytes->count, fault);
    if (ok) {
        find_start(&recording);
        song->length_ms = part ? last_note_ms(&recording.smf.messages) : song->length_ms;
        ok = read_beats(&recording, song, fault) &&
             (!part || split_off(&recording, song, part, band, fault));
    }
    if (ok && part) {
        part->bars = song->bars = (int32_t)fmax(part->bars, song->bars);
    }
    recording_cleanup(&recording);
    return ok;
}
