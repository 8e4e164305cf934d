// What comes into the menu from a file, and goes out of it to one.
#include "src/app/menu.h"
#include "src/formats/catalogue.h"
#include "src/formats/drill_writer.h"
#include "src/formats/recording.h"
#include "src/formats/text.h"

bool menu_open_routine(Menu *menu, const char *wanted, Fault *fault) {
    Workout *tried = calloc(1, sizeof *tried);
    if (!tried) {
        return FAIL_MEMORY(fault);
    }
    bool ok = workout_open(tried, wanted, menu->library, time(NULL), fault);
    const Entry entry = entry_of_routine(wanted, tried->routine.name, tried->routine.title);
    workout_cleanup(tried);
    free(tried);
    ok = ok && (shelves_add(&menu->shelves, &entry) || FAIL_MEMORY(fault));
    if (ok) {
        menu->on_shelves = false;
        menu_choose(menu);
    }
    return ok;
}

static bool note_heading(void *is_routine, const IniEntry *entry, Fault *fault) {
    (void)fault;
    *(bool *)is_routine |=
        strcmp(entry->section, "routine") == 0 || strcmp(entry->section, "step") == 0;
    return true;
}

static bool read_headings(Document document, const char *name, void *is_routine, Fault *fault) {
    (void)name;
    return ini_read(document, note_heading, is_routine, fault);
}

// A MIDI file is a song if it has a band beside its drums.
static bool is_song(const char *path) {
    static const char *const ENDINGS[] = {".wav", ".flac", ".ogg", ".oga", ".opus", ".mp3",
                                          ".aif", ".aiff", ".m4a", ".aac", ".wma"};
    bool song = false;
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        song = song || text_ends_with(path, ENDINGS[i]);
    }
    if (text_ends_with(path, ".mid") || text_ends_with(path, ".midi")) {
        Recording recording = {0};
        song = recording_read(&recording, path, 0, &(Fault){0}) && recording.drum_channel;
        recording_cleanup(&recording);
    }
    return song;
}

bool menu_open_file(Menu *menu, const char *wanted, Fault *fault) {
    const bool is_ini = text_ends_with(wanted, ".ini");
    bool is_routine = g_file_test(wanted, G_FILE_TEST_IS_DIR);
    if (is_ini && !catalogue_load(CATALOGUE_ROUTINES, wanted, read_headings, &is_routine, fault)) {
        return false;
    }
    if (is_routine) {
        return menu_open_routine(menu, wanted, fault);
    }
    // The standard input is the player's keyboard here.
    const Recipe recipe = recipe_of(is_ini            ? RECIPE_PRESET
                                    : is_song(wanted) ? RECIPE_SONG
                                                      : RECIPE_PART,
                                    strcmp(wanted, "-") == 0 ? "./-" : wanted);
    Exercise exercise;
    if (!round_make(&recipe, menu->library, SCREEN_RETURN_BARS, &exercise, fault)) {
        return false;
    }
    menu_put(menu, &exercise, &recipe);
    return true;
}

bool menu_save(Menu *menu, const char *title, Fault *fault) {
    Exercise exercise = menu->custom_bpm > 0 || menu->base.high_bpm <= menu->base.bpm
                            ? menu_exercise(menu)
                            : menu->base;
    const Recipe material = library_material(menu->library, &exercise);
    Entry entry = {SHELF_OWN, .about = g_intern_string(exercise.about)};
    if (!drill_save(&exercise, &material, title, entry.name, fault)) {
        return false;
    }
    TEXT_CLEAN(entry.title, title);
    entry.recipe = recipe_of(RECIPE_PRESET, entry.name);
    settings_set_tempo(menu->settings, entry.name, 0);
    const bool ok = shelves_add(&menu->shelves, &entry) || FAIL_MEMORY(fault);
    menu_choose(menu);
    return ok;
}
