// A jackd of our own: on a sound card, or on none.
#pragma once

#include "engine/base/fault.h"
#include "engine/base/phrase.h"

#include <stdint.h>
#include <sys/types.h>

// A zeroed one is none.
typedef struct {
    pid_t pid;
    int lock;    // holds a private server's name
    Phrase news; // how the server came to be chosen, where the player should know
} Server;

// Tries each card, likeliest first, and on each ever longer periods. `card` is NULL, or as
// cards_list takes it. It gives up once `interrupted`, which may be NULL.
bool server_start_on_card(Server *server, const char *card, bool (*interrupted)(void),
                          Fault *fault);

// Starts a server with no sound card, and makes it the one that this process and its children use.
// Call it before any thread starts.
bool server_start_private(Server *server, uint32_t rate_hz, uint32_t period_frames, Fault *fault);

void server_stop(Server *server);
void server_kill(Server *server); // one that is stuck, whose clients would wait for it
