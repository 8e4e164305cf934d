// A round as it is asked for, in words. Flags, a routine's step and the menu all come down to one.
#pragma once

#include "src/formats/ini_reader.h"
#include "src/formats/paths.h"

typedef enum {
    RECIPE_LEVEL,
    RECIPE_PRESET,
    RECIPE_GAME,
    // These make a preset another round than the one it is named after.
    RECIPE_BPM,
    RECIPE_SPEED,
    RECIPE_AUDIBLE,
    RECIPE_SILENT,
    RECIPE_BEATS,
    RECIPE_METRE,
    RECIPE_GROUPS,
    RECIPE_PATTERN,
    RECIPE_SUBDIVISION,
    RECIPE_SWING,
    RECIPE_MUTE,
    RECIPE_GATE_MS,
    RECIPE_REPEAT,
    RECIPE_COUNT_IN,
    RECIPE_SCORING,
    RECIPE_RETURN_BARS,
    RECIPE_FREE,
    // Its material: what is played. A preset may have these too.
    RECIPE_PART,
    RECIPE_SONG,
    RECIPE_LOOP,
    RECIPE_GUIDE,
    RECIPE_WITHOUT,
    RECIPE_HAND,
    RECIPE_TRACK,
    RECIPE_QUANTISE,
    RECIPE_SONG_BPM,
    RECIPE_FIRST_BEAT_MS,
    RECIPE_SOUNDFONT,
    RECIPE_KEYS
} RecipeKey;

extern const char *const RECIPE_KEY_NAMES[RECIPE_KEYS]; // as the flags have them

// A zeroed one is empty. Its texts are interned, so it can be copied and needs no cleaning up.
typedef struct {
    const char *values[RECIPE_KEYS]; // NULL where there is none
    const char *folder;              // of its file, where its paths start; NULL for none
    bool from_flags;
} Recipe;

Recipe recipe_of(RecipeKey key, const char *value);
Recipe recipe_in(Document document); // empty
void recipe_set(Recipe *recipe, RecipeKey key, const char *value);

// Takes an entry whose key is `first` or a later one. False if it is none of those.
bool recipe_take(Recipe *recipe, RecipeKey first, const IniEntry *entry);

// Makes a fault name the key. Always false.
bool recipe_blame(const Recipe *recipe, RecipeKey key, Fault *fault);

// These leave the value alone where the recipe has none.
bool recipe_number(const Recipe *recipe, RecipeKey key, double low, double high, double *number,
                   Fault *fault);
bool recipe_whole(const Recipe *recipe, RecipeKey key, int32_t low, int32_t high, int32_t *number,
                  Fault *fault);
bool recipe_choice(const Recipe *recipe, RecipeKey key, const char *const names[], size_t count,
                   int *index, Fault *fault);

// A value that is a name, a link or a file; the last as a whole path. NULL where there is none.
const char *recipe_locate(const Recipe *recipe, RecipeKey key);
