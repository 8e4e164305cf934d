#include "src/session/recorder.h"

#include "src/formats/audio_file.h"
#include "src/formats/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

struct Recorder {
    const Take *take;
    pthread_mutex_t *lock;
    pthread_cond_t wake;
    int64_t ready_frame; // these four under the lock
    bool begun;
    int tape;
    bool ending;

    pthread_t thread;
    int descriptor;
    PendingFile pending; // stands in for a file that exists, until the round has begun
    AudioFile *file;
    Playback playback;
    bool ok;
    Fault fault;
    float left[MAX_BLOCK_FRAMES], right[MAX_BLOCK_FRAMES];
};

// Waits for a block to be ready. Returns its length, which is 0 at the end.
static uint32_t await_block(Recorder *recorder, int *tape, bool *begun) {
    const int64_t frame = recorder->playback.frame;
    pthread_mutex_lock(recorder->lock);
    while (!recorder->ending && recorder->ready_frame - frame < MAX_BLOCK_FRAMES) {
        pthread_cond_wait(&recorder->wake, recorder->lock);
    }
    const int64_t ready = recorder->ready_frame - frame;
    const uint32_t frames = ready <= 0                 ? 0
                            : ready < MAX_BLOCK_FRAMES ? (uint32_t)ready
                                                       : MAX_BLOCK_FRAMES;
    *tape = recorder->tape;
    *begun = recorder->begun;
    pthread_mutex_unlock(recorder->lock);
    return frames;
}

static void *write_all(void *data) {
    Recorder *recorder = data;
    while (recorder->ok) {
        int tape = NO_TAPE;
        bool begun = false;
        const uint32_t frames = await_block(recorder, &tape, &begun);
        recorder->ok = (!begun || pending_file_publish(&recorder->pending, &recorder->fault)) &&
                       playback_load(&recorder->playback, tape, frames, &recorder->fault);
        if (frames == 0 || !recorder->ok) {
            break;
        }
        pthread_mutex_lock(recorder->lock);
        playback_next(&recorder->playback, recorder->take, frames,
                      (float *[BUS_COUNT]){recorder->left, recorder->right});
        pthread_mutex_unlock(recorder->lock);
        recorder->ok = audio_file_write(recorder->file, recorder->left, recorder->right, frames,
                                        &recorder->fault);
        audio_file_checkpoint(recorder->file);
    }
    return NULL;
}

static bool release(Recorder *recorder, bool ok, Fault *fault) {
    ok = audio_file_close(recorder->file, ok, fault);
    if (recorder->pending.file) {
        pending_file_close(&recorder->pending, false,
                           fault); // which discards it unless it was published
    } else if (recorder->descriptor >= 0) {
        close(recorder->descriptor);
    }
    playback_cleanup(&recorder->playback);
    pthread_cond_destroy(&recorder->wake);
    free(recorder);
    return ok;
}

static bool start(Recorder *recorder, const char *path, int64_t most_frames, Fault *fault) {
    // In place from beat 0 at the latest: after a crash, the part that was played is worth having.
    if (path_is_free(path, fault)) {
        recorder->descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0666);
    } else if (pending_file_open(&recorder->pending, path, fault)) {
        recorder->descriptor = fileno(recorder->pending.file);
    }
    if (recorder->descriptor < 0) {
        return FAIL(fault,
                    "cannot write %s: %s; give --wav a path in a folder that you can write to",
                    path, strerror(errno));
    }
    const AudioPlan plan = {.path = path,
                            .descriptor = recorder->descriptor,
                            .format = {recorder->take->rate_hz, 2, 24},
                            .most_frames = most_frames};
    recorder->file = audio_file_open(&plan, fault);
    return recorder->file && (pthread_create(&recorder->thread, NULL, write_all, recorder) == 0 ||
                              FAIL(fault, "cannot start the disk thread"));
}

Recorder *recorder_new(const char *path, const Take *take, pthread_mutex_t *take_lock,
                       const Sounds *sounds, int64_t most_frames, Fault *fault) {
    Recorder *recorder = calloc(1, sizeof *recorder);
    if (!recorder) {
        return FAIL_MEMORY_NULL(fault);
    }
    recorder->take = take;
    recorder->lock = take_lock;
    recorder->descriptor = -1;
    recorder->ok = true;
    pthread_cond_init(&recorder->wake, NULL);
    if (!playback_init(&recorder->playback, sounds, take->rate_hz, false, fault) ||
        !start(recorder, path, most_frames, fault)) {
        release(recorder, false, fault);
        return NULL;
    }
    return recorder;
}

static void tell(Recorder *recorder, int64_t frame, int tape, bool ending) {
    pthread_mutex_lock(recorder->lock);
    recorder->ready_frame = frame;
    recorder->tape = tape;
    recorder->ending = ending;
    recorder->begun = take_has_begun(recorder->take);
    pthread_cond_signal(&recorder->wake);
    pthread_mutex_unlock(recorder->lock);
}

void recorder_advance(Recorder *recorder, int64_t frame, int tape) {
    tell(recorder, frame - render_lead_frames(recorder->playback.render), tape, false);
}

bool recorder_finish(Recorder *recorder, int64_t end_frame, int tape, Fault *fault) {
    tell(recorder, end_frame, tape, true);
    pthread_join(recorder->thread, NULL);
    if (!recorder->ok) {
        *fault = recorder->fault;
    }
    return release(recorder, recorder->ok, fault);
}
