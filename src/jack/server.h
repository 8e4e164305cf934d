// Finding a JACK server, or starting one.
#pragma once

#include "engine/base/capacity.h"
#include "src/jack/jackd.h"

#include <jack/jack.h>

typedef struct {
    const char *client_name;
    char *const
        *argv; // to run the program again, under PipeWire or out of it; NULL if that would do harm
    const char *card;          // for a server of our own; NULL for the likeliest
    bool names_output;         // so a PipeWire with no sink will do
    bool (*interrupted)(void); // may be NULL
} ServerWish;

// Opens a client on the server that is running, quietly. NULL if there is none.
jack_client_t *server_join(const char *client_name);

// The same, but with none running it turns to PipeWire, which means running the program again under
// pw-jack, or else starts `*started` on a sound card.
jack_client_t *server_find(const ServerWish *wish, Server *started, Fault *fault);

bool server_is_pipewire(void); // whether the JACK library in use is PipeWire's

bool server_runs_us_in_real_time(void); // once a client is active

int server_open_lock(const char *name, char path[PATH_SIZE]); // a file beside JACK's own

// All of a user's servers share one database of metadata. One that stops deletes its files, which
// kills with SIGBUS any process that is opening them. So ours never do both at once.
int server_guard_metadata(bool to_delete);
void server_unlock(int lock);
