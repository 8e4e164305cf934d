#include "src/files/recording.h"

#include "engine/maths.h"
#include "src/files/take_json.h"
#include "src/files/tap_table.h"
#include "src/files/text.h"

enum { MOST_METRE_CHANGES = 10000 };

#define HAIR 1e-6 // of a quarter note; a change that lies this near a point is on it

static bool parse(Recording *recording, Document file, Fault *fault) {
    if (smf_recognise(file.bytes, file.size)) {
        recording->origin = ORIGIN_MIDI_FILE;
        return smf_read(&recording->smf, file.bytes, file.size, fault);
    }
    if (text_ends_with(file.name, ".mid") || text_ends_with(file.name, ".midi")) {
        return FAIL(fault, "byte 0: this is not a MIDI file, since it does not start with MThd");
    }
    if (file.size >= 4 &&
        (memcmp(file.bytes, "RIFF", 4) == 0 || memcmp(file.bytes, "fLaC", 4) == 0)) {
        return FAIL(fault,
                    "byte 0: this is audio; only MIDI files and tables of taps can be scored");
    }
    return tap_table_read(file.bytes, file.size, &recording->smf.messages, &recording->origin,
                          fault);
}

static bool keep_channel(Recording *recording, uint8_t channel, Fault *fault) {
    TakeMessages *messages = &recording->smf.messages;
    size_t kept = 0;
    const TakeMessage *first_hit = NULL;
    for (size_t i = 0; i < messages->count; i++) {
        if (!channel || recording->origin != ORIGIN_MIDI_FILE ||
            midi_channel(messages->items[i].message) == channel) {
            messages->items[kept] = messages->items[i];
            first_hit = !first_hit && midi_is_hit(messages->items[kept].message)
                            ? &messages->items[kept]
                            : first_hit;
            kept++;
        }
    }
    messages->count = kept;
    if (!first_hit) {
        return channel ? FAIL(fault, "there are no notes on channel %d", channel)
                       : FAIL(fault, "there are no notes in it");
    }
    recording->start_ms = recording->origin == ORIGIN_MIDI_FILE ? 0 : first_hit->ms;
    return true;
}

static bool read_description(Recording *recording, Fault *fault) {
    const Bytes *note = &recording->smf.note;
    json_t *description =
        note->count ? json_loadb((const char *)note->items, note->count, 0, NULL) : NULL;
    const bool ok = !note->count || take_restore(&recording->described, description, fault);
    if (ok && note->count) {
        recording->start_ms =
            clamp(json_number_value(json_object_get(description, "zero_ms")), 0, 1e9);
    }
    json_decref(description);
    for (size_t i = 0; i < recording->smf.messages.count; i++) {
        uint8_t *source = &recording->smf.messages.items[i].source;
        *source = *source < recording->described.sources.count ? *source : 0;
    }
    return ok;
}

bool recording_parse(Recording *recording, Document file, uint8_t channel, Fault *fault) {
    *recording = (Recording){0};
    const bool ok = parse(recording, file, fault) && keep_channel(recording, channel, fault) &&
                    read_description(recording, fault);
    if (!ok) {
        fault_prefix(fault, "%s: ", file.name);
    }
    return ok;
}

bool recording_read(Recording *recording, const char *path, uint8_t channel, Fault *fault) {
    *recording = (Recording){0};
    Bytes bytes = {0};
    const bool ok =
        file_read(path, &bytes, fault) &&
        recording_parse(recording, (Document){path, bytes.items, bytes.count}, channel, fault);
    ARRAY_CLEANUP(&bytes);
    return ok;
}

void recording_cleanup(Recording *recording) {
    smf_cleanup(&recording->smf);
    take_cleanup(&recording->described);
}

static double start_quarter(const Recording *recording) {
    return tempo_map_beat(&recording->smf.quarters, recording->start_ms);
}

// The index of the metre that holds at a point.
static size_t metre_at(const Smf *smf, double quarter) {
    return ARRAY_COUNT_BELOW(&smf->metres, MetreChange, quarter, fmax(quarter, 0) + HAIR) - 1;
}

static double bpm_at(const Smf *smf, double quarter, Metre metre) {
    // A file holds whole microseconds, so 133 BPM comes back as 132.99995. Say 133 where that is
    // what was rounded.
    const double quarter_ms = tempo_map_beat_ms(&smf->quarters, quarter + HAIR);
    const double exact = MS_PER_MINUTE / quarter_ms * metre.unit / 4;
    const double tidy = round(exact * 100) / 100;
    return fabs(quarter_ms * exact / tidy - quarter_ms) < 0.001 ? tidy : exact;
}

Metre recording_metre(const Recording *recording) {
    return recording->smf.metres.items[metre_at(&recording->smf, start_quarter(recording))].metre;
}

double recording_bpm(const Recording *recording) {
    return bpm_at(&recording->smf, start_quarter(recording), recording_metre(recording));
}

// Appends the tempos of one section, which starts at `quarter`.
static bool map_section(const Recording *recording, const Section *section, double quarter,
                        TempoMap *tempo) {
    const TempoMap *quarters = &recording->smf.quarters;
    const double beats_per_quarter = section->metre.unit / 4.0;
    size_t next = ARRAY_COUNT_BELOW(quarters, TempoSpan, beat, quarter + HAIR);
    double at = quarter;
    while (at < quarter + section->beats / beats_per_quarter - HAIR) {
        const TempoSpan span = {section->start_beat + (at - quarter) * beats_per_quarter,
                                tempo_map_ms(quarters, at) - recording->start_ms,
                                tempo_map_beat_ms(quarters, at + HAIR) / beats_per_quarter};
        if (!ARRAY_PUSH(tempo, span)) {
            return false;
        }
        at = next < quarters->count ? quarters->items[next++].beat : INFINITY;
    }
    return true;
}

bool recording_lay_out(const Recording *recording, Schedule *schedule, TempoMap *tempo,
                       Fault *fault) {
    const Smf *smf = &recording->smf;
    double quarter = start_quarter(recording);
    // A last hit that anticipates a downbeat belongs to the bar that it opens.
    const double last_quarter =
        fmax(quarter, tempo_map_beat(&smf->quarters, ARRAY_LAST(&smf->messages)->ms)) + 0.25;
    for (double beats = 0; quarter < last_quarter;) {
        const size_t index = metre_at(smf, quarter);
        const Metre metre = smf->metres.items[index].metre;
        const bool changes =
            index + 1 < smf->metres.count && smf->metres.items[index + 1].quarter < last_quarter;
        const double span =
            ((changes ? smf->metres.items[index + 1].quarter : last_quarter) - quarter) *
            metre.unit / 4;
        const double length =
            changes ? fmax(1, round(span)) : ceil(span / metre.beats) * metre.beats;
        beats += length;
        if (beats > MAX_ROUND_BEATS || schedule->sections.count == MOST_METRE_CHANGES) {
            return FAIL(fault,
                        "the file is longer than the limit of %d beats or %d metres; cut out the "
                        "part that you need",
                        MAX_ROUND_BEATS, MOST_METRE_CHANGES);
        }
        const double bpm = bpm_at(smf, quarter, metre);
        const Section section = {.kind = SECTION_CLICK,
                                 .beats = (int32_t)length,
                                 .metre = metre,
                                 .bpm = bpm,
                                 .end_bpm = bpm,
                                 .grid.swing = 0.5};
        if (!schedule_append(schedule, section) ||
            !map_section(recording, ARRAY_LAST(&schedule->sections), quarter, tempo)) {
            return FAIL_MEMORY(fault);
        }
        quarter += length * 4 / metre.unit;
    }
    return true;
}
