// Finding a JACK server, or starting one.
#pragma once

#include "engine/base/capacity.h"
#include "engine/base/fault.h"

#include <jack/jack.h>
#include <stdint.h>
#include <sys/types.h>

// A jackd that we started. A zeroed one is none.
typedef struct {
    pid_t pid;
    int lock; // holds a private server's name
    char about[NAME_SIZE];
} Server;

// Opens a client on the server that is running, quietly. NULL if there is none.
jack_client_t *server_join(const char *client_name);

// The same, but with none running it turns to PipeWire, which means running `argv` again under
// pw-jack (or failing, if that is NULL), or else starts `*started` on the sound card.
jack_client_t *server_find(const char *client_name, char *const argv[], Server *started,
                           Fault *fault);

// Starts a server with no sound card, and makes it the one that this process and its children use.
// Call it before any thread starts.
bool server_start_private(Server *server, uint32_t rate_hz, uint32_t period_frames, Fault *fault);

void server_stop(Server *server);

bool server_is_pipewire(void); // whether the JACK library in use is PipeWire's
