#include "engine/time/pattern.h"

#include <math.h>
#include <string.h>

static const char LETTERS[] = ".oxX~!*^"; // the levels, and then the effects
static const char SPACES[] = " \t|";

bool pattern_parse(Pattern *pattern, const char *text, Fault *fault) {
    *pattern = (Pattern){0};
    for (text += strspn(text, SPACES); *text; text += strspn(text, SPACES)) {
        const size_t steps = strcspn(text, SPACES);
        if (strspn(text, LETTERS) < steps) {
            return FAIL(fault,
                        "'%.*s' is not a beat: write X for an accent, x for a click, o for a soft "
                        "click and . for none",
                        (int)steps, text);
        }
        if (steps > MAX_STEPS_PER_BEAT) {
            return FAIL(fault, "'%.*s' has more than %d steps; put a space between beats",
                        (int)steps, text, MAX_STEPS_PER_BEAT);
        }
        if (pattern->length == MAX_PATTERN_BEATS) {
            return FAIL(fault, "a click pattern has at most %d beats", MAX_PATTERN_BEATS);
        }
        PatternBeat *beat = &pattern->beats[pattern->length++];
        for (; beat->steps < steps; text++) {
            beat->sounds[beat->steps++] = (uint8_t)(strchr(LETTERS, *text) - LETTERS);
        }
    }
    return pattern->length > 0 || FAIL(fault, "the click pattern is empty; try X x x x");
}

void pattern_format(const Pattern *pattern, char text[PATTERN_TEXT_SIZE]) {
    for (size_t beat = 0; beat < pattern->length; beat++) {
        for (size_t step = 0; step < pattern->beats[beat].steps; step++) {
            *text++ = LETTERS[pattern->beats[beat].sounds[step]];
        }
        *text++ = ' ';
    }
    text[pattern->length ? -1 : 0] = '\0';
}

Step step_of(int32_t index, int32_t of) {
    int32_t common = of;
    while (index % common != 0 || of % common != 0) {
        common--;
    }
    return (Step){(uint8_t)(index / common), (uint8_t)(of / common)};
}

Phrase phrase_step_name(int32_t beat_in_bar, Step step) {
    static const char *const SYLLABLES[][4] = {
        {""}, {"", "&"}, {"", "-trip", "-let"}, {"", "e", "", "a"}};
    return step.of <= 4 ? phrase("%d%s", beat_in_bar + 1, SYLLABLES[step.of - 1][step.index])
                        : phrase("%d+%d/%d", beat_in_bar + 1, step.index, step.of);
}

double step_position(int32_t step, int32_t steps, double swing) {
    const bool swung = steps % 2 == 0 && step % 2 == 1;
    return (swung ? step - 1 + 2 * swing : step) / (double)steps;
}

double grid_nearest(Grid grid, double beat) {
    const double whole = floor(beat);
    double best = whole;
    for (int32_t step = 1; step <= grid.subdivision; step++) {
        const double candidate = whole + step_position(step, grid.subdivision, grid.swing);
        if (fabs(candidate - beat) <= fabs(best - beat)) {
            best = candidate;
        }
    }
    return best;
}

bool pattern_fits(const Pattern *pattern, int32_t bar_beats) {
    const int32_t length = pattern->length;
    return !length || length % bar_beats == 0 || bar_beats % length == 0;
}
