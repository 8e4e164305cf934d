// The practice room: what the screens show, and what keys and pads do to it. It draws nothing.
#pragma once

#include "engine/notes/key_sense.h"
#include "engine/scoring/meter.h"
#include "src/app/menu.h"
#include "src/report/wording.h"
#include "src/session/demo_player.h"
#include "src/session/round.h"

typedef enum { VIEW_HOME, VIEW_PLAY, VIEW_RESULT, VIEW_HELP, VIEW_LEARN, VIEW_LOST } View;

enum { TEMPO_TAPS = 8, NOTICES = 3 };

typedef struct {
    Setup setup;
    Settings settings;
    bool keeps_settings; // false where the file could not be read, and so must not be replaced
    const char *wav_path;
    bool wav_written; // so further rounds get names of their own
    Path round_wav;
    DemoPlayer *demo; // NULL where a person plays

    Menu menu;
    History *history; // NULL where it cannot be had
    Rig *rig;         // NULL once the server is lost
    Round *round;     // under way, or the last one
    View view, view_before;
    bool shows_steps; // in place of a result's chart
    bool changed;     // since it was last drawn
    bool leaving;

    Remote remote;
    Actions due; // from a footswitch, until the poll that heard it is over
    Action learning;
    double learnt_ms;

    Meter meter;
    KeySense senses[MAX_SOURCES]; // of each input

    // Times are on the core's clock.
    double lit_ms[PAD_COUNT];
    double taps_ms[TEMPO_TAPS]; // the latest first
    int32_t tap_count;
    Phrase notices[NOTICES]; // the latest first
    Phrase lost;             // why the server is
} Room;

// `setup.sounds` replaces the settings' own. Close it either way.
bool room_open(Room *room, const Drill *given, Fault *fault);
void room_close(Room *room);

// Moves the round on, and acts on what the pads have asked for.
void room_poll(Room *room);

void room_act(Room *room, Action action);
void room_show(Room *room, View view);
void room_notice(void *context, const char *text);

void room_change_tempo(Room *room, double by_bpm);
void room_tap_tempo(Room *room, double ms);
void room_set_sounds(Room *room, const Sounds *sounds);
void room_learn_next(Room *room); // leaves the present action's trigger as it is

double room_now_ms(const Room *room);
bool room_hears_keys(const Room *room, size_t input); // by its map, or by how it is played
bool room_is_tapping_tempo(const Room *room);

// The section that the screen should show. A gap shows from just after the last click before it, so
// that the change of picture marks no beat.
const Section *room_section(const Room *room);
