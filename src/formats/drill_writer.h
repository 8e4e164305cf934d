// Writes a drill as a preset of the user's own.
#pragma once

#include "engine/exercise/exercise.h"
#include "src/formats/recipe.h"

// Under a name that is made from `title`, and which `name` gets. It replaces only the preset that
// the drill came from, and never hides a built-in one.
bool drill_save(const Exercise *exercise, const Recipe *material, const char *title,
                char name[NAME_SIZE], Fault *fault);
