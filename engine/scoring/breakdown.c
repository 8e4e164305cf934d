#include "engine/scoring/breakdown.h"

Moments timing_all_ms(const Timing *timing) {
    return moments_join(&timing->click_ms, &timing->silence_ms);
}

double step_beat(const StepTiming *step) {
    return step->beat_in_bar + (double)step->step.index / step->step.of;
}

static void add_to(Timing *timing, Placing placing) {
    moments_add(placing.silent ? &timing->silence_ms : &timing->click_ms, placing.ms);
    moments_add(&timing->velocity, placing.velocity);
    if (placing.telling) {
        moments_add(&timing->telling_ms, placing.ms);
    }
}

static bool precedes(const StepTiming *one, const StepTiming *other) {
    if (step_beat(one) != step_beat(other)) {
        return step_beat(one) < step_beat(other);
    }
    return one->all_pads != other->all_pads ? one->all_pads : one->pad < other->pad;
}

static bool add_to_step(Breakdown *breakdown, Placing placing, bool all_pads) {
    const StepTiming wanted = {placing.beat_in_bar, placing.step, all_pads,
                               all_pads ? 0 : placing.pad};
    size_t low = 0;
    for (size_t high = breakdown->steps.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (precedes(&breakdown->steps.items[middle], &wanted)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low == breakdown->steps.count || precedes(&wanted, &breakdown->steps.items[low])) {
        if (!ARRAY_PUSH(&breakdown->steps, wanted)) {
            return false;
        }
        StepTiming *place = &breakdown->steps.items[low];
        memmove(place + 1, place, (breakdown->steps.count - 1 - low) * sizeof *place);
        *place = wanted;
    }
    add_to(&breakdown->steps.items[low].timing, placing);
    return true;
}

bool breakdown_add(Breakdown *breakdown, Placing placing) {
    add_to(&breakdown->pads[placing.pad], placing);
    return ARRAY_PUSH(&breakdown->placings, placing) && add_to_step(breakdown, placing, true) &&
           add_to_step(breakdown, placing, false);
}

void breakdown_cleanup(Breakdown *breakdown) {
    ARRAY_CLEANUP(&breakdown->placings);
    ARRAY_CLEANUP(&breakdown->steps);
}
