// Holds notices from any thread until a view is ready for them, so that no one waits for a
// terminal.
#pragma once

#include "src/core/rig.h"

#include <pthread.h>

typedef struct {
    pthread_mutex_t lock;
    Phrase notices[16]; // a ring, in which the oldest gives way
    size_t first, count;
} Mailbox;

Listener mailbox_open(Mailbox *mailbox);

bool mailbox_take(Mailbox *mailbox, Phrase *notice); // the oldest; false if there is none
