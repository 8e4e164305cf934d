#include "src/session/poller.h"

#include <time.h>

static void *loop(void *data) {
    Poller *poller = data;
    while (!poller->ending) {
        const int64_t wait_ns = poller->step(poller->context, false) * 1000000LL;
        struct timespec until;
        clock_gettime(CLOCK_MONOTONIC, &until);
        until.tv_sec += (until.tv_nsec + wait_ns) / 1000000000;
        until.tv_nsec = (until.tv_nsec + wait_ns) % 1000000000;
        sem_clockwait(&poller->wake, CLOCK_MONOTONIC, &until);
    }
    poller->step(poller->context, true);
    return NULL;
}

bool poller_start(Poller *poller, PollStep step, void *context, Fault *fault) {
    *poller = (Poller){step, context};
    sem_init(&poller->wake, 0, 0);
    if (pthread_create(&poller->thread, NULL, loop, poller) != 0) {
        poller->step = NULL;
        return FAIL(fault, "cannot start a thread; the system has too many");
    }
    return true;
}

void poller_wake(Poller *poller) {
    sem_post(&poller->wake);
}

void poller_stop(Poller *poller) {
    if (poller->step) {
        poller->ending = true;
        poller_wake(poller);
        pthread_join(poller->thread, NULL);
        sem_destroy(&poller->wake);
        poller->step = NULL;
    }
}
