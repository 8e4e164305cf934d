#include "src/session/bounce.h"

#include "src/files/paths.h"

static bool write_blocks(const Take *take, const Bounce *job, Render *render, AudioFile *file,
                         Fault *fault) {
    float left[MAX_BLOCK_FRAMES];
    float right[MAX_BLOCK_FRAMES];
    // A take with no hits is the same on both sides.
    const bool two_sided = take->messages.count > 0;
    float *const out[BUS_COUNT] = {left, two_sided ? right : NULL};
    for (int64_t frame = 0; frame < job->frames; frame += MAX_BLOCK_FRAMES) {
        const uint32_t frames = job->frames - frame < MAX_BLOCK_FRAMES
                                    ? (uint32_t)(job->frames - frame)
                                    : MAX_BLOCK_FRAMES;
        const bool sounded = render_next(render, take, frames, out);
        for (uint32_t i = 0; sounded && two_sided && job->format.channels == 1 && i < frames; i++) {
            left[i] = (left[i] + right[i]) / 2;
        }
        if (!audio_file_write(file, sounded ? left : NULL, two_sided ? right : left, frames,
                              fault)) {
            return false;
        }
        if (job->progress && !job->progress((double)frame / (double)job->frames)) {
            return FAIL(fault, "stopped before the end, so %s was not written", job->path);
        }
    }
    return true;
}

bool bounce(const Take *take, const Bounce *job, Fault *fault) {
    Render *render = sounds_make_render(&job->sounds, job->format.rate_hz, job->reveal, fault);
    Draft draft;
    if (!render || !draft_open(&draft, job->path, fault)) {
        render_free(render);
        return false;
    }
    const AudioPlan plan = {.path = job->path,
                            .descriptor = fileno(draft.file),
                            .format = job->format,
                            .most_frames = job->frames};
    AudioFile *file = audio_file_open(&plan, fault);
    const bool ok =
        audio_file_close(file, file && write_blocks(take, job, render, file, fault), fault);
    render_free(render);
    return draft_close(&draft, ok, fault);
}
