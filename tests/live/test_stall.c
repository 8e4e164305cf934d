#include "tests/support/audio.h"
#include "tests/support/stage.h"

#include <sys/stat.h>
#include <unistd.h>

enum { BEAT = 7200, BEATS = 24, UNPLUGGED_BEATS = 12 };

static int64_t size_of(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 ? facts.st_size : -1;
}

// An adaptive drill is laid out only half a second ahead, so it would starve if the thread that
// feeds it ever waited for the disk.
TEST(a_disk_that_hangs_holds_up_nothing_and_loses_nothing) {
    Stage *stage =
        stage_open((StageSetup){.rate_hz = 48000, .period_frames = 512, .hardware = true});
    stage_unplug(stage);
    for (int beat = UNPLUGGED_BEATS; beat < BEATS; beat++) {
        stage_hit(stage, (4LL + beat) * BEAT, 38, 100);
    }
    write_text(
        "drill.ini",
        "[drill]\nbpm = 400\nrepeat = 6\nhold-score = 1\nstep-gap-bars = 1\n[click]\nbars = 1\n");
    Run run = run_start(text_of("env LD_PRELOAD='%s' tempolock play --preset drill.ini --sound "
                                "none --wav take.wav --json --out ears:in",
                                getenv("STALL")));
    stage_await(stage, 3UL * BEAT);
    write_text("stalled", "");
    stage_await(stage, 4UL * BEAT);
    stage_plug(stage); // a new device needs a kit map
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
    assert_int_equal(json_array_size(json_at(stored.json, "hits")), BEATS - UNPLUGGED_BEATS);
    ARRAY_CLEANUP(&heard);
    ARRAY_CLEANUP(&recorded);
    free(wav.samples);
    run_cleanup(&stored);
    run_cleanup(&run);
}

TEST(that_disk_does_hang_an_open_and_a_read) {
    write_text("stalled", "x");
    const char *const stuck[] = {"head -c0 stalled", "head -c1 <stalled"};
    for (size_t i = 0; i < COUNT_OF(stuck); i++) {
        Run run =
            run_start(text_of("timeout 0.3 env LD_PRELOAD='%s' %s", getenv("STALL"), stuck[i]));
        run_wait(&run);
        assert_int_equal(run.status, 124);
        run_cleanup(&run);
    }
    unlink("stalled");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_disk_that_hangs_holds_up_nothing_and_loses_nothing),
        STAGE_TEST(that_disk_does_hang_an_open_and_a_read),
    };
    return cmocka_run_group_tests(tests, enter_sandbox, NULL);
}
