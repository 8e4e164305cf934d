#include "src/session/seeds.h"

#include "engine/capacity.h"
#include "engine/target.h"

#include <sys/random.h>
#include <time.h>

uint64_t seed_of_today(void) {
    const time_t now = time(NULL);
    struct tm date;
    gmtime_r(&now, &date);
    return target_daily_seed(date.tm_year + 1900, date.tm_mon + 1, date.tm_mday);
}

uint64_t seed_fresh(void) {
    uint64_t seed = 0;
    if (getrandom(&seed, sizeof seed, GRND_NONBLOCK) != sizeof seed) {
        struct timespec now;
        clock_gettime(CLOCK_REALTIME, &now);
        seed = (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
    }
    return seed % SEED_LIMIT;
}
