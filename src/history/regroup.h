// The step to schema 2, in which bests are kept by what was played. Private to this folder.
#pragma once

#include "src/history/database.h"

// Gives each take that counts its exercise, from its stored description.
bool regroup_takes(const History *history, Fault *fault);
