// The sound cards that a server could be started on, and why one cannot be had.
#pragma once

#include "engine/base/array.h"
#include "engine/base/capacity.h"
#include "engine/base/fault.h"

#include <stdint.h>

typedef struct {
    int32_t number, device;
    char id[NAME_SIZE]; // as in `aplay -l`
    bool unlikely;      // to be what the player hears: a screen, a digital socket or a loopback
} Card;

typedef ARRAY(Card) Cards;

// The likeliest come first. `wanted` is NULL for all, or a card's number or id, perhaps written as
// "hw:CARD,DEVICE". Fails if there is none.
bool cards_list(const char *wanted, Cards *cards, Fault *fault);

// 0 if that side can be opened, and otherwise the errno.
int card_error(const Card *card, bool capture);

// What to do about an errno from opening a sound device.
const char *card_advice(int error);
