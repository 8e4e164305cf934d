#include "tests/support/pupil.h"

#include "tests/support/test.h"

#include <math.h>
#include <unistd.h>

Room room;
static Library library;

void pupil_enter(const char *remembered, const Exercise *given, const Kit *kit) {
    static char *const ARGV[] = {"tempolock", NULL};
    room = (Room){desk_open,
                  &library,
                  {.kit = kit, .sounds = {"beep", {SOUND_NONE}, 70, 70, 70}, .server.argv = ARGV}};
    assert_ok(settings_load(&room.settings, &fault));
    snprintf(room.settings.preset, sizeof room.settings.preset, "%s", remembered);
    assert_ok(room_open(&room, given, &fault));
}

int pupil_leave(void **state) {
    (void)state;
    room_close(&room);
    library_cleanup(&library);
    return 0;
}

void pass(double ms) {
    for (const double until_ms = desk_now_ms() + ms; desk_now_ms() < until_ms;) {
        desk_run(20);
        room_poll(&room);
        // The desk's clock would outrun the threads that read a song and make its sound.
        if (room.view == VIEW_PREPARE ||
            (room.now && (room.now->replaying || (room.now->playing && room.played.song.song)))) {
            usleep(500);
        }
    }
}

void pass_until(View view) {
    for (int polls = 0; room.view != view; polls++) {
        require(polls < 30000, "the view stays %d, and is never %d: %s", room.view, view,
                room.notices[0].text);
        pass(20);
    }
}

void command(uint8_t note) {
    desk_hit(desk_now_ms() + 1600, note, 100);
    desk_hit(desk_now_ms() + 1800, note, 100);
    pass(2600);
}

void play_round(double scatter_ms, int32_t most_beats) {
    pass_until(VIEW_PLAY);
    pass(40);
    const RoundCopy *round = &room.now->round;
    int32_t beat = 0;
    while (room.view == VIEW_PLAY && beat < most_beats) {
        const double ms = round->zero_ms + tempo_map_ms(&round->take.tempo, beat) +
                          scatter_ms * sin(1.7 * beat * beat);
        if (beat < schedule_scored_end_beat(&round->take.schedule) && ms < desk_now_ms() + 40) {
            desk_hit(ms, SNARE, 100);
            beat++;
        }
        pass(20);
    }
}
