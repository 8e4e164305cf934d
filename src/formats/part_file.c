#include "src/formats/part_file.h"

#include "engine/parts/scales.h"
#include "midi/smf.h"
#include "src/formats/document.h"
#include "src/formats/drum_tab.h"
#include "src/formats/groove_link.h"
#include "src/formats/text.h"

#include <unistd.h>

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

typedef struct {
    MidiChoice choice;
    Part *part;
} Loading;

static bool load_document(Document document, const char *name, void *object, Fault *fault) {
    Loading *loading = object;
    loading->part = part_read(document, name, loading->choice, fault);
    return loading->part;
}

static Part *make(const char *name, const char *from, bool (*write)(const char *, Part *, Fault *),
                  Fault *fault) {
    Part *part = part_new(name);
    return unless_failed(part, part ? write(from, part, fault) : FAIL_MEMORY(fault));
}

Part *part_load(const char *wanted, MidiChoice choice, Fault *fault) {
    const bool listed = catalogue_has(CATALOGUE_PARTS, wanted);
    if (!listed && scale_is_named(wanted)) {
        return make(wanted, wanted, scale_write, fault);
    }
    if (!listed && access(wanted, F_OK) != 0 && groove_link_recognise(wanted)) {
        return make("link", wanted, groove_link_read, fault);
    }
    Loading loading = {choice};
    catalogue_load(CATALOGUE_PARTS, wanted, load_document, &loading, fault);
    return loading.part;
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
    Names names = {0};
    size_t next = 0;
    bool ok = catalogue_list(CATALOGUE_PARTS, &names, fault);
    for (; ok && next < names.count && BUILT_IN_PARTS[next].name; next++) {
        ok = add_once(parts, names.items[next].text, skipped);
    }
    for (const char *const *name = LISTED_SCALES; ok && *name; name++) {
        ok = add_once(parts, *name, skipped);
    }
    for (; ok && next < names.count; next++) {
        ok = add_once(parts, names.items[next].text, skipped);
    }
    ARRAY_CLEANUP(&names);
    return ok || FAIL_MEMORY(fault);
}

void parts_cleanup(Parts *parts) {
    for (size_t i = 0; i < parts->count; i++) {
        part_free(parts->items[i]);
    }
    ARRAY_CLEANUP(parts);
}
