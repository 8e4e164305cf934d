#include "src/tui/glyphs.h"

#include <langinfo.h>
#include <string.h>

static const char *const GLYPHS[GLYPH_COUNT][2] = {
    [GLYPH_BLANK] = {" ", " "}, [GLYPH_FULL] = {"#", "█"}, [GLYPH_UPPER] = {"\"", "▀"},
    [GLYPH_LOWER] = {"o", "▄"}, [GLYPH_RULE] = {"-", "─"}, [GLYPH_DASHED] = {".", "┄"},
    [GLYPH_HEAVY] = {"=", "━"}, [GLYPH_AXIS] = {"|", "│"}, [GLYPH_SHADE] = {":", "░"},
    [GLYPH_MISS] = {"x", "×"},  [GLYPH_DOT] = {"-", "·"},
};

bool glyphs_are_unicode(void) {
    return strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

const char *glyph_text(Glyph glyph) {
    return GLYPHS[glyph][glyphs_are_unicode()];
}
