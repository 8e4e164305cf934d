// A MIDI file's band. Its notes are played on the round's beats, so it needs no stretching.
#include "engine/base/maths.h"
#include "src/formats/song_file.h"
#include "src/playback/song_source.h"
#include "src/playback/soundfont.h"

#define HAIR_BEATS 1e-6

enum { CHANNELS = 16, CONTROL_RESET = 121 };

typedef struct {
    SongSource source;
    Band band;
    SoundFont *font;
    size_t next;        // of the band's messages
    SongBeat beat, due; // that is playing, and the one that follows it
    bool has_due;
} BandSource;

// Lets go of what is sounding, and sets each channel up as the song has it by then.
static void jump(BandSource *self, int32_t beat) {
    static const uint8_t RESETS[] = {CONTROL_SUSTAIN, CONTROL_ALL_NOTES_OFF, CONTROL_RESET};
    for (size_t i = 0; i < CHANNELS * COUNT_OF(RESETS); i++) {
        soundfont_send(self->font, midi_message(MIDI_CONTROL, (uint8_t)(i % CHANNELS + 1),
                                                RESETS[i / CHANNELS], 0));
    }
    for (self->next = 0;
         self->next < self->band.count && self->band.items[self->next].ms < beat - HAIR_BEATS;
         self->next++) {
        const MidiMessage message = self->band.items[self->next].message;
        if (!midi_is_hit(message) && !midi_is_release(message)) {
            soundfont_send(self->font, message);
        }
    }
}

static bool cue(SongSource *source, SongBeat beat, int64_t frame, Fault *fault) {
    (void)frame;
    (void)fault;
    BandSource *self = (BandSource *)source;
    self->due = beat;
    self->has_due = true;
    return true;
}

// Infinite once the present beat has no more.
static double next_message_frame(const BandSource *self) {
    const double share =
        self->next < self->band.count ? self->band.items[self->next].ms - self->beat.beat : 1;
    return share < 1 - HAIR_BEATS
               ? self->beat.from_frame + share * (self->beat.until_frame - self->beat.from_frame)
               : INFINITY;
}

static void render(SongSource *source, int64_t frame, float *left, float *right, uint32_t frames) {
    BandSource *self = (BandSource *)source;
    for (uint32_t done = 0; done < frames;) {
        const double message_frame = next_message_frame(self);
        const double event_frame =
            isinf(message_frame) && self->has_due ? self->due.from_frame : message_frame;
        const uint32_t until = (uint32_t)clamp(round(event_frame - (double)frame), done, frames);
        if (until > done) {
            soundfont_render(self->font, left + done, right + done, until - done);
            done = until;
        } else if (!isinf(message_frame)) {
            soundfont_send(self->font, self->band.items[self->next++].message);
        } else {
            self->beat = self->due;
            self->has_due = false;
            if (self->beat.jumps) {
                jump(self, self->beat.beat);
            }
        }
    }
}

static void release(SongSource *source) {
    BandSource *self = (BandSource *)source;
    soundfont_free(self->font);
    ARRAY_CLEANUP(&self->band);
    free(self);
}

SongSource *band_source_new(const Song *song, uint32_t rate_hz, Fault *fault) {
    BandSource *self = calloc(1, sizeof *self);
    if (!self) {
        return FAIL_MEMORY_NULL(fault);
    }
    self->source = (SongSource){cue, render, release};
    self->font = song_read_band(song, &self->band, fault)
                     ? soundfont_new(song->soundfont, rate_hz, false, fault)
                     : NULL;
    self->next = self->band.count;
    if (!self->font) {
        release(&self->source);
        return NULL;
    }
    return &self->source;
}
