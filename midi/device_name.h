// A MIDI device's one name: ALSA's for it, such as "TD-17". Every bridge wraps that in words of its
// own, and some of those change with the socket or with what was started first.
#pragma once

#include "engine/base/capacity.h"

#include <stdbool.h>

typedef struct {
    char text[TEXT_SIZE];
} DeviceName;

// Takes off what a bridge has put around a device's name, and the number of its cable.
DeviceName device_name_bare(const char *wrapped);

// Whether both name one device. Either may be wrapped, as those in older files are.
bool device_names_agree(const char *one, const char *other);
