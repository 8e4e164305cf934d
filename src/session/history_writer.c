#include "src/session/history_writer.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>

struct HistoryWriter {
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
    HistoryWriter *writer = data;
    while (writer->busy || !writer->ending) {
        sem_wait(&writer->wake);
        if (writer->busy) {
            writer->ok =
                journal_flush(writer->journal, &writer->copy, &writer->sounds, &writer->fault);
            writer->busy = false;
        }
    }
    return NULL;
}

HistoryWriter *history_writer_new(Journal *journal, Fault *fault) {
    HistoryWriter *writer = calloc(1, sizeof *writer);
    if (!writer) {
        return FAIL_MEMORY_NULL(fault);
    }
    writer->journal = journal;
    writer->ok = true;
    sem_init(&writer->wake, 0, 0);
    if (pthread_create(&writer->thread, NULL, write_all, writer) != 0) {
        free(writer);
        return FAIL_NULL(fault, "cannot start the disk thread");
    }
    return writer;
}

int64_t history_writer_finish(HistoryWriter *writer) {
    writer->ending = true;
    sem_post(&writer->wake);
    pthread_join(writer->thread, NULL);
    sem_destroy(&writer->wake);
    const int64_t id = writer->copy.id;
    take_cleanup(&writer->copy);
    free(writer);
    return id;
}

bool history_writer_check(const HistoryWriter *writer, Take *take, Fault *fault) {
    if (writer->busy) {
        return true;
    }
    take->id = writer->copy.id;
    if (!writer->ok) {
        *fault = writer->fault;
    }
    return writer->ok;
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

bool history_writer_offer(HistoryWriter *writer, const Take *take, const Sounds *sounds,
                          TakeMessages *messages) {
    if (writer->busy || !writer->ok || !copy_take(&writer->copy, take) ||
        !journal_accept(writer->journal, messages)) {
        return false;
    }
    writer->sounds = *sounds;
    writer->busy = true;
    sem_post(&writer->wake);
    return true;
}
