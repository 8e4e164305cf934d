// Finds presets, parts, routines and kit maps by name: the user's own first, then those built into
// the program.
#pragma once

#include "engine/base/array.h"
#include "src/formats/ini_reader.h"
#include "src/formats/paths.h"

typedef enum {
    CATALOGUE_PRESETS,
    CATALOGUE_KITS,
    CATALOGUE_GAMES,
    CATALOGUE_PARTS,
    CATALOGUE_ROUTINES
} Catalogue;

typedef struct {
    char text[NAME_SIZE];
} Name;

typedef ARRAY(Name) Names;

// Reads one document into `object`, under its short name.
typedef bool (*DocumentReader)(Document document, const char *name, void *object, Fault *fault);

// `wanted` is a name, or the path of a file.
bool catalogue_load(Catalogue catalogue, const char *wanted, DocumentReader reader, void *object,
                    Fault *fault);

const Document *catalogue_built_in(Catalogue catalogue, const char *name); // NULL if there is none

bool catalogue_has(Catalogue catalogue, const char *name); // built in, or the user's own

// Appends every name once: the built-in ones in their teaching order, then the user's by alphabet.
bool catalogue_list(Catalogue catalogue, Names *names, Fault *fault);

// Where the user's own file of this name is, or would be.
bool catalogue_user_path(Catalogue catalogue, const char *name, Path *path, Fault *fault);

// Generated from presets/ by the build. Each list ends with a NULL name.
extern const Document BUILT_IN_PRESETS[];
extern const Document BUILT_IN_KITS[];
extern const Document BUILT_IN_GAMES[];
extern const Document BUILT_IN_PARTS[];
extern const Document BUILT_IN_ROUTINES[];

// A name for the user's new preset or part: its title's words in lower case, joined by hyphens.
// Fails if a preset, a game or a part has it, unless that is the user's own file called `replaced`.
bool catalogue_name_for(Catalogue catalogue, const char *title, const char *replaced,
                        char name[NAME_SIZE], Fault *fault);
