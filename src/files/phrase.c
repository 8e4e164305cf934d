#include "src/files/phrase.h"

#include "src/files/text.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

Phrase phrase(const char *format, ...) {
    Phrase result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    TEXT_CLEAN(result.text, result.text);
    return result;
}

Phrase phrase_count(double count, const char *noun) {
    return phrase("%.0f %s%s", count, noun, count == 1 ? "" : "s");
}

Phrase phrase_lateness(double ms) {
    if (isnan(ms) || fabs(ms) <= 0.5) {
        return phrase(isnan(ms) ? "-" : "on time");
    }
    return phrase("%.0f ms %s", fabs(ms), ms < 0 ? "ahead" : "behind");
}

Phrase phrase_step_name(int32_t beat_in_bar, Step step) {
    static const char *const SYLLABLES[][4] = {
        {""}, {"", "&"}, {"", "-trip", "-let"}, {"", "e", "", "a"}};
    return step.of <= COUNT_OF(SYLLABLES)
               ? phrase("%d%s", beat_in_bar + 1, SYLLABLES[step.of - 1][step.index])
               : phrase("%d+%d/%d", beat_in_bar + 1, step.index, step.of);
}

void lines_add(Lines *lines, const char *label, Phrase text) {
    if (lines->count < COUNT_OF(lines->items)) {
        Line *line = &lines->items[lines->count++];
        line->label = label;
        TEXT_COPY(line->text, text.text);
    }
}
