#include "src/session/scribe.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>

struct Scribe {
    pthread_t thread;
    sem_t wake;
    atomic_bool busy, ending;

    // The thread's while it is busy, and otherwise the caller's.
    Journal *journal;
    Take copy; // without messages
    Sounds sounds;
    bool ok;
    Fault fault;
};

static void *write_all(void *data) {
    Scribe *scribe = data;
    while (scribe->busy || !scribe->ending) {
        sem_wait(&scribe->wake);
        if (scribe->busy) {
            scribe->ok =
                journal_flush(scribe->journal, &scribe->copy, &scribe->sounds, &scribe->fault);
            scribe->busy = false;
        }
    }
    return NULL;
}

Scribe *scribe_new(Journal *journal, Fault *fault) {
    Scribe *scribe = calloc(1, sizeof *scribe);
    if (!scribe) {
        return FAIL_MEMORY_NULL(fault);
    }
    scribe->journal = journal;
    scribe->ok = true;
    sem_init(&scribe->wake, 0, 0);
    if (pthread_create(&scribe->thread, NULL, write_all, scribe) != 0) {
        free(scribe);
        return FAIL_NULL(fault, "cannot start the disk thread");
    }
    return scribe;
}

int64_t scribe_finish(Scribe *scribe) {
    scribe->ending = true;
    sem_post(&scribe->wake);
    pthread_join(scribe->thread, NULL);
    sem_destroy(&scribe->wake);
    const int64_t id = scribe->copy.id;
    take_cleanup(&scribe->copy);
    free(scribe);
    return id;
}

bool scribe_check(const Scribe *scribe, Take *take, Fault *fault) {
    if (scribe->busy) {
        return true;
    }
    take->id = scribe->copy.id;
    if (!scribe->ok) {
        *fault = scribe->fault;
    }
    return scribe->ok;
}

static bool copy_take(Take *copy, const Take *take) {
    const Take kept = *copy;
    *copy = *take;
    copy->id = kept.id;
    copy->schedule.sections = kept.schedule.sections;
    copy->tempo = kept.tempo;
    copy->sources = kept.sources;
    copy->messages = (TakeMessages){0};
    return ARRAY_COPY(&copy->schedule.sections, &take->schedule.sections) &&
           ARRAY_COPY(&copy->tempo, &take->tempo) && ARRAY_COPY(&copy->sources, &take->sources);
}

bool scribe_offer(Scribe *scribe, const Take *take, const Sounds *sounds, TakeMessages *messages) {
    if (scribe->busy || !scribe->ok || !copy_take(&scribe->copy, take) ||
        !journal_accept(scribe->journal, messages)) {
        return false;
    }
    scribe->sounds = *sounds;
    scribe->busy = true;
    sem_post(&scribe->wake);
    return true;
}
