// The practice room as state and actions. A view polls it, sends it what the player asks for, and
// draws it; it needs no logic of its own.
#pragma once

#include "engine/notes/key_sense.h"
#include "engine/scoring/meter.h"
#include "src/app/menu.h"
#include "src/formats/paths.h"
#include "src/session/studio.h"

typedef enum { VIEW_HOME, VIEW_PLAY, VIEW_RESULT, VIEW_HELP, VIEW_LEARN, VIEW_LOST } View;

// What a view can ask for. The pads can ask for the first of them too.
typedef enum {
    ROOM_START = ACTION_START, // or reconnect; while learning, keep the trigger
    ROOM_NEXT = ACTION_NEXT,
    ROOM_FASTER = ACTION_FASTER,
    ROOM_SLOWER = ACTION_SLOWER,
    ROOM_EXPORT = ACTION_EXPORT,
    ROOM_STOP = ACTION_STOP, // or go back
    ROOM_UP,
    ROOM_DOWN,
    ROOM_NUDGE_FASTER,
    ROOM_NUDGE_SLOWER,
    ROOM_OWN_TEMPO,
    ROOM_TAP_TEMPO,
    ROOM_DAILY,
    ROOM_PARTS,
    ROOM_GUIDE,
    ROOM_LOOP_WORST,
    ROOM_STEPS,
    ROOM_HELP,
    ROOM_LEARN,
    ROOM_UNBIND,
    ROOM_CLICK_SOUND,
    ROOM_PAD_SOUND,
    ROOM_CLICK_LOUDER,
    ROOM_CLICK_QUIETER,
    ROOM_PADS_LOUDER,
    ROOM_PADS_QUIETER,
    ROOM_QUIT,
} RoomAction;

enum { TEMPO_TAPS = 8, NOTICES = 3 };

// Set what comes before the menu, and zero the rest.
typedef struct {
    RigOpener open_rig;
    Setup setup; // its sounds replace the settings' own
    Settings settings;
    bool keeps_settings; // false where the file could not be read, and so must not be replaced
    const char *wav_path;
    DemoPlayer *demo; // NULL where a person plays

    Menu menu;
    History *history;    // NULL where it cannot be had
    Studio studio;       // closed once the server is lost
    const Snapshot *now; // NULL likewise
    Exercise played;     // in the round under way, or the last one
    View view, view_before;
    bool shows_steps; // in place of a result's chart
    bool changed;     // since the view last cleared this
    bool leaving;
    bool wav_written; // so further rounds get names of their own
    Path round_wav;

    Remote remote;
    Action learning;
    Meter meter;
    PartJudgement marks; // of the part's latest bars, while it is played
    double marked_beat;  // how far those go
    size_t marked_messages;
    KeySense senses[MAX_SOURCES]; // of each input

    // Times are on the core's clock.
    double learnt_ms;
    double lit_ms[PAD_COUNT];
    double taps_ms[TEMPO_TAPS]; // the latest first
    int32_t tap_count;
    Phrase notices[NOTICES]; // the latest first
    Phrase lost;             // why the server is
} Room;

// A `given` round starts at once, unless it has to explain itself first. Close it either way.
bool room_open(Room *room, const Exercise *given, Fault *fault);
void room_close(Room *room);

void room_poll(Room *room); // renews its snapshot, and acts on what the pads have asked for
void room_act(Room *room, RoomAction action);
bool room_type(Room *room, int key); // false if that key is no stroke just now
void room_notice(Room *room, const char *text);

bool room_hears_keys(const Room *room, size_t input); // by its map, or by how it is played
bool room_pad_is_lit(const Room *room, Pad pad);      // for a moment after it is hit
bool room_is_tapping_tempo(const Room *room);
bool room_is_moving(const Room *room); // its picture changes with time alone

// The section that a view should show. A gap shows from just after the last click before it, so
// that the change of picture marks no beat.
const Section *room_section(const Room *room);
