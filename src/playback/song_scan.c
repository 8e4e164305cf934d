#include "src/playback/song_scan.h"

#include "engine/base/capacity.h"
#include "midi/hush.h"
#include "src/formats/audio_reader.h"

#include <math.h>

enum { BLOCKS_BETWEEN_REPORTS = 128 };

typedef struct {
    AttackFinder finder;
    Peaks peaks;
    int64_t frames;
} Listening;

// Every eighth sample is enough for a picture.
static bool note_peaks(Listening *listening, const float *left, const float *right,
                       uint32_t frames) {
    Peaks *peaks = &listening->peaks;
    const double frames_per_peak = PEAK_MS * listening->finder.rate_hz / 1000;
    for (uint32_t i = 0; i < frames; i += 8) {
        if ((double)(listening->frames + i) >= (double)peaks->count * frames_per_peak &&
            !ARRAY_PUSH(peaks, 0)) {
            return false;
        }
        const float level = fabsf(left[i] + right[i]) / 2;
        *ARRAY_LAST(peaks) = level > *ARRAY_LAST(peaks) ? level : *ARRAY_LAST(peaks);
    }
    listening->frames += frames;
    return true;
}

// Returns whether there is more, or leaves `*fits` false when memory runs out.
static bool hear_some(AudioReader *reader, Listening *listening, bool *fits) {
    float left[MAX_BLOCK_FRAMES];
    float right[MAX_BLOCK_FRAMES];
    uint32_t frames = MAX_BLOCK_FRAMES;
    const int hushed = hush(); // the MP3 decoder prints what it dislikes
    for (int n = 0; n < BLOCKS_BETWEEN_REPORTS && *fits && frames == MAX_BLOCK_FRAMES; n++) {
        frames = audio_reader_read(reader, left, right, MAX_BLOCK_FRAMES);
        *fits = attack_finder_hear(&listening->finder, left, right, frames) &&
                note_peaks(listening, left, right, frames);
    }
    unhush(hushed);
    return *fits && frames == MAX_BLOCK_FRAMES;
}

bool song_scan(const char *path, ScanProgress progress, SongScan *scan, Fault *fault) {
    AudioFacts facts;
    AudioReader *reader = audio_reader_open(path, &facts, fault);
    if (!reader) {
        return false;
    }
    Listening listening = {{facts.rate_hz}};
    bool fits = true;
    bool wanted = true;
    while (wanted && hear_some(reader, &listening, &fits)) {
        wanted = !progress.tell ||
                 progress.tell(progress.context, (double)listening.frames / (double)facts.frames);
    }
    const bool ok = (fits || FAIL_MEMORY(fault)) &&
                    (wanted || FAIL(fault, "stopped before the song was ready")) &&
                    audio_reader_check_end(reader, fault);
    *scan = (SongScan){listening.finder.attacks, listening.peaks};
    audio_reader_close(reader);
    return ok;
}

void song_scan_cleanup(SongScan *scan) {
    ARRAY_CLEANUP(&scan->attacks);
    ARRAY_CLEANUP(&scan->peaks);
}
