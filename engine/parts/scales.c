#include "engine/parts/scales.h"

#include <ctype.h>
#include <stdio.h>

enum { OCTAVE = 12, OCTAVES = 2, MIDDLE_C = 60, MOST_DEGREES = 7 };

typedef struct {
    const char *name, *title;
    int32_t degrees;
    uint8_t up[MOST_DEGREES],
        down[MOST_DEGREES]; // semitones; the second is zero where it is the same
} Shape;

static const Shape SHAPES[] = {
    {"major-scale", "major scale", 7, {0, 2, 4, 5, 7, 9, 11}},
    {"minor-scale", "natural minor scale", 7, {0, 2, 3, 5, 7, 8, 10}},
    {"harmonic-minor-scale", "harmonic minor scale", 7, {0, 2, 3, 5, 7, 8, 11}},
    {"melodic-minor-scale",
     "melodic minor scale",
     7,
     {0, 2, 3, 5, 7, 9, 11},
     {0, 2, 3, 5, 7, 8, 10}},
    {"major-arpeggio", "major arpeggio", 3, {0, 4, 7}},
    {"minor-arpeggio", "minor arpeggio", 3, {0, 3, 7}},
};

const char *const LISTED_SCALES[] = {"c-major-scale",
                                     "g-major-scale",
                                     "f-major-scale",
                                     "a-minor-scale",
                                     "a-harmonic-minor-scale",
                                     "a-melodic-minor-scale",
                                     "c-major-arpeggio",
                                     "a-minor-arpeggio",
                                     "b-flat-major-scale",
                                     "f-sharp-minor-arpeggio",
                                     NULL};

static bool skip(const char **text, const char *word) {
    const bool found = strncmp(*text, word, strlen(word)) == 0;
    *text += found ? strlen(word) : 0;
    return found;
}

static const Shape *read_name(const char *name, int32_t *accidental) {
    if (*name < 'a' || *name > 'g') {
        return NULL;
    }
    name++;
    *accidental = skip(&name, "-sharp") || skip(&name, "#")  ? 1
                  : skip(&name, "-flat") || skip(&name, "b") ? -1
                                                             : 0;
    for (size_t i = 0; *name == '-' && i < COUNT_OF(SHAPES); i++) {
        if (strcmp(name + 1, SHAPES[i].name) == 0) {
            return &SHAPES[i];
        }
    }
    return NULL;
}

bool scale_is_named(const char *name) {
    return read_name(name, &(int32_t){0}) != NULL;
}

bool scale_write(const char *name, Part *part, Fault *fault) {
    static const int32_t FROM_C[] = {-3, -1, 0, 2,
                                     4,  5,  -5}; // of A to G, so as to stay near the middle
    static const char *const ACCIDENTALS[] = {" flat", "", " sharp"};
    int32_t accidental = 0;
    const Shape *shape = read_name(name, &accidental);
    if (!shape) {
        return FAIL(fault, "'%s' is no scale or arpeggio", name);
    }
    const int32_t top = OCTAVES * shape->degrees;
    const int32_t steps_per_beat = shape->degrees == MOST_DEGREES ? 2 : 3;
    snprintf(part->title, sizeof part->title, "%c%s %s", toupper((unsigned char)*name),
             ACCIDENTALS[accidental + 1], shape->title);
    snprintf(part->about, sizeof part->about, "Two octaves up and down, evenly");
    snprintf(part->style, sizeof part->style, "keys");
    part->keys = part->level = true;
    part->bpm = 60;
    bool ok = true;
    for (int32_t step = 0; ok && step <= 2 * top; step++) {
        const int32_t degree = step <= top ? step : 2 * top - step;
        const uint8_t *semitones = step > top && shape->down[1] ? shape->down : shape->up;
        const int32_t pitch = MIDDLE_C + FROM_C[*name - 'a'] + accidental +
                              degree / shape->degrees * OCTAVE + semitones[degree % shape->degrees];
        PartNote note = {(double)step / steps_per_beat, 0,
                         step == 2 * top ? 2 : 1.0F / (float)steps_per_beat, (uint8_t)pitch,
                         .hand = HAND_RIGHT};
        ok = part_add(part, note, fault);
        note.note -= OCTAVE;
        note.hand = HAND_LEFT;
        ok = ok && part_add(part, note, fault);
    }
    return ok && part_finish(part, fault);
}
