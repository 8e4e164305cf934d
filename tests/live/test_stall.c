#include "tests/support/audio.h"
#include "tests/support/stage.h"

#include <sys/stat.h>
#include <unistd.h>

enum { BEAT = 7200, BEATS = 24 };

static int64_t size_of(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 ? facts.st_size : -1;
}

// An adaptive drill is laid out only half a second ahead, so it would starve if the thread that
// feeds it ever waited for the disk.
TEST(a_disk_that_hangs_holds_up_nothing_and_loses_nothing) {
    Stage *stage = stage_open((StageSetup){.rate_hz = 48000, .period_frames = 512});
    for (int beat = 0; beat < BEATS; beat++) {
        stage_hit(stage, (4LL + beat) * BEAT, 38, 100);
    }
    write_text(
        "drill.ini",
        "[drill]\nbpm = 400\nrepeat = 6\nhold-score = 1\nstep-gap-bars = 1\n[click]\nbars = 1\n");
    Run run = run_start(text_of("env LD_PRELOAD='%s' tempolock play --preset drill.ini --sound "
                                "none --wav take.wav --json " STAGE_PORTS,
                                getenv("STALL")));
    stage_await(stage, 3UL * BEAT);
    write_text("stalled", "");
    stage_await(stage, (3UL + BEATS) * BEAT + BEAT / 2);
    assert_between(size_of("take.wav"), 0, 6 * 6 * BEAT); // so it did hang
    unlink("stalled");
    run_wait(&run);
    require(run.status == 0, "exit %d: %s", run.status, run.err);

    Audio wav = audio_read("take.wav");
    Numbers heard = audio_onsets(stage->sound, stage->recorded);
    Numbers recorded = audio_onsets(wav.samples, wav.frames);
    assert_int_equal(heard.count, 4 + BEATS);
    assert_int_equal(recorded.count, 4 + BEATS);
    for (size_t i = 0; i < heard.count; i++) {
        assert_int_equal(heard.items[i], i * BEAT);
    }
    Run stored = run_tempolock(0, "export last --json");
    assert_int_equal(json_array_size(json_at(stored.json, "hits")), BEATS);
    ARRAY_CLEANUP(&heard);
    ARRAY_CLEANUP(&recorded);
    free(wav.samples);
    run_cleanup(&stored);
    run_cleanup(&run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_disk_that_hangs_holds_up_nothing_and_loses_nothing),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, NULL);
}
