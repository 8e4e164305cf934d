// What the room makes of the pads: lights, the meter, a tapped tempo, and commands.
#include "engine/base/maths.h"
#include "src/app/inside.h"

#define LIT_MS 120.0
#define TAP_TEMPO_MS 3000.0  // a longer wait starts the tapping afresh
#define LEARN_PAUSE_MS 600.0 // so that one stroke's bounce is not taken for the next answer

bool room_pad_is_lit(const Room *room, Pad pad) {
    return room->now && room->now->now_ms - room->lit_ms[pad] < LIT_MS;
}

void room_lights(const Room *room, bool pads[PAD_COUNT], bool keys[MIDI_NOTES]) {
    for (int pad = 0; pad < PAD_COUNT; pad++) {
        pads[pad] = room_pad_is_lit(room, (Pad)pad);
    }
    for (int key = 0; key < MIDI_NOTES; key++) {
        keys[key] = room->now && room->now->now_ms - room->key_lit_ms[key] < LIT_MS;
    }
}

bool room_is_moving(const Room *room) {
    bool moving = room->view == VIEW_PLAY || room->view == VIEW_PREPARE ||
                  (room->view == VIEW_REST && room->routine_state == ROUTINE_RUNNING) ||
                  (room->now && room->now->replaying) || room_is_tapping_tempo(room);
    for (int pad = 0; !moving && pad < PAD_COUNT; pad++) {
        moving = room_pad_is_lit(room, (Pad)pad);
    }
    return moving;
}

bool room_is_tapping_tempo(const Room *room) {
    return room->now && room->tap_count > 0 && room->now->now_ms - room->taps_ms[0] < TAP_TEMPO_MS;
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

void room_learn_next(Room *room) {
    room->learnt_ms = room->now->now_ms;
    room->changed = true;
    if (++room->learning == ACTION_COUNT) {
        room_save_settings(room);
        room_show(room, room->view_before == VIEW_KIT ? VIEW_KIT : VIEW_HOME);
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

bool room_hears_keys(const Room *room, size_t input) {
    const Source *source = &room->now->wiring.inputs[input].source;
    return source->kit.notes.pitched == PITCHED_ALWAYS ||
           (source_is_guessed(source) && key_sense_is_keys(&room->senses[input]));
}

static const NoteMap *notes_of(Room *room, size_t input) {
    const NoteMap *notes = &room->now->wiring.inputs[input].source.kit.notes;
    if (notes->pitched == PITCHED_ALWAYS || !room_hears_keys(room, input)) {
        return notes;
    }
    kit_make_keys(&room->keys);
    return &room->keys.notes;
}

static void hear_hit(Room *room, const Heard *heard) {
    const MidiMessage message = heard->message;
    const Pad pad = kit_pad(notes_of(room, heard->input), message.key);
    const RoundCopy *round = &room->now->round;
    room->lit_ms[pad] = room->now->now_ms;
    room->key_lit_ms[message.key] = pad_is_keys(pad) ? room->now->now_ms : -INFINITY;
    room->changed = true;
    if (room->view == VIEW_PLAY && round->started && !section_is_gap(room_section(room))) {
        meter_hear(&room->meter, room_section(room)->grid, &round->take.tempo,
                   &(Hit){.ms = heard->ms - round->zero_ms, .velocity = message.value, .pad = pad});
    } else if (room->view == VIEW_HOME && room_is_tapping_tempo(room)) {
        room_tap_tempo(room, heard->ms);
        remote_reset(&room->remote, heard->ms);
    }
}

Actions room_listen(Room *room) {
    Actions due = 0;
    for (size_t i = 0; i < room->now->heard.count; i++) {
        const Heard *heard = &room->now->heard.items[i];
        const NoteMap *notes = notes_of(room, heard->input);
        const Actions actions =
            remote_hear(&room->remote, &room->settings.bindings, notes, heard->ms, heard->message);
        if (room->view != VIEW_LEARN) {
            due |= actions;
        } else if (midi_is_hit(heard->message) || room->remote.just_pressed) {
            learn(room, trigger_of(notes, heard->message), heard->ms);
            remote_reset(&room->remote, heard->ms);
        }
        key_sense_hear(&room->senses[heard->input], heard->ms, heard->message, true);
        if (midi_is_hit(heard->message)) {
            hear_hit(room, heard);
        }
    }
    return due;
}
