#include "src/formats/catalogue.h"

#include "src/formats/document.h"
#include "src/formats/text.h"

#include <string.h>
#include <sys/stat.h>

static const struct {
    const char *folder, *noun, *lister;
    const Document *built_in;
} CATALOGUES[] = {
    [CATALOGUE_PRESETS] = {"presets", "preset", "tempolock presets", BUILT_IN_PRESETS},
    [CATALOGUE_KITS] = {"kits", "kit map", "tempolock kit list", BUILT_IN_KITS},
    [CATALOGUE_GAMES] = {"games", "plan", NULL, BUILT_IN_GAMES},
};

static Name name_of_file(const char *path) {
    Name name = {""};
    TEXT_CLEAN(name.text, strrchr(path, '/') ? strrchr(path, '/') + 1 : path);
    if (text_ends_with(name.text, ".ini")) {
        *strrchr(name.text, '.') = '\0';
    }
    return name;
}

bool catalogue_user_path(Catalogue catalogue, const char *name, Path *path, Fault *fault) {
    Path relative;
    return path_format(&relative, fault, "%s/%s.ini", CATALOGUES[catalogue].folder, name) &&
           path_in_config(path, relative.text, fault);
}

static bool is_file(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && !S_ISDIR(facts.st_mode);
}

static bool load_file(const char *path, DocumentReader reader, void *object, Fault *fault) {
    Bytes bytes = {0};
    const Name name = name_of_file(path);
    const bool ok = file_read(path, &bytes, fault) &&
                    reader((Document){path, bytes.items, bytes.count}, name.text, object, fault);
    ARRAY_CLEANUP(&bytes);
    return ok;
}

const Document *catalogue_built_in(Catalogue catalogue, const char *name) {
    for (const Document *document = CATALOGUES[catalogue].built_in; document->name; document++) {
        if (strcmp(name_of_file(document->name).text, name) == 0) {
            return document;
        }
    }
    return NULL;
}

bool catalogue_load(Catalogue catalogue, const char *wanted, DocumentReader reader, void *object,
                    Fault *fault) {
    if (strchr(wanted, '/') || text_ends_with(wanted, ".ini")) {
        return load_file(wanted, reader, object, fault);
    }
    Path own;
    if (catalogue_user_path(catalogue, wanted, &own, fault) && is_file(own.text)) {
        return load_file(own.text, reader, object, fault);
    }
    const Document *built_in = catalogue_built_in(catalogue, wanted);
    if (built_in) {
        return reader(*built_in, wanted, object, fault);
    }
    if (!CATALOGUES[catalogue].lister || is_file(wanted)) {
        return load_file(wanted, reader, object, fault);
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
        ok = add_once(names, name_of_file(document->name));
    }
    Path folder;
    g_auto(GStrv) paths = path_in_config(&folder, CATALOGUES[catalogue].folder, fault)
                              ? path_list(folder.text, ".ini")
                              : NULL;
    for (GStrv path = paths; ok && path && *path; path++) {
        ok = add_once(names, name_of_file(*path));
    }
    return ok || FAIL_MEMORY(fault);
}
