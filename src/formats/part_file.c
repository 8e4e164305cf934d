#include "src/formats/part_file.h"

#include "engine/parts/scales.h"
#include "midi/smf.h"
#include "src/formats/document.h"
#include "src/formats/drum_tab.h"
#include "src/formats/groove_link.h"
#include "src/formats/text.h"

#include <unistd.h>

#define FOLDER "parts"

static const char *const ENDINGS[] = {".tab", ".txt", ".mid", ".midi"};

static Name name_of_file(const char *path) {
    Name name = {""};
    TEXT_CLEAN(name.text, strrchr(path, '/') ? strrchr(path, '/') + 1 : path);
    char *dot = strrchr(name.text, '.');
    if (dot && dot > name.text) {
        *dot = '\0';
    }
    return name;
}

static Part *unless_failed(Part *part, bool ok) {
    if (!ok) {
        part_free(part);
    }
    return ok ? part : NULL;
}

// A text file may hold a link in place of a tab.
static bool read_text(Document document, Part *part, Fault *fault) {
    char *text = text_decode(document.bytes, document.size, fault);
    const bool is_link = text && groove_link_recognise(text) && !strchr(g_strstrip(text), '\n');
    const bool ok =
        text && (is_link ? groove_link_read(text, part, fault) : drum_tab_read(text, part, fault));
    free(text);
    return ok;
}

Part *part_read(Document document, const char *name, MidiChoice choice, Fault *fault) {
    Part *part = part_new(name);
    const bool is_midi =
        smf_recognise(document.bytes, document.size) || text_ends_with(document.name, ".mid");
    const bool ok = !part     ? FAIL_MEMORY(fault)
                    : is_midi ? midi_part_read(document.bytes, document.size, choice, part, fault)
                              : read_text(document, part, fault);
    if (!ok) {
        fault_prefix(fault, "%s: ", document.name);
    }
    return unless_failed(part, ok);
}

static Part *load_file(const char *path, MidiChoice choice, Fault *fault) {
    Bytes bytes = {0};
    Part *part = file_read(path, &bytes, fault)
                     ? part_read((Document){path, bytes.items, bytes.count},
                                 name_of_file(path).text, choice, fault)
                     : NULL;
    ARRAY_CLEANUP(&bytes);
    return part;
}

static Part *make(const char *name, const char *from, bool (*write)(const char *, Part *, Fault *),
                  Fault *fault) {
    Part *part = part_new(name);
    return unless_failed(part, part ? write(from, part, fault) : FAIL_MEMORY(fault));
}

static bool find_own(const char *name, Path *path) {
    for (size_t i = 0; i < COUNT_OF(ENDINGS) && strlen(name) < NAME_SIZE && !strchr(name, '/');
         i++) {
        if (path_in_config(path, phrase(FOLDER "/%s%s", name, ENDINGS[i]).text, &(Fault){0}) &&
            access(path->text, F_OK) == 0) {
            return true;
        }
    }
    return false;
}

Part *part_load(const char *wanted, MidiChoice choice, Fault *fault) {
    Path own;
    if (find_own(wanted, &own)) {
        return load_file(own.text, choice, fault);
    }
    for (const Document *document = BUILT_IN_PARTS; document->name; document++) {
        if (strcmp(name_of_file(document->name).text, wanted) == 0) {
            return part_read(*document, wanted, choice, fault);
        }
    }
    if (scale_is_named(wanted)) {
        return make(wanted, wanted, scale_write, fault);
    }
    if (access(wanted, F_OK) != 0 && groove_link_recognise(wanted)) {
        return make("link", wanted, groove_link_read, fault);
    }
    if (access(wanted, F_OK) == 0 || strpbrk(wanted, "/.") || strcmp(wanted, "-") == 0) {
        return load_file(wanted, choice, fault);
    }
    fault_set(fault, STATUS_USAGE, "there is no part called '%s'; `tempolock part list` lists them",
              wanted);
    return NULL;
}

static bool add_once(Parts *parts, const char *name, Fault *skipped) {
    for (size_t i = 0; i < parts->count; i++) {
        if (strcmp(parts->items[i]->name, name) == 0) {
            return true;
        }
    }
    Part *part = part_load(name, (MidiChoice){0}, skipped);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
    const bool ok = !part || ARRAY_PUSH(parts, part);
    unless_failed(part, ok);
    return ok;
}

bool parts_load_all(Parts *parts, Fault *skipped, Fault *fault) {
    bool ok = true;
    for (const Document *document = BUILT_IN_PARTS; ok && document->name; document++) {
        ok = add_once(parts, name_of_file(document->name).text, skipped);
    }
    for (const char *const *name = LISTED_SCALES; ok && *name; name++) {
        ok = add_once(parts, *name, skipped);
    }
    Path folder;
    for (size_t i = 0; ok && i < COUNT_OF(ENDINGS) && path_in_config(&folder, FOLDER, skipped);
         i++) {
        g_auto(GStrv) paths = path_list(folder.text, ENDINGS[i]);
        for (GStrv path = paths; ok && path && *path; path++) {
            ok = add_once(parts, name_of_file(*path).text, skipped);
        }
    }
    return ok || FAIL_MEMORY(fault);
}

void parts_cleanup(Parts *parts) {
    for (size_t i = 0; i < parts->count; i++) {
        part_free(parts->items[i]);
    }
    ARRAY_CLEANUP(parts);
}
