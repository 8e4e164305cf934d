#include "engine/base/array.h"

#include <stdint.h>
#include <string.h>

void *array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size) {
    if (wanted <= *capacity || wanted > SIZE_MAX / 2 / item_size) {
        return items;
    }
    const size_t doubled = *capacity * 2 + 8;
    const size_t room = wanted > doubled ? wanted : doubled;
    void *grown = realloc(items, room * item_size);
    if (!grown) {
        return items;
    }
    *capacity = room;
    return grown;
}

bool array_follow(void *items, size_t *count, const void *from, size_t from_count, size_t recent,
                  size_t item_size) {
    const size_t shared = *count < from_count ? *count : from_count;
    const size_t kept = shared > recent ? shared - recent : 0;
    if (kept < from_count) {
        memcpy((char *)items + kept * item_size, (const char *)from + kept * item_size,
               (from_count - kept) * item_size);
    }
    *count = from_count;
    return true;
}

void array_drop_first(void *items, size_t *count, size_t dropped, size_t item_size) {
    if (dropped) {
        *count -= dropped;
        memmove(items, (char *)items + dropped * item_size, *count * item_size);
    }
}

static double key_of(const char *item, size_t key_offset) {
    double key = 0;
    memcpy(&key, item + key_offset, sizeof key);
    return key;
}

// Merges the sorted runs [left, right) and [right, end).
static void merge(char *left, char *right, const char *end, char *scratch, size_t size,
                  size_t key_offset) {
    if (key_of(right - size, key_offset) <= key_of(right, key_offset)) {
        return;
    }
    const char *scratch_end = scratch + (right - left);
    memcpy(scratch, left, (size_t)(right - left));
    for (char *out = left; scratch < scratch_end; out += size) {
        const bool right_first =
            right < end && key_of(right, key_offset) < key_of(scratch, key_offset);
        char **from = right_first ? &right : &scratch;
        memcpy(out, *from, size);
        *from += size;
    }
}

// qsort does not promise to keep equals in order, and "the earliest among equals" is a rule.
bool array_sort(void *items, size_t count, size_t item_size, size_t key_offset) {
    if (count < 2) {
        return true;
    }
    char *base = items;
    char *scratch = malloc(count * item_size);
    if (!scratch) {
        return false;
    }
    for (size_t run = 1; run < count; run *= 2) {
        for (size_t i = 0; i + run < count; i += 2 * run) {
            const size_t end = i + 2 * run < count ? i + 2 * run : count;
            merge(base + i * item_size, base + (i + run) * item_size, base + end * item_size,
                  scratch, item_size, key_offset);
        }
    }
    free(scratch);
    return true;
}

size_t array_count_below(const void *items, size_t count, size_t item_size, size_t key_offset,
                         double key) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (key_of((const char *)items + middle * item_size, key_offset) < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}
