#include "src/formats/tape.h"

#include <errno.h>
#include <math.h>
#include <unistd.h>

enum { SAMPLE_BYTES = 3, FRAME_BYTES = 2 * SAMPLE_BYTES };

#define FULL_SCALE 0x1p23F

bool tape_write(int tape, int64_t frame, const float *left, const float *right, uint32_t frames) {
    uint8_t bytes[MAX_BLOCK_FRAMES * FRAME_BYTES];
    size_t size = 0;
    for (size_t i = 0; i < 2 * (size_t)frames; i++) {
        const float sample = (i % 2 ? right : left)[i / 2];
        const uint32_t value =
            isnan(sample)
                ? 0
                : (uint32_t)lrintf(fminf(fmaxf(sample * FULL_SCALE, -FULL_SCALE), FULL_SCALE - 1));
        for (int byte = 0; byte < SAMPLE_BYTES && frame + (int64_t)i / 2 >= 0; byte++) {
            bytes[size++] = (uint8_t)(value >> 8 * byte);
        }
    }
    errno = ENOSPC; // which a short write does not set
    return size == 0 ||
           pwrite(tape, bytes, size, (frame < 0 ? 0 : frame) * FRAME_BYTES) == (ssize_t)size;
}

bool tape_read(int tape, int64_t frame, float *left, float *right, uint32_t frames) {
    uint8_t bytes[MAX_BLOCK_FRAMES * FRAME_BYTES] = {0};
    const bool ok = pread(tape, bytes, (size_t)frames * FRAME_BYTES, frame * FRAME_BYTES) >= 0;
    for (size_t i = 0; i < 2 * (size_t)frames; i++) {
        const uint8_t *sample = bytes + i * SAMPLE_BYTES;
        const int32_t value =
            (sample[2] << 16 | sample[1] << 8 | sample[0]) - (sample[2] & 0x80 ? 1 << 24 : 0);
        (i % 2 ? right : left)[i / 2] = (float)value / FULL_SCALE;
    }
    return ok;
}
