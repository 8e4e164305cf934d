#include "src/library/rounds.h"

#include "engine/exercise/drill.h"
#include "engine/exercise/drill_edit.h"
#include "src/formats/drill_file.h"
#include "src/formats/games.h"
#include "src/formats/text.h"
#include "src/library/material.h"

static bool names_material(const Recipe *recipe) {
    return recipe->values[RECIPE_PART] || recipe->values[RECIPE_SONG];
}

static bool open_preset(const Recipe *recipe, const char *preset, Library *library,
                        Exercise *exercise, Fault *fault) {
    Recipe own;
    if (!drill_load_whole(preset, exercise, &own, fault)) {
        return false;
    }
    if (names_material(recipe) || !names_material(&own)) {
        return material_add(recipe, library, MATERIAL_IN_DRILL, exercise, fault);
    }
    // The recipe may still say how the preset's part is played.
    for (int key = RECIPE_LOOP; key < RECIPE_KEYS; key++) {
        exercise->altered = exercise->altered || recipe->values[key];
        own.values[key] = recipe->values[key] ? recipe->values[key] : own.values[key];
    }
    if (!material_add(&own, library, MATERIAL_OF_PRESET, exercise, fault)) {
        fault_prefix(fault, "%s: ", preset);
        return false;
    }
    return true;
}

bool round_open(const Recipe *recipe, Library *library, Exercise *exercise, Fault *fault) {
    static const char *const LEVELS[] = {"easy", "medium", "hard"};
    const char *dashes = recipe->from_flags ? "--" : "";
    const char *preset = recipe_locate(recipe, RECIPE_PRESET);
    int level = 0;
    if (preset && recipe->values[RECIPE_LEVEL]) {
        return FAIL_USAGE(fault, "give %slevel or %spreset, not both", dashes, dashes);
    }
    if (!preset && !recipe->values[RECIPE_LEVEL] &&
        (recipe->values[RECIPE_BPM] || names_material(recipe))) {
        *exercise = drill_plain(0, 4, 4);
        return material_add(recipe, library, MATERIAL_OWN_ROUND, exercise, fault);
    }
    return recipe_choice(recipe, RECIPE_LEVEL, LEVELS, COUNT_OF(LEVELS), &level, fault) &&
           open_preset(recipe, preset ? preset : LEVELS[level], library, exercise, fault);
}

static bool override_bars(const Recipe *recipe, Exercise *exercise, Fault *fault) {
    int32_t gap_bars = 0;
    if (!recipe_whole(recipe, RECIPE_AUDIBLE, 1, MAX_BARS, &exercise->drill.blocks[0].bars,
                      fault) ||
        !recipe_whole(recipe, RECIPE_SILENT, 0, MAX_BARS, &gap_bars, fault)) {
        return false;
    }
    if (recipe->values[RECIPE_SILENT]) {
        drill_set_gaps(exercise, gap_bars);
    }
    return true;
}

bool round_override(const Recipe *recipe, Exercise *exercise, Fault *fault) {
    bool reshaped = false;
    for (int key = RECIPE_METRE; key <= RECIPE_SCORING; key++) {
        const char *value = recipe->values[key];
        if (value && !drill_set(exercise, key == RECIPE_PATTERN ? "click" : RECIPE_KEY_NAMES[key],
                                value, fault)) {
            return recipe_blame(recipe, (RecipeKey)key, fault);
        }
    }
    for (int key = RECIPE_BPM; key <= RECIPE_REPEAT; key++) {
        exercise->altered = exercise->altered || recipe->values[key];
        reshaped = reshaped || (key > RECIPE_SPEED && recipe->values[key]);
    }
    exercise->high_bpm = recipe->values[RECIPE_BPM] ? 0 : exercise->high_bpm;
    if (!recipe_number(recipe, RECIPE_BPM, MIN_BPM, MAX_BPM, &exercise->bpm, fault) ||
        !recipe_whole(recipe, RECIPE_BEATS, 1, MAX_BEATS_PER_BAR, &exercise->metre.beats, fault) ||
        !recipe_whole(recipe, RECIPE_RETURN_BARS, 0, MAX_BARS, &exercise->return_bars, fault) ||
        !override_bars(recipe, exercise, fault)) {
        return false;
    }
    if (!drill_check(exercise, fault)) {
        fault->status = STATUS_USAGE;
        return false;
    }
    // What a preset says of itself may be true no longer.
    if (reshaped || !*exercise->about ||
        (names_material(recipe) &&
         (recipe->values[RECIPE_PRESET] || recipe->values[RECIPE_LEVEL]))) {
        const Phrase about = phrase_drill(exercise);
        TEXT_COPY(exercise->about, about.text);
    }
    return material_settle(recipe, exercise, fault);
}

static bool make_game(const Recipe *recipe, Exercise *exercise, Fault *fault) {
    const char *names[GAME_COUNT];
    int game = 0;
    for (size_t i = 0; i < GAME_COUNT; i++) {
        names[i] = GAMES[i]->kind->name;
    }
    for (int key = 0; key < RECIPE_KEYS; key++) {
        if (recipe->values[key] && key != RECIPE_GAME && key != RECIPE_BPM) {
            fault_set(fault, STATUS_FAILED, "it describes a drill, and a game has no use for it");
            return recipe_blame(recipe, (RecipeKey)key, fault);
        }
    }
    if (!recipe_choice(recipe, RECIPE_GAME, names, GAME_COUNT, &game, fault) ||
        !GAMES[game]->load(NULL, exercise, fault)) {
        return false;
    }
    exercise->altered = exercise->altered || recipe->values[RECIPE_BPM];
    return recipe_number(recipe, RECIPE_BPM, MIN_BPM, MAX_BPM, &exercise->bpm, fault);
}

bool round_make(const Recipe *recipe, Library *library, int32_t return_bars, Exercise *exercise,
                Fault *fault) {
    if (recipe->values[RECIPE_GAME]) {
        return make_game(recipe, exercise, fault);
    }
    if (!round_open(recipe, library, exercise, fault)) {
        return false;
    }
    exercise->return_bars = return_bars;
    return round_override(recipe, exercise, fault);
}

void round_draw(Exercise *exercise, const Library *library, uint64_t seed) {
    if (exercise_wants_seed(exercise)) {
        exercise_set_seed(exercise, seed);
    }
    if (exercise->coached && !exercise->altered) {
        coach_choose(&library->map, exercise);
    }
}

bool round_check_beat(const Exercise *exercise, bool from_flags, Fault *fault) {
    const Song *song = exercise->song.song;
    const char *dashes = from_flags ? "--" : "";
    return !song || song->basis != BEAT_UNKNOWN ||
           FAIL_USAGE(fault,
                      "the beat of %s is not known; give %ssong-bpm and %sfirst-beat-ms, put a "
                      "MIDI file of the same name beside it, or tap along once with `tempolock "
                      "play --song` in a terminal",
                      song->path, dashes, dashes);
}
