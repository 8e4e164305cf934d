#include "src/formats/recipe.h"

#include "src/formats/groove_link.h"
#include "src/formats/value.h"

#include <string.h>

const char *const RECIPE_KEY_NAMES[RECIPE_KEYS] = {
    "level",    "preset",        "game",     "bpm",     "speed",       "audible", "silent",
    "beats",    "metre",         "groups",   "pattern", "subdivision", "swing",   "mute",
    "gate-ms",  "repeat",        "count-in", "scoring", "return-bars", "free",    "part",
    "song",     "loop",          "guide",    "without", "hand",        "track",   "quantise",
    "song-bpm", "first-beat-ms", "soundfont"};

void recipe_set(Recipe *recipe, RecipeKey key, const char *value) {
    recipe->values[key] = g_intern_string(value);
}

Recipe recipe_of(RecipeKey key, const char *value) {
    Recipe recipe = {0};
    recipe_set(&recipe, key, value);
    return recipe;
}

Recipe recipe_in(Document document) {
    g_autofree char *path = g_canonicalize_filename(document.name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    return (Recipe){.folder = document.built_in ? NULL : g_intern_string(folder)};
}

static bool names_a_file(RecipeKey key) {
    return key == RECIPE_PRESET || key == RECIPE_PART || key == RECIPE_SONG ||
           key == RECIPE_SOUNDFONT;
}

bool recipe_take(Recipe *recipe, RecipeKey first, const IniEntry *entry) {
    const char *name = strcmp(entry->key, "meter") == 0 ? "metre" : entry->key;
    for (int key = (int)first; key < RECIPE_KEYS; key++) {
        if (strcmp(name, RECIPE_KEY_NAMES[key]) == 0) {
            recipe_set(recipe, (RecipeKey)key,
                       names_a_file((RecipeKey)key) ? entry->text : entry->value);
            return true;
        }
    }
    return false;
}

bool recipe_blame(const Recipe *recipe, RecipeKey key, Fault *fault) {
    fault_prefix(fault, "%s%s: ", recipe->from_flags ? "--" : "", RECIPE_KEY_NAMES[key]);
    fault->status = recipe->from_flags ? STATUS_USAGE : STATUS_FAILED;
    return false;
}

bool recipe_number(const Recipe *recipe, RecipeKey key, double low, double high, double *number,
                   Fault *fault) {
    const char *text = recipe->values[key];
    return !text || value_number(text, low, high, number, fault) ||
           recipe_blame(recipe, key, fault);
}

bool recipe_whole(const Recipe *recipe, RecipeKey key, int32_t low, int32_t high, int32_t *number,
                  Fault *fault) {
    const char *text = recipe->values[key];
    return !text || value_whole(text, low, high, number, fault) || recipe_blame(recipe, key, fault);
}

bool recipe_choice(const Recipe *recipe, RecipeKey key, const char *const names[], size_t count,
                   int *index, Fault *fault) {
    const char *text = recipe->values[key];
    const int chosen = text ? value_choice(text, names, count, fault) : *index;
    *index = chosen < 0 ? *index : chosen;
    return !text || chosen >= 0 || recipe_blame(recipe, key, fault);
}

const char *recipe_locate(const Recipe *recipe, RecipeKey key) {
    const char *value = recipe->values[key];
    if (!value || !recipe->folder || g_path_is_absolute(value)) {
        return value;
    }
    // A file's author may have written it on Windows.
    const bool at_home = g_str_has_prefix(value, "~/");
    g_autofree char *relative = g_strdelimit(g_strdup(value + (at_home ? 2 : 0)), "\\", '/');
    g_autofree char *path =
        g_canonicalize_filename(relative, at_home ? g_get_home_dir() : recipe->folder);
    const bool is_file = g_file_test(path, G_FILE_TEST_IS_REGULAR) || key == RECIPE_SONG ||
                         (strpbrk(relative, "./") && !groove_link_recognise(value));
    return is_file ? g_intern_string(path) : value;
}
