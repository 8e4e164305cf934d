// The characters that pictures are drawn with, in UTF-8 or in plain ASCII.
#pragma once

#include <stdbool.h>

typedef enum {
    GLYPH_BLANK,
    GLYPH_FULL,
    GLYPH_UPPER,
    GLYPH_LOWER,
    GLYPH_RULE,
    GLYPH_DASHED,
    GLYPH_HEAVY,
    GLYPH_AXIS,
    GLYPH_SHADE,
    GLYPH_MISS,
    GLYPH_DOT,
    GLYPH_COUNT
} Glyph;

// Follows the locale, which main has set.
const char *glyph_text(Glyph glyph);
bool glyphs_are_unicode(void);
