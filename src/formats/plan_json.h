// A take's own copy of its part, and how it was used.
#pragma once

#include "engine/parts/plan.h"
#include "src/formats/json.h"

json_t *plan_describe(const PartPlan *plan); // null where there is no part

// Trusts nothing. The caller frees `*part` either way.
bool plan_restore(const json_t *description, PartPlan *plan, Part **part);
