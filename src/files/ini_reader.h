// INI files, through inih, with faults that name the file and the line.
#pragma once

#include "engine/fault.h"

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

// Sections and keys come in lower case, and keys with - for _ and for spaces.
typedef struct {
    const char *section;
    const char *key; // NULL for the section's own heading
    const char *value;
    int32_t line;
} IniEntry;

typedef bool (*IniHandler)(void *context, const IniEntry *entry, Fault *fault);

// A file that is already in memory, under the name that faults should use.
typedef struct {
    const char *name;
    const uint8_t *bytes;
    size_t size;
} Document;

bool ini_read(Document document, IniHandler handler, void *context, Fault *fault);

// Reads a file in the user's configuration folder, if it is there.
bool ini_read_config(const char *name, IniHandler handler, void *context, Fault *fault);

// Writes one entry so that it reads back the same. One that could not is left out.
void ini_write(FILE *file, const char *key, const char *value);
