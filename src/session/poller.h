// A thread that does one step again and again. The audio thread cannot wake anyone, so all that
// follows it has to look.
#pragma once

#include "engine/base/fault.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdint.h>

// Returns the milliseconds until the next step. The one that is `last` comes after poller_stop.
typedef int32_t (*PollStep)(void *context, bool last);

// A zeroed one is stopped.
typedef struct {
    PollStep step;
    void *context;
    pthread_t thread;
    sem_t wake;
    atomic_bool ending;
} Poller;

bool poller_start(Poller *poller, PollStep step, void *context, Fault *fault);
void poller_wake(Poller *poller);
void poller_stop(Poller *poller); // waits for the last step
