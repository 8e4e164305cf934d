#include "src/formats/catalogue.h"

#include "engine/parts/scales.h"
#include "src/formats/document.h"
#include "src/formats/games.h"
#include "src/formats/text.h"

#include <string.h>
#include <sys/stat.h>

#define FOLDERS_ROUTINE "routine.ini"

static const char *const INI[] = {".ini", NULL};
static const char *const PACKED[] = {".ini", "/" FOLDERS_ROUTINE, NULL};
static const char *const WRITTEN[] = {".tab", ".txt", ".mid", ".midi", NULL};

static const struct {
    const char *folder, *noun, *lister;
    const Document *built_in;
    const char *const *endings;
} CATALOGUES[] = {
    [CATALOGUE_PRESETS] = {"presets", "preset", "tempolock presets", BUILT_IN_PRESETS, INI},
    [CATALOGUE_KITS] = {"kits", "kit map", "tempolock kit list", BUILT_IN_KITS, INI},
    [CATALOGUE_GAMES] = {"games", "plan", NULL, BUILT_IN_GAMES, INI},
    [CATALOGUE_PARTS] = {"parts", "part", "tempolock part list", BUILT_IN_PARTS, WRITTEN},
    [CATALOGUE_ROUTINES] = {"routines", "routine", "tempolock routine list", BUILT_IN_ROUTINES,
                            PACKED},
};

// A part is told by its content, so its file may end in anything.
static bool has_ending(Catalogue catalogue, const char *name) {
    return catalogue == CATALOGUE_PARTS ? *name && strchr(name + 1, '.')
                                        : text_ends_with(name, ".ini");
}

static Name name_of_file(Catalogue catalogue, const char *path) {
    Name name = {""};
    g_autofree char *base = g_path_get_basename(path);
    if (catalogue == CATALOGUE_ROUTINES && strcmp(base, FOLDERS_ROUTINE) == 0) {
        g_autofree char *whole = g_canonicalize_filename(path, NULL);
        *strrchr(whole, '/') = '\0';
        g_free(base);
        base = g_path_get_basename(whole);
    }
    TEXT_CLEAN(name.text, base);
    char *dot = strrchr(name.text, '.');
    if (dot && has_ending(catalogue, name.text)) {
        *dot = '\0';
    }
    return name;
}

static bool user_path(Catalogue catalogue, const char *name, const char *ending, Path *path,
                      Fault *fault) {
    Path relative;
    return path_format(&relative, fault, "%s/%s%s", CATALOGUES[catalogue].folder, name, ending) &&
           path_in_config(path, relative.text, fault);
}

bool catalogue_user_path(Catalogue catalogue, const char *name, Path *path, Fault *fault) {
    return user_path(catalogue, name, CATALOGUES[catalogue].endings[0], path, fault);
}

static bool is_file(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && !S_ISDIR(facts.st_mode);
}

static bool find_own(Catalogue catalogue, const char *name, Path *path) {
    for (const char *const *ending = CATALOGUES[catalogue].endings; *ending && !strchr(name, '/');
         ending++) {
        if (user_path(catalogue, name, *ending, path, &(Fault){0}) && is_file(path->text)) {
            return true;
        }
    }
    return false;
}

static bool load_file(Catalogue catalogue, const char *path, DocumentReader reader, void *object,
                      Fault *fault) {
    Bytes bytes = {0};
    const Name name = name_of_file(catalogue, path);
    const bool ok = file_read(path, &bytes, fault) &&
                    reader((Document){path, bytes.items, bytes.count}, name.text, object, fault);
    ARRAY_CLEANUP(&bytes);
    return ok;
}

const Document *catalogue_built_in(Catalogue catalogue, const char *name) {
    const size_t length = strlen(name);
    for (const Document *document = CATALOGUES[catalogue].built_in; document->name; document++) {
        if (strncmp(document->name, name, length) == 0 &&
            document->name + length == strrchr(document->name, '.')) {
            return document;
        }
    }
    return NULL;
}

bool catalogue_has(Catalogue catalogue, const char *name) {
    return catalogue_built_in(catalogue, name) || find_own(catalogue, name, &(Path){""});
}

bool catalogue_load(Catalogue catalogue, const char *wanted, DocumentReader reader, void *object,
                    Fault *fault) {
    Path own;
    if (find_own(catalogue, wanted, &own)) {
        return load_file(catalogue, own.text, reader, object, fault);
    }
    const Document *built_in = catalogue_built_in(catalogue, wanted);
    if (built_in) {
        return reader(*built_in, wanted, object, fault);
    }
    if (catalogue == CATALOGUE_ROUTINES && g_file_test(wanted, G_FILE_TEST_IS_DIR)) {
        return path_format(&own, fault, "%s/" FOLDERS_ROUTINE, wanted) &&
               load_file(catalogue, own.text, reader, object, fault);
    }
    if (!CATALOGUES[catalogue].lister || strchr(wanted, '/') || has_ending(catalogue, wanted) ||
        is_file(wanted) || (catalogue == CATALOGUE_PARTS && strcmp(wanted, "-") == 0)) {
        return load_file(catalogue, wanted, reader, object, fault);
    }
    return FAIL_USAGE(fault, "there is no %s called '%s'; `%s` lists them",
                      CATALOGUES[catalogue].noun, wanted, CATALOGUES[catalogue].lister);
}

static bool add_once(Names *names, Name name) {
    for (size_t i = 0; i < names->count; i++) {
        if (strcmp(names->items[i].text, name.text) == 0) {
            return true;
        }
    }
    return ARRAY_PUSH(names, name);
}

bool catalogue_list(Catalogue catalogue, Names *names, Fault *fault) {
    bool ok = true;
    for (const Document *document = CATALOGUES[catalogue].built_in; ok && document->name;
         document++) {
        ok = add_once(names, name_of_file(catalogue, document->name));
    }
    Path folder;
    for (const char *const *ending = CATALOGUES[catalogue].endings;
         *ending && path_in_config(&folder, CATALOGUES[catalogue].folder, fault); ending++) {
        g_auto(GStrv) paths = path_list(folder.text, **ending == '/' ? "" : *ending);
        for (GStrv path = paths; ok && path && *path; path++) {
            g_autofree char *file = g_strconcat(*path, **ending == '/' ? *ending : "", NULL);
            ok = (**ending == '/' && !is_file(file)) ||
                 add_once(names, name_of_file(catalogue, file));
        }
    }
    return ok || FAIL_MEMORY(fault);
}

bool catalogue_name_for(Catalogue catalogue, const char *title, const char *replaced,
                        char name[NAME_SIZE], Fault *fault) {
    g_autofree char *lower = g_utf8_strdown(title, -1);
    g_autoptr(GRegex) breaks = g_regex_new("[^\\p{L}\\p{M}\\p{N}]+", 0, 0, NULL);
    g_autofree char *words = g_regex_replace_literal(breaks, lower, -1, 0, " ", 0, NULL);
    text_copy(name, NAME_SIZE, g_strdelimit(g_strstrip(words), " ", '-'));
    const bool taken =
        catalogue_built_in(catalogue, name) || game_named(name) || scale_is_named(name) ||
        catalogue_has(catalogue == CATALOGUE_PARTS ? CATALOGUE_PRESETS : CATALOGUE_PARTS, name) ||
        (catalogue_has(catalogue, name) && strcmp(name, replaced) != 0);
    return (*name || FAIL(fault, "a name needs a letter or a digit")) &&
           (!taken ||
            FAIL(fault, "there is already something called %s; give it another name", name));
}
