#include "src/sounds/drums.h"

#include <math.h>

#define CHOKE_S 0.03F

// A struck drum stops its own older ringing, so a roll on a cymbal cannot take every voice.
enum { VOICES_PER_DRUM = 3 };

static void choke_voice(const Drums *drums, DrumVoice *voice) {
    const uint32_t frames = (uint32_t)(CHOKE_S * (float)drums->rate_hz);
    if (!voice->choked && voice->rest.frames) {
        voice->choked = true;
        voice->rest.frames = voice->rest.frames < frames ? voice->rest.frames : frames;
        voice->fade_per_frame = 1 / (float)voice->rest.frames;
    }
}

static void choke(Drums *drums, Drum drum) {
    for (int v = 0; v < DRUM_VOICES; v++) {
        if (drums->voices[v].drum == drum) {
            choke_voice(drums, &drums->voices[v]);
        }
    }
}

static void strike(Drums *drums, Drum drum, uint8_t velocity) {
    if (drum == DRUM_HAT_CLOSED || drum == DRUM_HAT_PEDAL) {
        choke(drums, DRUM_HAT_OPEN);
    }
    DrumVoice *nearest_end = &drums->voices[0];
    DrumVoice *oldest_same = NULL;
    int same = 0;
    for (int v = 0; v < DRUM_VOICES; v++) {
        DrumVoice *voice = &drums->voices[v];
        if (voice->rest.frames < nearest_end->rest.frames) {
            nearest_end = voice;
        }
        if (voice->rest.frames && voice->drum == drum && !voice->choked) {
            same++;
            oldest_same =
                !oldest_same || voice->rest.frames < oldest_same->rest.frames ? voice : oldest_same;
        }
    }
    if (same >= VOICES_PER_DRUM) {
        choke_voice(drums, oldest_same);
    }
    const float force = (float)velocity / 127;
    const float gain = 0.02F + 0.98F * force * sqrtf(force);
    *nearest_end = (DrumVoice){
        .rest = drums->sounds[drum].sample,
        .drum = drum,
        .bright_gain = gain * force,
        .dull_gain = gain * (1 - force),
        .fade_per_frame = 1,
    };
}

void drums_handle(Drums *drums, MidiMessage message) {
    const Drum drum = drum_of_note(message.key);
    if (midi_is_hit(message)) {
        strike(drums, drum, message.value);
    } else if (midi_is_choke(message)) {
        choke(drums, drum);
    }
}

bool drums_sounding(const Drums *drums) {
    for (int v = 0; v < DRUM_VOICES; v++) {
        if (drums->voices[v].rest.frames) {
            return true;
        }
    }
    return false;
}

static const float *dull_rest(const Drums *drums, const DrumVoice *voice) {
    const DrumSound *sound = &drums->sounds[voice->drum];
    return sound->dull + (voice->rest.data - sound->sample.data);
}

// Between cycles the samples go cold. Asked for together, they arrive together.
static void prefetch(const Drums *drums, uint32_t frames) {
    enum { LINE_FRAMES = 16, MOST_FRAMES = 128 };
    for (const DrumVoice *voice = drums->voices; voice < drums->voices + DRUM_VOICES; voice++) {
        for (uint32_t i = 0; i < voice->rest.frames && i <= frames && i < MOST_FRAMES;
             i += LINE_FRAMES) {
            __builtin_prefetch(voice->rest.data + i);
            __builtin_prefetch(dull_rest(drums, voice) + i);
        }
    }
}

static void add_voice(const Drums *drums, DrumVoice voice, float *restrict left,
                      float *restrict right, int32_t frames) {
    const DrumSound sound = drums->sounds[voice.drum];
    const float *dull = dull_rest(drums, &voice);
    for (int32_t i = 0; i < frames; i++) {
        const float fade = (float)((int32_t)voice.rest.frames - i) * voice.fade_per_frame;
        const float value = (voice.rest.data[i] * voice.bright_gain + dull[i] * voice.dull_gain) *
                            (fade < 1 ? fade : 1);
        left[i] += value * sound.left_gain;
        right[i] += value * sound.right_gain;
    }
}

void drums_add(Drums *drums, float *left, float *right, uint32_t frames) {
    prefetch(drums, frames);
    for (DrumVoice *voice = drums->voices; voice < drums->voices + DRUM_VOICES; voice++) {
        const uint32_t count = voice->rest.frames < frames ? voice->rest.frames : frames;
        if (count) {
            add_voice(drums, *voice, left, right, (int32_t)count);
            voice->rest.data += count;
            voice->rest.frames -= count;
        }
    }
}
