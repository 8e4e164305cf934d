#include "src/library/library.h"

#include "engine/base/maths.h"
#include "engine/songs/beat_finder.h"
#include "src/formats/catalogue.h"
#include "src/formats/groove_link.h"
#include "src/formats/song_file.h"
#include "src/formats/song_memory.h"
#include "src/formats/text.h"
#include "src/formats/value.h"
#include "src/history/figures.h"

#include <string.h>

enum { MOST_TRACKS = 256, MOST_STEPS = 12 };

void library_cleanup(Library *library) {
    for (size_t i = 0; i < library->holdings.count; i++) {
        part_free(library->holdings.items[i].part);
        song_free(library->holdings.items[i].song);
        ARRAY_CLEANUP(&library->holdings.items[i].attacks);
    }
    ARRAY_CLEANUP(&library->holdings);
    ARRAY_CLEANUP(&library->records);
    parts_cleanup(&library->listed);
    *library = (Library){library->listener};
}

static void warn(const Library *library, const Fault *fault) {
    listener_tell(&library->listener, phrase("Warning: %s.", fault->message));
}

bool library_list_parts(Library *library, Fault *fault) {
    Fault skipped = {0};
    const bool ok = library->listed.count > 0 || parts_load_all(&library->listed, &skipped, fault);
    if (*skipped.message) {
        listener_tell(&library->listener,
                      phrase("%s", skipped.message)); // one broken file should not hide the rest
    }
    return ok;
}

void library_study(Library *library, History *history) {
    Fault fault;
    library->studied = true;
    if (history && !(history_skill_map(history, &library->map, &fault) &&
                     history_part_records(history, &library->records, &fault))) {
        warn(library, &fault);
    }
}

void library_study_once(Library *library) {
    if (library->studied) {
        return;
    }
    Fault fault;
    History *history = history_open(HISTORY_EXISTING, &fault);
    if (!history) {
        warn(library, &fault);
    }
    library_study(library, history);
    history_close(history);
}

static const char *whole_path(const char *path) {
    g_autofree char *whole = path ? g_canonicalize_filename(path, NULL) : NULL;
    return g_intern_string(whole);
}

// Values are interned, so equal ones are one pointer.
static Holding *find(const Library *library, const Recipe *source) {
    for (size_t i = 0; i < library->holdings.count; i++) {
        if (!library->holdings.items[i].outdated &&
            memcmp(library->holdings.items[i].source.values, source->values,
                   sizeof source->values) == 0) {
            return &library->holdings.items[i];
        }
    }
    return NULL;
}

static bool hold(Library *library, Holding holding, Fault *fault) {
    if (ARRAY_PUSH(&library->holdings, holding)) {
        return true;
    }
    part_free(holding.part);
    song_free(holding.song);
    return FAIL_MEMORY(fault);
}

static Part *read_part(const Recipe *recipe, Fault *fault) {
    MidiChoice choice = {0};
    int hand = HAND_BOTH - 1;
    Part *part =
        recipe_whole(recipe, RECIPE_TRACK, 1, MOST_TRACKS, &choice.track, fault) &&
                recipe_whole(recipe, RECIPE_QUANTISE, 1, MOST_STEPS, &choice.steps_per_beat,
                             fault) &&
                recipe_choice(recipe, RECIPE_HAND, HAND_NAMES + 1, HAND_COUNT - 1, &hand, fault)
            ? part_load(recipe_locate(recipe, RECIPE_PART), choice, fault)
            : NULL;
    if (part && hand + 1 != HAND_BOTH) {
        part_keep_hand(part, (Hand)(hand + 1));
        const Phrase title = phrase("%s, %s hand", part->title, HAND_NAMES[hand + 1]);
        TEXT_COPY(part->title, title.text);
    }
    if (part && part->notes.count == 0) {
        part_free(part);
        return FAIL_NULL(fault, "the part has no notes for that hand");
    }
    return part;
}

const Part *library_part(Library *library, const Recipe *recipe, Fault *fault) {
    const char *wanted = recipe_locate(recipe, RECIPE_PART);
    const bool is_file =
        !catalogue_has(CATALOGUE_PARTS, wanted) && g_file_test(wanted, G_FILE_TEST_EXISTS);
    Recipe source = recipe_of(RECIPE_PART, is_file ? whole_path(wanted) : wanted);
    for (int key = RECIPE_HAND; key <= RECIPE_QUANTISE; key++) {
        source.values[key] = recipe->values[key];
    }
    const Holding *held = find(library, &source);
    if (held) {
        return held->part;
    }
    Part *part = read_part(recipe, fault);
    return part && hold(library, (Holding){source, part}, fault) ? part : NULL;
}

static bool read_choice(const Recipe *recipe, SongChoice *choice, Fault *fault) {
    const char *metre = recipe->values[RECIPE_METRE];
    choice->soundfont = recipe_locate(recipe, RECIPE_SOUNDFONT);
    choice->has_first_beat = recipe->values[RECIPE_FIRST_BEAT_MS];
    choice->metre.unit = 4;
    return recipe_number(recipe, RECIPE_SONG_BPM, MIN_BPM, MAX_BPM, &choice->bpm, fault) &&
           recipe_number(recipe, RECIPE_FIRST_BEAT_MS, -MS_PER_MINUTE,
                         MAX_SONG_HOURS * 60 * MS_PER_MINUTE, &choice->first_beat_ms, fault) &&
           (!metre || value_metre(metre, &choice->metre, fault) ||
            recipe_blame(recipe, RECIPE_METRE, fault)) &&
           recipe_whole(recipe, RECIPE_BEATS, 1, MAX_BEATS_PER_BAR, &choice->metre.beats, fault) &&
           (recipe->values[RECIPE_PART] ||
            recipe_whole(recipe, RECIPE_TRACK, 1, MOST_TRACKS, &choice->track, fault));
}

const Song *library_song(Library *library, const Recipe *recipe, Fault *fault) {
    static const RecipeKey CHOICES[] = {RECIPE_SONG_BPM, RECIPE_FIRST_BEAT_MS, RECIPE_METRE,
                                        RECIPE_BEATS};
    const char *path = recipe_locate(recipe, RECIPE_SONG);
    Recipe source = recipe_of(RECIPE_SONG, whole_path(path));
    source.values[RECIPE_SOUNDFONT] = whole_path(recipe_locate(recipe, RECIPE_SOUNDFONT));
    source.values[RECIPE_TRACK] = recipe->values[RECIPE_PART] ? NULL : recipe->values[RECIPE_TRACK];
    for (size_t i = 0; i < COUNT_OF(CHOICES); i++) {
        source.values[CHOICES[i]] = recipe->values[CHOICES[i]];
    }
    const Holding *held = find(library, &source);
    if (held) {
        return held->song;
    }
    SongChoice choice = {0};
    Song *song = read_choice(recipe, &choice, fault) ? song_load(path, &choice, fault) : NULL;
    return song && hold(library, (Holding){source, NULL, song}, fault) ? song : NULL;
}

static const char *limbs_of(const PartPlan *plan) {
    Phrase limbs = {""};
    for (int limb = 0; limb < LIMB_COUNT; limb++) {
        limbs = plan->given[limb]
                    ? phrase("%s%s%s", limbs.text, *limbs.text ? "," : "", LIMB_NAMES[limb])
                    : limbs;
    }
    return *limbs.text ? g_intern_string(limbs.text) : NULL;
}

Recipe library_material(const Library *library, const Exercise *exercise) {
    const PartPlan *plan = &exercise->plan;
    const SongPlan *song = &exercise->song;
    const bool own_part = plan->part && !(song->song && song->song->part == plan->part);
    Recipe material = recipe_of(RECIPE_PART, own_part ? plan->part->name : NULL);
    for (size_t i = 0; i < library->holdings.count; i++) {
        const Holding *held = &library->holdings.items[i];
        const bool used = held->part ? held->part == plan->part : held->song == song->song;
        for (int key = RECIPE_PART; used && key < RECIPE_KEYS; key++) {
            material.values[key] =
                held->source.values[key] ? held->source.values[key] : material.values[key];
        }
    }
    const int32_t first_bar = song->song ? song->first_bar : plan->first_bar;
    const int32_t bars = song->song ? song->bars : plan->bars;
    if (song->song ? bars < song->song->bars : plan->part && bars < plan->part->bars) {
        recipe_set(&material, RECIPE_LOOP, phrase("%d-%d", first_bar + 1, first_bar + bars).text);
    }
    material.values[RECIPE_WITHOUT] = limbs_of(plan);
    return material;
}

static Holding *holding_of(const Library *library, const Song *song) {
    Holding *held = library->holdings.items;
    while (held->song != song) {
        held++;
    }
    return held;
}

bool library_has_heard(const Library *library, const Song *song) {
    return holding_of(library, song)->heard;
}

static void remember(const Library *library, const Song *song) {
    Fault fault;
    if (song->basis != BEAT_UNKNOWN && !song_remember(song, &fault)) {
        warn(library, &fault);
    }
}

void library_take_scan(Library *library, const Song *song, SongScan scan) {
    Holding *held = holding_of(library, song);
    held->heard = true;
    held->attacks = scan.attacks;
    held->song->peaks = scan.peaks;
    if (!song->is_midi && (song->basis == BEAT_GIVEN || song->basis == BEAT_FROM_MIDI)) {
        held->song->unsure_bar = song_find_unsure_bar(song, &scan.attacks);
    }
    remember(library, song);
}

bool library_hear(Library *library, const Song *song, ScanProgress progress, Fault *fault) {
    if (library_has_heard(library, song)) {
        return true;
    }
    SongScan scan = {0};
    if (!song->is_midi && !song_scan(song->path, progress, &scan, fault)) {
        song_scan_cleanup(&scan);
        return false;
    }
    library_take_scan(library, song, scan);
    return true;
}

bool library_follow_taps(Library *library, const Song *song, const Numbers *taps_ms, Fault *fault) {
    Holding *held = holding_of(library, song);
    if (!song_follow_taps(held->song, taps_ms, &held->attacks, fault)) {
        return false;
    }
    remember(library, song);
    return true;
}

const Part *library_relist(Library *library, const char *name, Fault *fault) {
    Part *part = part_load(name, (MidiChoice){0}, fault);
    Parts *listed = &library->listed;
    size_t place = 0;
    while (place < listed->count && strcmp(listed->items[place]->name, name) != 0) {
        place++;
    }
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
    if (!part || !ARRAY_RESERVE(listed, listed->count + 1) ||
        !ARRAY_RESERVE(&library->holdings, library->holdings.count + 1)) {
        part_free(part);
        return part ? FAIL_MEMORY_NULL(fault) : NULL;
    }
    // The old ones may still be borrowed, so they are kept.
    for (size_t i = 0; i < library->holdings.count; i++) {
        Holding *held = &library->holdings.items[i];
        held->outdated =
            held->outdated || held->source.values[RECIPE_PART] == g_intern_string(name);
    }
    if (place < listed->count) {
        library->holdings.items[library->holdings.count++] =
            (Holding){.part = listed->items[place]};
    }
    listed->count += place == listed->count;
    listed->items[place] = part;
    return part;
}
