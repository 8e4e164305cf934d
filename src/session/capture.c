#include "src/session/capture.h"

#include "src/formats/tape.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

enum { POLL_US = 20000 }; // the audio thread cannot wake us, so we look

struct Capture {
    Core *core;
    int tape;
    int64_t origin_frame;
    bool mono;
    pthread_t thread;
    atomic_bool ending;
    _Atomic int64_t frame;
    int error; // the first
};

static void *write_all(void *data) {
    Capture *capture = data;
    for (bool last = false; !last;) {
        usleep(POLL_US);
        last = capture->ending;
        for (AudioChunk chunk; core_receive_audio(capture->core, &chunk);) {
            const int64_t frame = chunk.frame - capture->origin_frame;
            if (!capture->error &&
                !tape_write(capture->tape, frame, chunk.left,
                            capture->mono ? chunk.left : chunk.right, chunk.frames)) {
                capture->error = errno;
            }
            capture->frame = frame + chunk.frames;
        }
    }
    return NULL;
}

Capture *capture_new(Core *core, int tape, int64_t origin_frame, bool mono, Fault *fault) {
    Capture *capture = calloc(1, sizeof *capture);
    if (!capture) {
        return FAIL_MEMORY_NULL(fault);
    }
    capture->core = core;
    capture->tape = tape;
    capture->origin_frame = origin_frame;
    capture->mono = mono;
    if (pthread_create(&capture->thread, NULL, write_all, capture) != 0) {
        free(capture);
        return FAIL_NULL(fault, "cannot start the disk thread");
    }
    return capture;
}

int64_t capture_frame(const Capture *capture) {
    return capture->frame;
}

bool capture_finish(Capture *capture, Fault *fault) {
    capture->ending = true;
    pthread_join(capture->thread, NULL);
    const int error = capture->error;
    free(capture);
    return !error || FAIL(fault, "the module's sound was not all kept: %s", strerror(error));
}
