// A JACK client whose callback makes the call that it is told to, to show that the guard would
// catch one.
#include <jack/jack.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int process(jack_nframes_t frames, void *sin) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static sem_t never;
    const struct timespec moment = {0, 1};
    if (strcmp(sin, "pthread_mutex_lock") == 0) {
        pthread_mutex_lock(&lock);
        pthread_mutex_unlock(&lock);
    } else if (strcmp(sin, "fprintf") == 0) {
        fprintf(stdout, "%u\n", frames);
    } else if (strcmp(sin, "sleep") == 0) {
        sleep(1);
    } else if (strcmp(sin, "sem_timedwait") == 0) {
        sem_timedwait(&never, &moment);
    } else if (strcmp(sin, "clock_nanosleep") == 0) {
        clock_nanosleep(CLOCK_MONOTONIC, 0, &moment, NULL);
    } else {
        void *volatile block = malloc(frames);
        free(block);
    }
    return 0;
}

int main(int argc, char *argv[]) {
    jack_client_t *client =
        argc == 2 ? jack_client_open("careless", JackNoStartServer, NULL) : NULL;
    if (!client || jack_set_process_callback(client, process, argv[1]) != 0 ||
        jack_activate(client) != 0) {
        return 1;
    }
    sleep(20);
    return jack_client_close(client);
}
