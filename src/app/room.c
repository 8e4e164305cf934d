// The room's life, and its rounds.
#include "engine/exercise/drill.h"
#include "src/app/inside.h"
#include "src/session/take_store.h"

#include <math.h>

void room_notice(Room *room, const char *text) {
    memmove(room->notices + 1, room->notices, (NOTICES - 1) * sizeof *room->notices);
    room->notices[0] = phrase("%s", text);
    room->changed = true;
}

void room_show(Room *room, View view) {
    if (room->now) {
        session_replay(room->studio.session, NULL, &(Fault){0});
    }
    room->typing = TYPING_NONE;
    room->view_before = room->view;
    room->view = view;
    room->learning = ACTION_START;
    room->tap_count = 0;
    room->changed = true;
}

const Section *room_section(const Room *room) {
    return schedule_section_shown(&room->now->round.take.schedule, room->now->round.heard_beat);
}

void room_save_settings(Room *room) {
    Fault fault;
    if (room->keeps_settings && !settings_save(&room->settings, &fault)) {
        room->keeps_settings = false;
        room_notice(room, fault.message);
    }
}

static void take_notices(Room *room) {
    for (Phrase notice; mailbox_take(&room->studio.mailbox, &notice);) {
        room_notice(room, notice.text);
    }
}

bool room_connect(Room *room, Fault *fault) {
    const bool opened = studio_open(&room->studio, room->open_rig, &room->setup, fault);
    room->setup.server.argv =
        NULL; // from here on a view has the terminal, which no new program may inherit
    room->now = room->studio.now;
    take_notices(room);
    if (!opened) {
        return false;
    }
    for (int pad = 0; pad < PAD_COUNT; pad++) {
        room->lit_ms[pad] = room->key_lit_ms[pad % MIDI_NOTES] = -INFINITY;
    }
    room->setup.sounds.pads = room->settings.sounds.pads = room->now->pads;
    room->learnt_ms = -INFINITY;
    remote_reset(&room->remote, room->now->now_ms);
    room_show(room, VIEW_HOME);
    return true;
}

void room_disconnect(Room *room) {
    room_cancel_preparation(room);
    room_forget_shown(room);
    room->routine_state = ROUTINE_OFF;
    room->menu.workout.resumed = room->menu.entry.routine && room->menu.workout.step > 0;
    studio_close(&room->studio);
    room->now = NULL;
}

static void round_ended(Room *room) {
    const Snapshot *now = room->now;
    const Take *take = &now->round.take;
    remote_reset(&room->remote, now->now_ms);
    if (room->tapping) {
        room->tapping = false;
        room_follow_taps(room);
        return;
    }
    room_show_played(room);
    if (!room->demo) {
        menu_count_missions(&room->menu, &now->result.run);
    }
    if (take->rules.plan.part) {
        menu_study(&room->menu, room->history);
    }
    if (take->kind->is_game && !take->kind->has_daily) {
        menu_reseed(&room->menu); // what it hid is known now
    }
    if (room->wav_written && take_has_begun(take) && !*room->notices[0].text) {
        room_notice(room, phrase("Wrote %s", room->round_wav.text).text);
    }
    room->wav_written = room->wav_written || (room->wav_path && take_has_begun(take));
    if (room->routine_state != ROUTINE_OFF) {
        room_count_round(room);
        return;
    }
    // With nothing played, or stopped in the count-in, there is nothing to look at.
    const bool ran_out = take->complete && now->round.ran_out;
    const bool played = now->result.hits.count > 0 && take_has_begun(take);
    room_show(room, now->scored && (ran_out || played) ? VIEW_RESULT : VIEW_HOME);
}

// After any call that renews the snapshot. Returns what a footswitch has asked for.
static Actions catch_up(Room *room, bool ok, const Fault *fault) {
    take_notices(room);
    if (!ok && !room->now->lost) {
        room_notice(room, fault->message);
    }
    Actions due = room_listen(room);
    room_mark_notes(room);
    if (room->view == VIEW_PLAY && !room->now->playing) {
        round_ended(room);
        due = 0;
    }
    if (room->now->lost) {
        room->lost = phrase("%s", fault->message);
        room_disconnect(room);
        room_show(room, VIEW_LOST);
    }
    return due;
}

static void draw_up_outline(Room *room) {
    const Exercise *played = &room->played;
    const bool known = !played->kind->is_game && played->drill.repeats != REPEAT_ENDLESS &&
                       played->drill.step_gap_bars == 0 && !played->plan.free_bars;
    room->outline.sections.count = 0;
    if (known && !drill_unroll(played, &room->outline)) {
        room->outline.sections.count = 0;
    }
}

void room_start_round(Room *room) {
    Path *path = &room->round_wav;
    Fault fault;
    const Song *song = room->menu.base.song.song;
    room_forget_shown(room);
    room->played = menu_exercise(&room->menu);
    room->tapping = song && (room->wants_taps || song->basis == BEAT_UNKNOWN);
    room->wants_taps = false;
    if (room->tapping && !room_make_tapping_round(room, song)) {
        return;
    }
    memset(room->notices, 0, sizeof room->notices);
    draw_up_outline(room);
    meter_init(&room->meter);
    room_forget_marks(room);
    room_save_settings(room);
    if (!room->history) {
        room->history = take_store_open_history(&room->studio.listener);
    }
    if (room->wav_path && !(room->wav_written ? path_unused(path, room->wav_path, 2, &fault)
                                              : path_numbered(path, room->wav_path, 1, &fault))) {
        room_notice(room, fault.message);
        return;
    }
    const RoundSetup setup = {room->wav_path ? path->text : NULL, room->history,
                              room->settings.audio_mb, room->demo, room->tapping};
    const bool started = session_start(room->studio.session, &room->played, &setup, &fault);
    room->routine_state = started ? room->routine_state : ROUTINE_OFF;
    room_show(room, started ? VIEW_PLAY : VIEW_HOME);
    if (started || room->now->lost) {
        catch_up(room, started, &fault);
    } else {
        room_notice(room, fault.message);
    }
}

void room_start(Room *room) {
    Menu *menu = &room->menu;
    if (*menu->broken.text) {
        room_show(room, VIEW_HOME);
        return;
    }
    if (*menu->entry.name) {
        settings_note_recent(&room->settings, menu->entry.name);
    }
    if (!room_prepare(room)) {
        (menu->entry.routine ? room_begin_routine : room_start_round)(room);
    }
}

void room_stop_round(Room *room, double command_ms) {
    Fault fault;
    catch_up(room, session_stop(room->studio.session, command_ms, &fault), &fault);
}

// A key that the piece has, struck twice between two hesitations, is playing and no command.
static bool is_of_the_piece(const Room *room) {
    const Part *part = room->played.plan.part;
    bool has = false;
    for (size_t i = 0; part && room->remote.on_keys && !has && i < part->notes.count; i++) {
        has = PAD_NOTE_0 + part->notes.items[i].note == room->remote.trigger.number;
    }
    return has;
}

void room_poll(Room *room) {
    Fault fault;
    room_poll_calibration(room);
    const bool was_replaying = room->now && room->now->replaying;
    const Actions pressed =
        room->now ? catch_up(room, session_look(room->studio.session, &fault), &fault) : 0;
    if (!room->now) {
        return;
    }
    room->changed = room->changed || was_replaying != room->now->replaying;
    const Actions struck = remote_tick(&room->remote, &room->settings.bindings, room->now->now_ms);
    if (room->view == VIEW_PLAY) {
        if (pressed >> ACTION_STOP & 1 || (struck >> ACTION_STOP & 1 && !is_of_the_piece(room))) {
            room_stop_round(room, struck >> ACTION_STOP & 1 ? room->remote.began_ms : INFINITY);
        }
        return;
    }
    for (int action = 0; action < ACTION_STOP; action++) {
        if ((pressed | struck) >> action & 1 && room->view != VIEW_PLAY && room->view < VIEW_HELP) {
            room_act(room, (RoomAction)action);
        }
    }
    room_poll_preparation(room);
    room_poll_mapping(room);
    if (room->now) {
        room_poll_rest(room);
    }
}

static void on_notice(void *room, const char *text) {
    room_notice(room, text);
}

static void put_given(Menu *menu, const Exercise *given, const Recipe *recipe) {
    menu_put(menu, given, recipe);
    menu->daily = given->daily;
    menu->seed = given->seeded ? given->seed : menu->seed;
}

bool room_open(Room *room, const Exercise *given, Fault *fault) {
    room->settings.sounds = room->setup.sounds;
    room->library->listener = (Listener){on_notice, room};
    if (!menu_init(&room->menu, room->library, &room->settings, fault) ||
        (room->routine && !menu_open_routine(&room->menu, room->routine, fault))) {
        return false;
    }
    if (!room_connect(room, fault)) {
        if (!room->stays_open || room->studio.found_rig) {
            return false;
        }
        room->lost = phrase("%s", fault->message);
        room_show(room, VIEW_LOST);
    }
    if (given) {
        put_given(&room->menu, given, &room->recipe);
    }
    room->history = take_store_open_history(&room->library->listener);
    menu_study(&room->menu, room->history);
    if (room->settings.is_new && !given && !room->routine) {
        room_offer_sampled_kit(room);
    }
    const bool explains = given && ((given->kind->is_game && !room->demo) ||
                                    (given->song.song && given->song.song->basis == BEAT_UNKNOWN));
    if (explains || !room->now || (!given && !room->routine)) {
        return true;
    }
    room_start(room);
    return room->view != VIEW_HOME || FAIL(fault, "%s", room->notices[0].text);
}

void room_close(Room *room) {
    if (room->now || room->view == VIEW_LOST) {
        room_save_settings(room);
    }
    room_cancel_preparation(room);
    room_forget_shown(room);
    studio_close(&room->studio);
    room->now = NULL;
    room_cancel_calibration(room);
    kit_learning_cleanup(&room->mapping);
    draft_cleanup(&room->draft);
    schedule_cleanup(&room->outline);
    ARRAY_CLEANUP(&room->past);
    ARRAY_CLEANUP(&room->offers);
    overview_cleanup(&room->overview);
    ARRAY_CLEANUP(&room->unmapped.beats);
    history_close(room->history);
    room_forget_marks(room);
    menu_cleanup(&room->menu);
}
