// The take that is shown: from the round or the history, to the ears and to files.
#include "src/app/inside.h"
#include "src/formats/text.h"
#include "src/history/takes.h"
#include "src/history/tapes.h"
#include "src/playback/sounds.h"
#include "src/report/export.h"

#include <unistd.h>

enum { MOST_PAST_TAKES = 1000 };

void room_forget_shown(Room *room) {
    Shown *shown = &room->shown;
    if (room->now) {
        session_replay(room->studio.session, NULL, &(Fault){0});
    }
    if (shown->stored && shown->tape != NO_TAPE) {
        close(shown->tape);
    }
    result_cleanup(&shown->own_result);
    take_cleanup(&shown->own_take);
    *shown = (Shown){.tape = NO_TAPE};
}

void room_show_played(Room *room) {
    const Snapshot *now = room->now;
    room_forget_shown(room);
    room->shown =
        (Shown){&now->round.take, &now->result, now->standing, room->setup.sounds, now->tape};
}

bool room_show_stored(Room *room) {
    Shown *shown = &room->shown;
    Fault fault;
    if (room->past_place >= room->past.count) {
        return false;
    }
    const int64_t id = room->past.items[room->past_place].id;
    room_forget_shown(room);
    if (!history_load(room->history, id, &shown->own_take, &shown->sounds, &fault) ||
        !history_standing(room->history, id, &shown->standing, &fault) ||
        !(result_init(&shown->own_result, &shown->own_take) || FAIL_MEMORY(&fault))) {
        room_forget_shown(room);
        room_notice(room, fault.message);
        room_show(room, VIEW_HISTORY);
        return false;
    }
    sounds_forget_missing_click(&shown->sounds);
    shown->take = &shown->own_take;
    shown->result = &shown->own_result;
    shown->stored = true;
    shown->tape = tapes_open(id);
    room->played = exercise_of_take(shown->take);
    room->played.plan = shown->take->rules.plan;
    room->played.song = shown->take->rules.song;
    memset(room->notices, 0, sizeof room->notices);
    room_show(room, VIEW_RESULT);
    return true;
}

static void list_take(void *context, const TakeRow *row) {
    Room *room = context;
    PastTake take = {row->id, row->started_s, .score = row->score, .remark = take_row_remark(row)};
    TEXT_CLEAN(take.label, row->label);
    room->changed = ARRAY_PUSH(&room->past, take);
}

void room_list_history(Room *room) {
    Fault fault;
    room->past_place = room->past.count = 0;
    memset(room->notices, 0, sizeof room->notices);
    if (room->history && !history_list(room->history, &(TakeFilter){.most = MOST_PAST_TAKES},
                                       list_take, room, &fault)) {
        room_notice(room, fault.message);
    }
    room_show(room, VIEW_HISTORY);
}

void room_toggle_replay(Room *room) {
    const Shown *shown = &room->shown;
    Fault fault;
    if (!shown->take) {
        return;
    }
    // The module's own sound plays only at the rate that it was recorded at.
    Replay replay = {shown->take, shown->sounds,
                     shown->take->rate_hz == room->now->wiring.rate_hz ? shown->tape : NO_TAPE};
    if (replay.tape == NO_TAPE && replay.sounds.pads.kind == SOUND_NONE) {
        replay.sounds.pads.kind = SOUND_BUILTIN;
    }
    if (!session_replay(room->studio.session, room->now->replaying ? NULL : &replay, &fault)) {
        room_notice(room, fault.message);
    }
}

// The sound, the notes and a page, into the working folder, under a name that is free.
void room_export(Room *room) {
    static const struct {
        Form form;
        const char *extension;
    } FORMS[] = {{FORM_WAV, "wav"}, {FORM_MIDI, "mid"}, {FORM_HTML, "html"}};
    const Take *take = room->shown.take;
    Export job = {.audio = {.format = {take->rate_hz, 2, 24},
                            .sounds = room->shown.sounds,
                            .tape = room->shown.tape}};
    Path paths[COUNT_OF(FORMS)];
    Fault fault;
    bool all_free = false;
    for (int number = 1; !all_free; number++) {
        all_free = true;
        for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
            path_numbered(
                &paths[i],
                phrase("tempolock-take-%lld.%s", (long long)take->id, FORMS[i].extension).text,
                number, &fault);
            all_free = all_free && path_is_free(paths[i].text, &fault);
            job.paths[FORMS[i].form] = paths[i].text;
        }
    }
    g_autofree char *folder = g_get_current_dir();
    const bool ok = export_take(take, room->shown.result, &job, &fault);
    room_notice(room, ok ? phrase("Wrote %s, .mid and .html in %s", paths[0].text, folder).text
                         : fault.message);
}
