#include "src/playback/song_scan.h"

#include "engine/base/capacity.h"
#include "midi/hush.h"
#include "src/formats/audio_reader.h"

enum { BLOCKS_BETWEEN_REPORTS = 128 };

// Returns whether there is more, or leaves `*fits` false when memory runs out.
static bool hear_some(AudioReader *reader, AttackFinder *finder, bool *fits) {
    float left[MAX_BLOCK_FRAMES];
    float right[MAX_BLOCK_FRAMES];
    uint32_t frames = MAX_BLOCK_FRAMES;
    const int hushed = hush(); // the MP3 decoder prints what it dislikes
    for (int n = 0; n < BLOCKS_BETWEEN_REPORTS && *fits && frames == MAX_BLOCK_FRAMES; n++) {
        frames = audio_reader_read(reader, left, right, MAX_BLOCK_FRAMES);
        *fits = attack_finder_hear(finder, left, right, frames);
    }
    unhush(hushed);
    return *fits && frames == MAX_BLOCK_FRAMES;
}

bool song_scan(const char *path, ScanProgress progress, Attacks *attacks, Fault *fault) {
    AudioFacts facts;
    AudioReader *reader = audio_reader_open(path, &facts, fault);
    if (!reader) {
        return false;
    }
    AttackFinder finder = {facts.rate_hz};
    bool fits = true;
    bool wanted = true;
    for (double frames = 0; wanted && hear_some(reader, &finder, &fits);) {
        frames += BLOCKS_BETWEEN_REPORTS * MAX_BLOCK_FRAMES;
        wanted = !progress.tell || progress.tell(progress.context, frames / (double)facts.frames);
    }
    const bool ok = (fits || FAIL_MEMORY(fault)) &&
                    (wanted || FAIL(fault, "stopped before the song was ready")) &&
                    audio_reader_check_end(reader, fault);
    *attacks = finder.attacks;
    audio_reader_close(reader);
    return ok;
}
