#include "src/app/room.h"

#include "engine/base/maths.h"
#include "src/formats/paths.h"
#include "src/formats/text.h"
#include "src/report/export.h"

#define PAD_TEMPO_STEP_BPM 5.0
#define TAP_TEMPO_MS 3000.0  // a longer wait starts the tapping afresh
#define LEARN_PAUSE_MS 600.0 // so that one stroke's bounce is not taken for the next answer

void room_notice(void *context, const char *text) {
    Room *room = context;
    memmove(room->notices + 1, room->notices, (NOTICES - 1) * sizeof *room->notices);
    room->notices[0] = phrase("%s", text);
    room->changed = true;
}

static double ms_of_frame(const Room *room, int64_t frame) {
    return 1000.0 * (double)frame / room->rig->driver->rate_hz;
}

// As a stroke played now would be stamped.
double room_now_ms(const Room *room) {
    return room->rig ? ms_of_frame(room, core_frame(room->rig->driver->core) -
                                             rig_longest_latency_frames(room->rig))
                     : 0;
}

void room_show(Room *room, View view) {
    room->view_before = room->view;
    room->view = view;
    room->learning = ACTION_START;
    room->tap_count = 0;
    room->changed = true;
}

const Section *room_section(const Room *room) {
    const Schedule *schedule = &room->round->take.schedule;
    const double beat = round_heard_beat(room->round);
    const Section *coming = schedule_section_at(schedule, beat + 0.4);
    return section_is_gap(coming) ? coming : schedule_section_at(schedule, beat);
}

static void save_settings(Room *room) {
    Fault fault;
    if (room->keeps_settings && !settings_save(&room->settings, &fault)) {
        room->keeps_settings = false;
        room_notice(room, fault.message);
    }
}

void room_change_tempo(Room *room, double by_bpm) {
    menu_set_tempo(&room->menu, fmax(MIN_BPM, round(menu_drill(&room->menu).bpm + by_bpm)));
    room_show(room, VIEW_HOME);
}

bool room_is_tapping_tempo(const Room *room) {
    return room->tap_count > 0 && room_now_ms(room) - room->taps_ms[0] < TAP_TEMPO_MS;
}

void room_tap_tempo(Room *room, double ms) {
    if (room->tap_count > 0 && ms - room->taps_ms[0] < MS_PER_MINUTE / MAX_BPM / 2) {
        return; // struck together with the last
    }
    const double interval_ms = ms - room->taps_ms[0];
    const double before_ms = room->taps_ms[0] - room->taps_ms[1];
    // A very different interval, such as the one from the key to the first pad, starts a new count.
    const bool breaks = room->tap_count > 1 && fabs(interval_ms / before_ms - 1) > 0.3;
    room->tap_count = !room_is_tapping_tempo(room) ? 0 : breaks ? 1 : room->tap_count;
    memmove(room->taps_ms + 1, room->taps_ms, (TEMPO_TAPS - 1) * sizeof *room->taps_ms);
    room->taps_ms[0] = ms;
    room->tap_count += room->tap_count < TEMPO_TAPS;
    if (room->tap_count > 2) {
        menu_set_tempo(&room->menu, round(MS_PER_MINUTE * (room->tap_count - 1) /
                                          (ms - room->taps_ms[room->tap_count - 1])));
    }
    room->changed = true;
}

void room_set_sounds(Room *room, const Sounds *sounds) {
    Fault fault;
    if (room->rig && !rig_set_sounds(room->rig, sounds, &fault)) {
        room_notice(room, fault.message);
        return;
    }
    room->setup.sounds = room->settings.sounds = *sounds;
}

void room_learn_next(Room *room) {
    room->learnt_ms = room_now_ms(room);
    room->changed = true;
    if (++room->learning == ACTION_COUNT) {
        save_settings(room);
        room_show(room, VIEW_HOME);
    }
}

static void learn(Room *room, Trigger trigger, double ms) {
    Trigger *bound = room->settings.bindings.of;
    if (trigger.kind == TRIGGER_NONE || ms - room->learnt_ms < LEARN_PAUSE_MS) {
        return;
    }
    // Only stop can share a trigger, since no other action is open during a round.
    for (int other = 0; other < ACTION_STOP && room->learning != ACTION_STOP; other++) {
        if (bound[other].kind == trigger.kind && bound[other].number == trigger.number) {
            bound[other].kind = TRIGGER_NONE;
        }
    }
    bound[room->learning] = trigger;
    room_learn_next(room);
}

static void move_meter(Room *room, int64_t frame, Pad pad, uint8_t velocity) {
    const Round *round = room->round;
    if (round->builder.started) {
        meter_hear(&room->meter, room_section(room)->grid, &round->take.tempo,
                   &(Hit){.ms = take_builder_ms(&round->builder, frame),
                          .velocity = velocity,
                          .pad = pad});
    }
}

bool room_hears_keys(const Room *room, size_t input) {
    const Source *source = &room->rig->inputs.items[input].source;
    return source->kit.notes.pitched == PITCHED_ALWAYS ||
           (source_is_guessed(source) && key_sense_is_keys(&room->senses[input]));
}

static void on_message(void *context, uint8_t input, int64_t frame, MidiMessage message) {
    Room *room = context;
    const Input *from = &room->rig->inputs.items[input];
    const NoteMap *notes = &from->source.kit.notes;
    const double ms = ms_of_frame(room, frame);
    const Actions actions =
        remote_hear(&room->remote, &room->settings.bindings, notes, ms, message);
    room->due |= room->view == VIEW_LEARN ? 0 : actions;
    if (room->view == VIEW_LEARN && (midi_is_hit(message) || room->remote.just_pressed)) {
        learn(room, trigger_of(notes, message), ms);
        remote_reset(&room->remote, ms);
    }
    key_sense_hear(&room->senses[input], ms, message, true);
    if (!midi_is_hit(message)) {
        return;
    }
    const bool heard_as_keys = notes->pitched != PITCHED_ALWAYS && room_hears_keys(room, input);
    const Pad pad =
        heard_as_keys ? ZONES[zone_of_key(message.key)].pad : kit_pad(notes, message.key);
    room->lit_ms[pad] = room_now_ms(room);
    room->changed = true;
    if (room->view == VIEW_PLAY && !section_is_gap(room_section(room))) {
        move_meter(room, frame, pad, message.value);
    } else if (room->view == VIEW_HOME && room_is_tapping_tempo(room)) {
        room_tap_tempo(room, ms);
        remote_reset(&room->remote, ms);
    }
}

static bool connect_rig(Room *room, Fault *fault) {
    room->rig = rig_new(&room->setup, (Listener){room_notice, on_message, room}, fault);
    if (!room->rig) {
        return false;
    }
    for (int pad = 0; pad < PAD_COUNT; pad++) {
        room->lit_ms[pad] = -INFINITY;
    }
    room->learnt_ms = -INFINITY;
    remote_reset(&room->remote, room_now_ms(room));
    return true;
}

static void start_round(Room *room) {
    const Drill drill = menu_drill(&room->menu);
    Path *path = &room->round_wav;
    Fault fault;
    round_free(room->round);
    room->round = NULL;
    memset(room->notices, 0, sizeof room->notices);
    if (!room->history) {
        room->history = take_store_open_history(&room->rig->listener);
    }
    if (!room->wav_path || (room->wav_written ? path_unused(path, room->wav_path, 2, &fault)
                                              : path_numbered(path, room->wav_path, 1, &fault))) {
        room->round = round_new(room->rig, &drill,
                                &(RoundSetup){room->demo ? ORIGIN_DEMO : ORIGIN_LIVE,
                                              room->wav_path ? path->text : NULL, room->history,
                                              room->settings.audio_mb},
                                &fault);
    }
    if (!room->round) {
        room_notice(room, fault.message);
    }
    meter_init(&room->meter);
    room_show(room, room->round ? VIEW_PLAY : VIEW_HOME);
    save_settings(room);
}

static void round_ended(Room *room) {
    const Round *round = room->round;
    if (round->match.game == SCORING_TUNNEL) {
        menu_study(&room->menu, room->history);
    } else if (round->match.game == SCORING_SALVO) {
        menu_reseed(&room->menu); // that fleet is no longer hidden
    }
    if (room->wav_written && take_has_begun(&round->take) && !*room->notices[0].text) {
        room_notice(room, phrase("Wrote %s", room->round_wav.text).text);
    }
    room->wav_written = room->wav_written || (room->wav_path && take_has_begun(&round->take));
    // With nothing played, or stopped in the count-in, there is nothing to look at.
    const bool ran_out = round->take.complete && round->progress.finished;
    const bool played = round->result.hits.count > 0 && take_has_begun(&round->take);
    room_show(room, round->scored && (ran_out || played) ? VIEW_RESULT : VIEW_HOME);
}

static void stop_round(Room *room, int64_t command_frame) {
    Fault fault;
    if (!round_stop(room->round, command_frame, &fault)) {
        room_notice(room, fault.message);
    }
    round_ended(room);
}

static void reconnect(Room *room) {
    Fault fault;
    if (connect_rig(room, &fault)) {
        room_show(room, VIEW_HOME);
    } else {
        room->lost = phrase("%s", fault.message);
    }
}

// The sound, the notes and a page, into the working folder, under a name that is free.
static void export_round(Room *room) {
    static const struct {
        Form form;
        const char *extension;
    } FORMS[] = {{FORM_WAV, "wav"}, {FORM_MIDI, "mid"}, {FORM_HTML, "html"}};
    const Round *round = room->round;
    Export job = {.audio = {.format = {round->take.rate_hz, 2, 24},
                            .sounds = room->setup.sounds,
                            .tape = round->store.tape}};
    Path paths[COUNT_OF(FORMS)];
    Fault fault;
    bool all_free = false;
    for (int number = 1; !all_free; number++) {
        all_free = true;
        for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
            path_numbered(
                &paths[i],
                phrase("tempolock-take-%lld.%s", (long long)round->take.id, FORMS[i].extension)
                    .text,
                number, &fault);
            all_free = all_free && path_is_free(paths[i].text, &fault);
            job.paths[FORMS[i].form] = paths[i].text;
        }
    }
    const bool ok = export_take(&round->take, &round->result, &job, &fault);
    room_notice(room, ok ? phrase("Wrote %s, .mid and .html", paths[0].text).text : fault.message);
}

// On to another round of a level or from the coach, or to the next drill.
static void next(Room *room) {
    const Drill drill = menu_drill(&room->menu);
    menu_study(&room->menu, room->history);
    if (room->view == VIEW_RESULT &&
        (menu_is_level(&room->menu) || drill.coached || scoring_is_game(drill.scoring)) &&
        !drill.daily) {
        menu_set_tempo(&room->menu, 0);
        menu_reseed(&room->menu);
    } else {
        menu_move(&room->menu, 1);
    }
    room_show(room, VIEW_HOME);
}

void room_act(Room *room, Action action) {
    room->changed = true;
    if (room->view == VIEW_LOST && action == ACTION_START) {
        reconnect(room);
    } else if (room->view == VIEW_PLAY && action == ACTION_STOP) {
        stop_round(room, NO_COMMAND_FRAME);
    } else if (room->view != VIEW_HOME && room->view != VIEW_RESULT) {
        return;
    } else if (action == ACTION_START) {
        start_round(room);
    } else if (action == ACTION_NEXT) {
        next(room);
    } else if (action == ACTION_EXPORT && room->view == VIEW_RESULT) {
        export_round(room);
    } else if (action == ACTION_FASTER || action == ACTION_SLOWER) {
        room_change_tempo(room, action == ACTION_FASTER ? PAD_TEMPO_STEP_BPM : -PAD_TEMPO_STEP_BPM);
    }
}

static void lose_rig(Room *room, const Fault *fault) {
    room->lost = phrase("%s", fault->message);
    room->wav_written =
        room->wav_written || (room->wav_path && room->round && take_has_begun(&room->round->take));
    round_free(room->round);
    rig_free(room->rig);
    room->round = NULL;
    room->rig = NULL;
    room_show(room, VIEW_LOST);
}

void room_poll(Room *room) {
    if (!room->rig) {
        return;
    }
    Fault fault;
    const double now_ms = room_now_ms(room);
    if (!round_poll(room->rig, room->round, &fault)) {
        Fault ignored;
        if (!rig_tend(room->rig, &ignored)) {
            lose_rig(room, &fault);
            return;
        }
        room_notice(room, fault.message);
    }
    if (room->view == VIEW_PLAY && room->demo &&
        !demo_player_follow(room->demo, room->round, &fault)) {
        room_notice(room, fault.message);
    }
    if (room->view == VIEW_PLAY && room->round->over) {
        round_ended(room);
        remote_reset(&room->remote, now_ms);
        room->due = 0;
    }
    const Actions struck = remote_tick(&room->remote, &room->settings.bindings, now_ms);
    const Actions due = room->due | struck;
    const bool playing = room->view == VIEW_PLAY;
    if (playing && struck >> ACTION_STOP & 1) {
        stop_round(room, nearest(room->remote.began_ms * room->rig->driver->rate_hz / 1000));
    }
    room->due = 0;
    for (int action = 0; action < ACTION_COUNT; action++) {
        if (due >> action & 1 && playing == (action == ACTION_STOP)) {
            room_act(room, (Action)action);
        }
    }
}

bool room_open(Room *room, const Drill *given, Fault *fault) {
    room->settings.sounds = room->setup.sounds;
    room->changed = true;
    if (!menu_init(&room->menu, &room->settings, given,
                   &(Listener){.notice = room_notice, .context = room}, fault) ||
        !connect_rig(room, fault)) {
        return false;
    }
    room->history = take_store_open_history(&room->rig->listener);
    menu_study(&room->menu, room->history);
    return true;
}

void room_close(Room *room) {
    if (room->menu.drills.count && (room->rig || room->view == VIEW_LOST)) {
        save_settings(room);
    }
    round_free(room->round);
    rig_free(room->rig);
    history_close(room->history);
    menu_cleanup(&room->menu);
}
