// The two seeds that come from outside the engine: the date, and chance.
#pragma once

#include <stdint.h>

uint64_t seed_of_today(void); // the UTC date as YYYYMMDD
uint64_t seed_fresh(void);    // below SEED_LIMIT
