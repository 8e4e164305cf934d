// A result as plain text, or as JSON.
#pragma once

#include "engine/exercise/result.h"

bool print_result(const Take *take, const Result *result, bool json, Fault *fault);
