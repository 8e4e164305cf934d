// The player's inner pulse as a Kalman filter: how far it has drifted from the click, and how fast
// it is drifting. Beats here are the player's own, and the silence starts at the player's beat 0.
#pragma once

#include "engine/base/maths.h"

typedef struct {
    double drift, rate; // the rate is in beats of drift a beat; positive is dragging
    double drift_variance, covariance, rate_variance;
} Pulse;

// What a player is taken to do besides keeping to their pattern.
typedef enum {
    LIBERTY_NONE,
    LIBERTY_GAITS, // change the subdivision, at much the same tempo
    LIBERTY_JUMPS, // drop or add a beat or half of one
} Liberty;

// How unsteady a player is, as standard deviations.
typedef struct {
    double motor;  // of a stroke around the pulse; this does not add up
    double clock;  // of the length of one beat; this does
    double wander; // of the tempo over one beat of silence
    double jolt;   // of the tempo as the click stops
    Liberty liberty;
} TimingNoise;

static inline Pulse pulse_coast(Pulse pulse, double beats, double clock, double wander) {
    const double wandered = square(wander) * beats;
    return (Pulse){
        .drift = pulse.drift + pulse.rate * beats,
        .rate = pulse.rate,
        .drift_variance = pulse.drift_variance +
                          beats * (2 * pulse.covariance + beats * pulse.rate_variance) +
                          square(clock) * beats + wandered * square(beats) / 3,
        .covariance = pulse.covariance + beats * pulse.rate_variance + wandered * beats / 2,
        .rate_variance = pulse.rate_variance + wandered,
    };
}

// What is expected at beat `to`, from what is known at `from`. The click holds the tempo until 0.
static inline Pulse pulse_predict(Pulse pulse, const TimingNoise *noise, double from, double to) {
    if (from <= 0) {
        pulse = pulse_coast(pulse, fmin(to, 0) - from, noise->clock, 0);
        pulse.rate_variance += to > 0 ? square(noise->jolt) : 0;
    }
    return to > 0 ? pulse_coast(pulse, to - fmax(from, 0), noise->clock, noise->wander) : pulse;
}

// Takes in a measurement of the drift.
static inline Pulse pulse_observe(Pulse pulse, double drift, double variance) {
    const double drift_gain = pulse.drift_variance / (pulse.drift_variance + variance);
    const double rate_gain = pulse.covariance / (pulse.drift_variance + variance);
    return (Pulse){
        .drift = pulse.drift + drift_gain * (drift - pulse.drift),
        .rate = pulse.rate + rate_gain * (drift - pulse.drift),
        .drift_variance = pulse.drift_variance * (1 - drift_gain),
        .covariance = pulse.covariance * (1 - drift_gain),
        .rate_variance = pulse.rate_variance - rate_gain * pulse.covariance,
    };
}

// People's errors have heavier tails than a bell: one stroke in ten is this many times wider.
#define WILD_SHARE 0.1
#define WILD_WIDTH 2.5

typedef struct {
    double density;  // of the measurement
    double variance; // to observe it with: larger, the likelier it is a wild one
} Surprise;

static inline Surprise pulse_surprise(const Pulse *pulse, double drift, double variance) {
    const double miss = square(drift - pulse->drift) / 2;
    const double tame_total = pulse->drift_variance + variance;
    const double wild_total = pulse->drift_variance + variance * square(WILD_WIDTH);
    const double tame = (1 - WILD_SHARE) * exp(-miss / tame_total) / sqrt(TAU * tame_total);
    const double wild = WILD_SHARE * exp(-miss / wild_total) / sqrt(TAU * wild_total) + 1e-300;
    return (Surprise){tame + wild, (tame + wild) / (tame / tame_total + wild / wild_total) -
                                       pulse->drift_variance};
}
