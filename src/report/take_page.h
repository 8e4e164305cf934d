// One take as a page to send to a teacher.
#pragma once

#include "engine/exercise/result.h"

#include <stdio.h>

// The caller checks the stream for errors.
void take_page_write(FILE *file, const Take *take, const Result *result);
