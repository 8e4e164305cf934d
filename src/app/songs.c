// What a song needs before its count-in: to be heard through, and to have its beat tapped.
#include "engine/exercise/song_round.h"
#include "engine/scoring/taps.h"
#include "src/app/inside.h"

#include <string.h>

#define UNMAPPED_BPM 120.0 // any would do: a time in the round is one in the file

static bool note_progress(void *context, double share) {
    Preparation *preparation = context;
    preparation->share = share;
    return !preparation->cancelled;
}

static void *scan(void *context) {
    Preparation *preparation = context;
    preparation->ok = song_scan(preparation->song->path, (ScanProgress){note_progress, preparation},
                                &preparation->scan, &preparation->fault);
    preparation->done = true;
    return NULL;
}

static const Song *unheard_song(Room *room) {
    const Menu *menu = &room->menu;
    const size_t steps = menu->entry.routine ? menu->workout.routine.steps.count : 1;
    for (size_t step = menu->workout.step; step < steps; step++) {
        Exercise exercise = menu->base;
        if (menu->entry.routine) {
            workout_round(&menu->workout, step, room->library, &exercise, &(Fault){0});
        }
        const Song *song = exercise.song.song;
        if (song && song->is_midi) {
            library_hear(room->library, song, (ScanProgress){0}, &(Fault){0}); // it was read whole
        } else if (song && !library_has_heard(room->library, song)) {
            return song;
        }
    }
    return NULL;
}

bool room_prepare(Room *room) {
    Preparation *preparation = &room->preparation;
    const Song *song = unheard_song(room);
    if (!song) {
        return false;
    }
    *preparation = (Preparation){song};
    const int error = pthread_create(&preparation->thread, NULL, scan, preparation);
    if (error) {
        preparation->song = NULL;
        room_notice(room, phrase("cannot start a thread: %s", strerror(error)).text);
    }
    room_show(room, error ? VIEW_HOME : VIEW_PREPARE);
    return true;
}

void room_cancel_preparation(Room *room) {
    Preparation *preparation = &room->preparation;
    if (preparation->song) {
        preparation->cancelled = true;
        pthread_join(preparation->thread, NULL);
        song_scan_cleanup(&preparation->scan);
    }
    preparation->song = NULL;
}

void room_poll_preparation(Room *room) {
    Preparation *preparation = &room->preparation;
    if (!preparation->song || !preparation->done) {
        return;
    }
    if (preparation->ok) {
        library_take_scan(room->library, preparation->song, preparation->scan);
        preparation->scan = (SongScan){0};
    }
    room_cancel_preparation(room);
    room_show(room, VIEW_HOME);
    if (preparation->ok) {
        room_start(room);
    } else {
        room_notice(room, preparation->fault.message);
    }
}

bool room_make_tapping_round(Room *room, const Song *song) {
    Song *unmapped = &room->unmapped;
    Fault fault;
    ARRAY_CLEANUP(&unmapped->beats);
    *unmapped = *song;
    unmapped->beats = (TempoMap){0};
    unmapped->unsure_bar = 0;
    if (!song_set_steady(unmapped, UNMAPPED_BPM, 0, BEAT_UNKNOWN, &fault)) {
        room_notice(room, fault.message);
        return false;
    }
    room->played = song_tapping_round(&(SongPlan){unmapped, 0, unmapped->bars});
    return true;
}

void room_follow_taps(Room *room) {
    const Song *song = room->menu.base.song.song;
    const Performance tapped = take_performance(&room->now->round.take, &room->now->result.hits);
    Numbers taps_ms = {0};
    Fault fault;
    const bool ok = (taps_join(tapped.hits, tapped.together_ms, &taps_ms) || FAIL_MEMORY(&fault)) &&
                    library_follow_taps(room->library, song, &taps_ms, &fault);
    ARRAY_CLEANUP(&taps_ms);
    if (ok) {
        room->menu.custom_bpm = 0;
        menu_remake(&room->menu);
        menu_set_tempo(&room->menu, 0);
    }
    room_notice(room, ok ? "The beat is found, and will be remembered." : fault.message);
    room_show(room, VIEW_HOME);
}
