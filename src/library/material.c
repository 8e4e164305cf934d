#include "src/library/material.h"

#include "engine/exercise/drill.h"
#include "engine/exercise/part_round.h"
#include "engine/exercise/song_round.h"
#include "src/formats/text.h"
#include "src/formats/value.h"

#include <math.h>
#include <string.h>

#define COACH "coach"

static bool refuse(const Recipe *recipe, RecipeKey key, const char *why, Fault *fault) {
    fault_set(fault, STATUS_FAILED, "%s", why);
    return recipe_blame(recipe, key, fault);
}

static bool check_keys(const Recipe *recipe, const Song *song, Fault *fault) {
    const char *dashes = recipe->from_flags ? "--" : "";
    for (int key = RECIPE_SONG_BPM; !song && key <= RECIPE_SOUNDFONT + 1; key++) {
        const RecipeKey given = key < RECIPE_KEYS ? (RecipeKey)key : RECIPE_SPEED;
        if (recipe->values[given]) {
            return refuse(recipe, given,
                          phrase("it needs a song; name one with %ssong", dashes).text, fault);
        }
    }
    for (int key = RECIPE_FREE; !recipe->values[RECIPE_PART] && key <= RECIPE_QUANTISE; key++) {
        const bool of_song = song && (key == RECIPE_SONG || key == RECIPE_LOOP ||
                                      (song->part && key >= RECIPE_GUIDE && key <= RECIPE_TRACK));
        if (recipe->values[key] && !of_song) {
            return refuse(recipe, (RecipeKey)key,
                          phrase("it needs a part; name one with %spart", dashes).text, fault);
        }
    }
    return true;
}

static bool read_loop(const Recipe *recipe, int32_t *first_bar, int32_t *bars, Fault *fault) {
    const char *loop = recipe->values[RECIPE_LOOP];
    double ends[2] = {1, *bars};
    if (loop && !value_range(loop, 1, *bars, ends, fault)) {
        return recipe_blame(recipe, RECIPE_LOOP, fault);
    }
    if (ends[0] != floor(ends[0]) || ends[1] != floor(ends[1]) || ends[1] < ends[0]) {
        return refuse(recipe, RECIPE_LOOP,
                      phrase("'%s' is no run of whole bars, such as 3-4", loop).text, fault);
    }
    *first_bar = (int32_t)ends[0] - 1;
    *bars = (int32_t)ends[1] - *first_bar;
    return true;
}

static bool read_help(const Recipe *recipe, PartPlan *plan, Fault *fault) {
    const char *limbs = recipe->values[RECIPE_WITHOUT];
    Phrase list = phrase("%s", limbs ? limbs : "");
    for (char *rest = limbs ? list.text : NULL; rest;) {
        const int limb = value_choice(text_trim(strsep(&rest, ",")), LIMB_NAMES, LIMB_COUNT, fault);
        if (limb < 0) {
            return recipe_blame(recipe, RECIPE_WITHOUT, fault);
        }
        plan->given[limb] = true;
    }
    int guide = GUIDE_NEVER;
    const bool ok = recipe_choice(recipe, RECIPE_GUIDE, GUIDE_NAMES, GUIDE_KINDS, &guide, fault);
    plan->guide = (Guide)guide;
    return ok;
}

// The band of a song has lost both hands, so the other one is played for the player.
static bool plan_songs_part(const Recipe *recipe, const SongPlan *song, PartPlan *plan,
                            Fault *fault) {
    int hand = HAND_BOTH - 1;
    if (!recipe_choice(recipe, RECIPE_HAND, HAND_NAMES + 1, HAND_COUNT - 1, &hand, fault)) {
        return false;
    }
    *plan = (PartPlan){song->song->part, song->first_bar, song->bars};
    plan->given[LIMB_LEFT_HAND] = hand + 1 == HAND_RIGHT;
    plan->given[LIMB_RIGHT_HAND] = hand + 1 == HAND_LEFT;
    if (plan_count(plan, plan->bars).notes == 0) {
        *plan = (PartPlan){0};
    }
    return !plan->part || read_help(recipe, plan, fault);
}

static bool choose_part(const Recipe *recipe, Library *library, PartAdvice *advice, Fault *fault) {
    if (strcmp(recipe->values[RECIPE_PART], COACH) != 0) {
        const Part *part = library_part(library, recipe, fault);
        *advice = (PartAdvice){part, part ? part->bpm : 0};
        return part;
    }
    if (!library_list_parts(library, fault)) {
        return false;
    }
    library_study_once(library);
    *advice = coach_choose_part(library->listed.items, library->listed.count, &library->records);
    listener_tell(&library->listener, phrase("%s at %.6g BPM: %s.", advice->part->title,
                                             advice->bpm, advice->why.text));
    return true;
}

static bool plan_part(const Recipe *recipe, const Part *part, const SongPlan *song, PartPlan *plan,
                      Fault *fault) {
    *plan = plan_of_whole(part);
    if (song->song) {
        song_fit_part(song, plan);
    }
    return (song->song || read_loop(recipe, &plan->first_bar, &plan->bars, fault)) &&
           read_help(recipe, plan, fault) &&
           (plan_count(plan, plan->bars).notes > 0 ||
            FAIL_USAGE(fault, "that leaves no note of the part to play"));
}

static bool plan_song(const Recipe *recipe, Library *library, SongPlan *plan, Fault *fault) {
    if (!recipe->values[RECIPE_SONG]) {
        return true;
    }
    const Song *song = library_song(library, recipe, fault);
    *plan = (SongPlan){song, 0, song ? song->bars : 0};
    return song &&
           (song->basis == BEAT_UNKNOWN || read_loop(recipe, &plan->first_bar, &plan->bars, fault));
}

static void put_in(const SongPlan *song, const PartPlan *plan, double part_bpm, MaterialUse use,
                   Exercise *exercise) {
    const double preset_bpm = exercise->bpm;
    const int32_t preset_bars = exercise->drill.blocks[0].bars;
    if (use == MATERIAL_OWN_ROUND) {
        *exercise = song->song ? song_round(song) : part_round(plan);
    }
    if (plan->part) {
        part_into_drill(exercise, plan);
        // A level draws its own tempo.
        exercise->bpm = exercise->high_bpm > exercise->bpm ? exercise->bpm : part_bpm;
    }
    if (song->song) {
        song_into_drill(exercise, song);
    }
    if (use == MATERIAL_OF_PRESET) {
        exercise->bpm = drill_nearest_bpm(exercise, preset_bpm);
        exercise->drill.blocks[0].bars = preset_bars;
    }
    exercise->altered = exercise->altered || use == MATERIAL_IN_DRILL;
}

bool material_add(const Recipe *recipe, Library *library, MaterialUse use, Exercise *exercise,
                  Fault *fault) {
    SongPlan song = {0};
    PartPlan plan = {0};
    PartAdvice advice = {0};
    if (!plan_song(recipe, library, &song, fault) || !check_keys(recipe, song.song, fault)) {
        return false;
    }
    if (recipe->values[RECIPE_PART]
            ? !choose_part(recipe, library, &advice, fault) ||
                  !plan_part(recipe, advice.part, &song, &plan, fault)
            : song.song && song.song->part && !plan_songs_part(recipe, &song, &plan, fault)) {
        return false;
    }
    if (song.song || plan.part) {
        put_in(&song, &plan, advice.bpm, use, exercise);
    }
    return true;
}

static bool settle_song(const Recipe *recipe, Exercise *exercise, Fault *fault) {
    const double own_bpm = song_pace(&exercise->song).bpm;
    double speed_pct = 100;
    if (recipe->values[RECIPE_FREE]) {
        return refuse(recipe, RECIPE_FREE, "a song sets the tempo, so it cannot be played freely",
                      fault);
    }
    if (recipe->values[RECIPE_SPEED] && recipe->values[RECIPE_BPM]) {
        return refuse(recipe, RECIPE_SPEED, "give a speed or a tempo, not both", fault);
    }
    if (!recipe_number(recipe, RECIPE_SPEED, MIN_SONG_PCT, MAX_SONG_PCT, &speed_pct, fault)) {
        return false;
    }
    if (recipe->values[RECIPE_SPEED]) {
        exercise->bpm = drill_nearest_bpm(exercise, own_bpm * speed_pct / 100);
    }
    return exercise->song.song->basis == BEAT_UNKNOWN ||
           drill_nearest_bpm(exercise, exercise->bpm) == exercise->bpm ||
           refuse(
               recipe, RECIPE_BPM,
               phrase(
                   "the song is at %.6g BPM, and can be played from %.6g to %.6g (%.0f to %.0f%%)",
                   own_bpm, drill_nearest_bpm(exercise, 0), drill_nearest_bpm(exercise, INFINITY),
                   MIN_SONG_PCT, MAX_SONG_PCT)
                   .text,
               fault);
}

bool material_settle(const Recipe *recipe, Exercise *exercise, Fault *fault) {
    static const RecipeKey OF_THE_CLICK[] = {RECIPE_LEVEL,  RECIPE_PRESET, RECIPE_AUDIBLE,
                                             RECIPE_SILENT, RECIPE_GUIDE,  RECIPE_WITHOUT,
                                             RECIPE_REPEAT};
    const char *dashes = recipe->from_flags ? "--" : "";
    const PartPlan *plan = &exercise->plan;
    if (exercise->song.song && !settle_song(recipe, exercise, fault)) {
        return false;
    }
    if (!plan->part) {
        return true;
    }
    if (exercise->metre.beats != plan->part->metre.beats) {
        return FAIL_USAGE(fault, "the part is in %d/%d, and its %s has to be too",
                          plan->part->metre.beats, plan->part->metre.unit,
                          exercise->song.song ? "song" : "round");
    }
    if (exercise->drill.scoring != SCORING_AUTO) {
        return FAIL_USAGE(
            fault, "a part has a score of its own, so %sscoring cannot be used with it", dashes);
    }
    for (size_t i = 0; recipe->values[RECIPE_FREE] && i < COUNT_OF(OF_THE_CLICK); i++) {
        if (recipe->values[OF_THE_CLICK[i]]) {
            return refuse(recipe, OF_THE_CLICK[i],
                          phrase("it needs the click, which %sfree takes away", dashes).text,
                          fault);
        }
    }
    if (recipe->values[RECIPE_FREE]) {
        part_set_free(exercise, part_usual_bars(plan));
    }
    return true;
}
