// A player's progress as a page.
#pragma once

#include "src/history/figures.h"

#include <stdio.h>

// The caller checks the stream for errors.
void progress_page_write(FILE *file, const Overview *overview);

bool progress_page_is_at(const char *path); // whether that file is such a page
