#include "src/core/drums.h"

#include <math.h>

#define CHOKE_S 0.03F

// A struck drum stops its own older ringing, so a roll on a cymbal cannot take every voice.
enum { VOICES_PER_DRUM = 3 };

static void choke_voice(const Drums *drums, DrumVoice *voice) {
    if (voice->fade_per_frame == 0) {
        voice->fade_per_frame = voice->gain / (CHOKE_S * (float)drums->rate_hz);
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
        if (voice->rest.frames && voice->drum == drum && voice->fade_per_frame == 0) {
            same++;
            oldest_same =
                !oldest_same || voice->rest.frames < oldest_same->rest.frames ? voice : oldest_same;
        }
    }
    if (same >= VOICES_PER_DRUM) {
        choke_voice(drums, oldest_same);
    }
    const float force = (float)velocity / 127;
    *nearest_end = (DrumVoice){
        .rest = drums->sounds[drum].sample,
        .drum = drum,
        .gain = 0.02F + 0.98F * force * sqrtf(force),
        .brightness = 0.45F + 0.55F * force,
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

void drums_add(Drums *drums, float *left, float *right, uint32_t frames) {
    for (int v = 0; v < DRUM_VOICES; v++) {
        if (drums->voices[v].rest.frames == 0) {
            continue;
        }
        DrumVoice voice = drums->voices[v]; // a copy that the compiler can keep in registers
        const DrumSound sound = drums->sounds[voice.drum];
        const uint32_t count = voice.rest.frames < frames ? voice.rest.frames : frames;
        const float keep = 1 - voice.brightness;
        for (uint32_t i = 0; i < count && voice.gain > 0; i++) {
            voice.smoothed = keep * voice.smoothed + voice.brightness * voice.rest.data[i];
            left[i] += voice.smoothed * voice.gain * sound.left_gain;
            right[i] += voice.smoothed * voice.gain * sound.right_gain;
            voice.gain -= voice.fade_per_frame;
        }
        voice.rest.data += count;
        voice.rest.frames = voice.gain > 0 ? voice.rest.frames - count : 0;
        drums->voices[v] = voice;
    }
}
