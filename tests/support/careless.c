// A JACK client whose callback allocates or locks, to show that the guard would catch one.
#include <jack/jack.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int process(jack_nframes_t frames, void *sin) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    if (strcmp(sin, "lock") == 0) {
        pthread_mutex_lock(&lock);
        pthread_mutex_unlock(&lock);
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
