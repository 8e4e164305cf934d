#include "src/app/shelves.h"

#include "engine/base/maths.h"
#include "src/formats/catalogue.h"
#include "src/formats/drill_file.h"
#include "src/formats/games.h"
#include "src/formats/song_memory.h"
#include "src/formats/text.h"
#include "src/library/workout.h"

const char *const SHELF_NAMES[SHELF_COUNT] = {
    "Found", "Recent", "Routines", "Levels", "Drills",   "Rudiments", "Grooves",
    "Fills", "Scales", "Songs",    "Games",  "Your own", "History"};

static Entry entry_of(Shelf shelf, const char *name, const char *title, const char *about) {
    Entry entry = {shelf, .about = g_intern_string(about)};
    TEXT_COPY(entry.name, name);
    TEXT_COPY(entry.title, title);
    return entry;
}

Entry entry_of_song(const Song *song) {
    Entry entry =
        entry_of(SHELF_SONGS, phrase("song-%016llx", (unsigned long long)song->identity).text,
                 song->title, "");
    entry.recipe = recipe_of(RECIPE_SONG, song->path);
    recipe_set(&entry.recipe, RECIPE_SOUNDFONT, *song->soundfont ? song->soundfont : NULL);
    recipe_set(&entry.recipe, RECIPE_TRACK, song->track ? phrase("%d", song->track).text : NULL);
    return entry;
}

Entry entry_of_part(const Part *part) {
    const Shelf shelf = part->level                                        ? SHELF_KEYS
                        : !catalogue_built_in(CATALOGUE_PARTS, part->name) ? SHELF_OWN
                        : strcmp(part->style, "rudiment") == 0             ? SHELF_RUDIMENTS
                        : strcmp(part->style, "fill") == 0                 ? SHELF_FILLS
                                                                           : SHELF_GROOVES;
    Entry entry =
        entry_of(shelf, part->name, strlen(part->title) < NAME_SIZE ? part->title : part->name,
                 phrase("%s %s", part->style, part->about).text);
    entry.recipe = recipe_of(RECIPE_PART, part->name);
    entry.part = part;
    return entry;
}

Entry entry_of_routine(const char *wanted, const char *name, const char *title) {
    Entry entry = entry_of(SHELF_ROUTINES, phrase("routine-%s", name).text, title, "");
    entry.routine = g_intern_string(wanted);
    return entry;
}

static size_t index_of(const Shelves *shelves, const char *name) {
    size_t i = 0;
    while (i < shelves->entries.count && strcmp(shelves->entries.items[i].name, name) != 0) {
        i++;
    }
    return i;
}

// There is always room to list all of them.
static bool push(Shelves *shelves, Entry entry) {
    return ARRAY_RESERVE(&shelves->listed, shelves->entries.count + 1) &&
           ARRAY_PUSH(&shelves->entries, entry);
}

static bool push_exercise(Shelves *shelves, Shelf shelf, RecipeKey key, const Exercise *exercise) {
    Entry entry = entry_of(shelf, exercise->name, exercise->title, exercise->about);
    entry.recipe = recipe_of(key, exercise->name);
    return push(shelves, entry);
}

static bool add_presets(Shelves *shelves, const Listener *listener, Fault *fault) {
    Names names = {0};
    Exercise exercise;
    Fault broken;
    bool ok = catalogue_list(CATALOGUE_PRESETS, &names, fault);
    for (size_t i = 0; ok && i < names.count; i++) {
        if (drill_load(names.items[i].text, &exercise, &broken)) {
            const Shelf shelf = !catalogue_built_in(CATALOGUE_PRESETS, exercise.name) ? SHELF_OWN
                                : exercise.high_bpm > exercise.bpm || exercise.coached
                                    ? SHELF_LEVELS
                                    : SHELF_DRILLS;
            ok = push_exercise(shelves, shelf, RECIPE_PRESET, &exercise);
        } else {
            listener_tell(listener, phrase("%s", broken.message));
        }
    }
    for (size_t i = 0; ok && i < GAME_COUNT; i++) {
        if (GAMES[i]->load(NULL, &exercise, &broken)) {
            ok = push_exercise(shelves, SHELF_GAMES, RECIPE_GAME, &exercise);
        } else {
            listener_tell(listener, phrase("%s", broken.message));
        }
    }
    ARRAY_CLEANUP(&names);
    return ok;
}

static bool add_parts(Shelves *shelves, const Parts *parts) {
    bool ok = true;
    for (size_t i = 0; ok && i < parts->count; i++) {
        ok = push(shelves, entry_of_part(parts->items[i]));
    }
    return ok;
}

static bool add_routines(Shelves *shelves, const Listener *listener, Fault *fault) {
    Names names = {0};
    bool ok = catalogue_list(CATALOGUE_ROUTINES, &names, fault) &&
              (catalogue_has(CATALOGUE_ROUTINES, TODAY) ||
               push(shelves, entry_of_routine(TODAY, TODAY, "Today")));
    for (size_t i = 0; ok && i < names.count; i++) {
        Routine routine;
        Fault broken;
        if (routine_load(names.items[i].text, &routine, &broken)) {
            Entry entry = entry_of_routine(routine.name, routine.name, routine.title);
            entry.about = g_intern_string(routine.about);
            ok = push(shelves, entry);
        } else {
            listener_tell(listener, phrase("%s", broken.message));
        }
        routine_cleanup(&routine);
    }
    ARRAY_CLEANUP(&names);
    return ok;
}

static void add_song(void *shelves, const Song *song) {
    push(shelves, entry_of_song(song));
}

static int by_title(const void *one, const void *other) {
    return g_utf8_collate(((const Entry *)one)->title, ((const Entry *)other)->title);
}

bool shelves_fill(Shelves *shelves, Library *library, Fault *fault) {
    if (!library_list_parts(library, fault)) {
        return false;
    }
    if (!add_presets(shelves, &library->listener, fault) || !add_parts(shelves, &library->listed) ||
        !add_routines(shelves, &library->listener, fault)) {
        return FAIL_MEMORY(fault);
    }
    const size_t first_song = shelves->entries.count;
    songs_visit(add_song, shelves);
    qsort(shelves->entries.items + first_song, shelves->entries.count - first_song, sizeof(Entry),
          by_title);
    return true;
}

void shelves_cleanup(Shelves *shelves) {
    ARRAY_CLEANUP(&shelves->entries);
    ARRAY_CLEANUP(&shelves->listed);
}

static bool is_on(const Shelves *shelves, const Entry *entry, Shelf shelf) {
    if (shelf != SHELF_FOUND) {
        return entry->shelf == shelf;
    }
    return *shelves->search &&
           g_str_match_string(
               shelves->search,
               phrase("%s %s %s", entry->title, SHELF_NAMES[entry->shelf], entry->about).text,
               TRUE);
}

bool shelves_shows(const Shelves *shelves, Shelf shelf) {
    bool shows = shelf == SHELF_HISTORY || (shelf == SHELF_FOUND && *shelves->search);
    for (size_t i = 0; !shows && shelf == SHELF_RECENT && i < MOST_RECENTS; i++) {
        shows = *shelves->settings->recents[i] &&
                index_of(shelves, shelves->settings->recents[i]) < shelves->entries.count;
    }
    for (size_t i = 0; !shows && i < shelves->entries.count; i++) {
        shows = shelves->entries.items[i].shelf == shelf;
    }
    return shows;
}

void shelves_open(Shelves *shelves, Shelf shelf) {
    shelves->shelf = shelf;
    shelves->place = shelves->listed.count = 0;
    for (size_t i = 0; shelf == SHELF_RECENT && i < MOST_RECENTS; i++) {
        const size_t index = index_of(shelves, shelves->settings->recents[i]);
        if (*shelves->settings->recents[i] && index < shelves->entries.count) {
            shelves->listed.items[shelves->listed.count++] = index;
        }
    }
    // What has the words in its title comes first.
    for (int by_about = 0; by_about < (shelf == SHELF_FOUND ? 2 : 1); by_about++) {
        for (size_t i = 0; i < shelves->entries.count; i++) {
            const Entry *entry = &shelves->entries.items[i];
            if (is_on(shelves, entry, shelf) &&
                (shelf != SHELF_FOUND ||
                 g_str_match_string(shelves->search, entry->title, TRUE) != by_about)) {
                shelves->listed.items[shelves->listed.count++] = i;
            }
        }
    }
}

const Entry *shelves_entry(const Shelves *shelves, size_t place) {
    return place < shelves->listed.count ? &shelves->entries.items[shelves->listed.items[place]]
                                         : NULL;
}

bool shelves_go_to(Shelves *shelves, const char *name) {
    const size_t index = index_of(shelves, name);
    if (index == shelves->entries.count) {
        return false;
    }
    shelves_open(shelves, shelves->entries.items[index].shelf);
    while (shelves->listed.items[shelves->place] != index) {
        shelves->place++;
    }
    return true;
}

bool shelves_add(Shelves *shelves, const Entry *entry) {
    const size_t index = index_of(shelves, entry->name);
    if (index < shelves->entries.count) {
        shelves->entries.items[index] = *entry;
    } else if (!push(shelves, *entry)) {
        return false;
    }
    return shelves_go_to(shelves, entry->name);
}

void shelves_turn(Shelves *shelves, int by) {
    Shelf shelf = shelves->shelf;
    do {
        shelf = (Shelf)wrap((int64_t)shelf + by, SHELF_COUNT);
    } while (!shelves_shows(shelves, shelf));
    shelves_open(shelves, shelf);
}

void shelves_step(Shelves *shelves, int by) {
    const int64_t place = (int64_t)shelves->place + by;
    if (shelves->shelf == SHELF_FOUND || (place >= 0 && place < (int64_t)shelves->listed.count)) {
        shelves->place = (size_t)wrap(place, (int32_t)fmax(1, (double)shelves->listed.count));
        return;
    }
    do {
        shelves_turn(shelves, by);
    } while (shelves->listed.count == 0 || shelves->shelf == SHELF_FOUND);
    shelves->place = by < 0 ? shelves->listed.count - 1 : 0;
}

void shelves_search(Shelves *shelves, const char *words) {
    TEXT_CLEAN(shelves->search, words);
    shelves_open(shelves, SHELF_FOUND);
}
