// The practice room as state and actions. A view polls it, sends it what the player asks for, and
// draws it; it needs no logic of its own.
#pragma once

#include "engine/notes/key_sense.h"
#include "engine/scoring/meter.h"
#include "src/app/draft.h"
#include "src/app/menu.h"
#include "src/formats/paths.h"
#include "src/session/kit_learning.h"
#include "src/session/studio.h"

#include <pthread.h>
#include <stdatomic.h>

typedef enum {
    VIEW_HOME,
    VIEW_PLAY,
    VIEW_RESULT,
    VIEW_REST,   // between the rounds of a routine
    VIEW_SOUNDS, // for the pads
    VIEW_KIT,    // what is connected
    VIEW_SUMMARY,
    VIEW_EDIT,
    VIEW_HISTORY,
    VIEW_PREPARE, // a song is being heard through
    VIEW_HELP,
    VIEW_LEARN, // which pads give the commands
    VIEW_MAP,   // which notes the pads send
    VIEW_CALIBRATE,
    VIEW_GRID,
    VIEW_LOST,
    VIEW_COUNT
} View;

// What a view can ask for. The pads can ask for the first of them too.
typedef enum {
    ROOM_START = ACTION_START, // or reconnect; while learning, keep the trigger
    ROOM_NEXT = ACTION_NEXT,
    ROOM_FASTER = ACTION_FASTER,
    ROOM_SLOWER = ACTION_SLOWER,
    ROOM_EXPORT = ACTION_EXPORT, // in the menu, edit; while editing, save
    ROOM_PREVIOUS = ACTION_PREVIOUS,
    ROOM_OUT = ACTION_OUT,
    ROOM_LISTEN = ACTION_LISTEN,
    ROOM_STOP = ACTION_STOP, // or go back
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
    ROOM_SEARCH,
    ROOM_OPEN,
    ROOM_HISTORY,
    ROOM_TAP_SONG,
    ROOM_GRID,
    ROOM_NEW_PART,
    ROOM_MAP,
    ROOM_CALIBRATE,
    ROOM_BY_CABLE,
    ROOM_BY_MODULE,
    ROOM_BY_TAPPING,
    ROOM_PAD_SOUND,
    ROOM_CLICK_SOUND,
    ROOM_CLICK_LOUDER,
    ROOM_CLICK_QUIETER,
    ROOM_PADS_LOUDER,
    ROOM_PADS_QUIETER,
    ROOM_SONG_LOUDER,
    ROOM_SONG_QUIETER,
    ROOM_QUIT,
} RoomAction;

enum { TEMPO_TAPS = 8, NOTICES = 3 };

// What a line of text is being asked for.
typedef enum { TYPING_NONE, TYPING_SEARCH, TYPING_NAME, TYPING_FILE, TYPING_KINDS } Typing;

// The take that a result is of: the last one played, or one from the history.
typedef struct {
    const Take *take; // NULL for none
    const Result *result;
    Standing standing;
    Sounds sounds;
    int tape;
    bool stored; // so these two hold it, and the tape is ours
    Take own_take;
    Result own_result;
} Shown;

typedef struct {
    int64_t id, started_s;
    char label[2 * NAME_SIZE];
    double score; // NaN for none
    const char *remark;
} PastTake;

typedef struct {
    const char *group; // "Drums"
    Sound sound;       // of an effect, only its first unit
    bool is_effect;
} SoundOffer;

typedef enum { ROUTINE_OFF, ROUTINE_RUNNING, ROUTINE_PAUSED } RoutineState;

// A song that is being heard through, on a thread of its own.
typedef struct {
    const Song *song; // NULL for none
    pthread_t thread;
    _Atomic double share;
    atomic_bool cancelled, done;
    bool ok;
    SongScan scan;
    Fault fault;
} Preparation;

typedef struct {
    pid_t pid; // 0 while none runs
    int messages;
    char said[4 * TEXT_SIZE];
} Calibrating;

// Set what comes before the menu, and zero the rest.
typedef struct {
    RigOpener open_rig;
    Library *library; // borrowed

    Setup setup; // its sounds replace the settings' own
    Settings settings;
    const char *wav_path;
    DemoPlayer *demo;    // NULL where a person plays
    Recipe recipe;       // that a given round was made from
    const char *routine; // to start at once; may be NULL
    bool keeps_settings; // false where the file could not be read, and so must not be replaced
    bool stays_open;     // with no server at the start, as if that had been lost

    Menu menu;
    History *history;    // NULL where it cannot be had
    Studio studio;       // closed once the server is lost
    const Snapshot *now; // NULL likewise
    Exercise played;     // in the round under way, or the last one
    Shown shown;
    View view, view_before;
    Field field; // that is being edited
    Typing typing;
    char typed[PATH_SIZE];
    ARRAY(PastTake) past; // the newest first
    size_t past_place;
    ARRAY(SoundOffer) offers;
    size_t offer_place;
    Overview overview; // only its bests, until the history has been opened

    double rest_until_ms;
    Path summary_page; // empty if there is none

    Schedule outline; // of the whole round, where that is known beforehand; else empty
    Draft draft;
    KitLearning mapping;
    Calibrating calibrating;

    Preparation preparation;
    Song unmapped; // a song, from its very start, while its beat is tapped
    bool wants_taps, tapping;

    bool shows_steps; // in place of a result's chart
    bool changed;     // since the view last cleared this
    bool leaving;
    bool wav_written; // so further rounds get names of their own
    Path round_wav;

    Remote remote;
    Action learning;
    RoutineState routine_state;
    Meter meter;
    PartJudgement marks; // of the part's latest bars, while it is played
    double marked_beat;  // how far those go
    size_t marked_messages;
    KeySense senses[MAX_SOURCES]; // of each input
    Kit keys;                     // for those that sound like a keyboard

    // Times are on the core's clock.
    double learnt_ms;
    double lit_ms[PAD_COUNT], key_lit_ms[MIDI_NOTES];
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

const Section *room_section(const Room *room); // that a view should show

double room_rest_left_s(const Room *room);

// Replaces the line that is being typed. ROOM_START accepts it, and ROOM_STOP gives it up.
void room_set_typed(Room *room, const char *text);
void room_open_file(Room *room, const char *wanted); // as menu_open_file; what fails is a notice

// A command that the present view offers.
typedef struct {
    RoomAction action;
    const char *word;
} Control;

// Those that the pads can give, and then those that they cannot.
size_t room_controls(const Room *room, Control controls[ACTION_COUNT]);
size_t room_more_controls(const Room *room, Control controls[ACTION_COUNT]);

// The letters and signs that are commands. A view adds Enter, Esc and the arrows.
bool room_action_of_key(int key, RoomAction *action);
const char *room_key_name(RoomAction action); // empty for none

enum { KEY_HELP_LINES = 15 };
extern const char *const KEY_HELP[KEY_HELP_LINES][2];

// What gives it from the instrument: "crash", "C"; empty for nothing. `*twice` is false for a
// footswitch.
Phrase room_trigger_name(const Room *room, Action action, bool *twice);

Phrase room_heading(const Room *room); // what the present view is about

// For a view that has a pointer. The first goes to the menu, the history or the kit, unless that
// would break into something.
bool room_can_go(const Room *room);
void room_go(Room *room, View view);
void room_pick(Room *room, Shelf shelf, size_t place);
void room_turn(Room *room, Field field, int32_t notches);
void room_press_step(Room *room, int32_t lane, int32_t slot);
bool room_set_sounds(Room *room, const Sounds *sounds); // what fails is a notice

// Of the list of sounds.
Phrase phrase_offer(const SoundOffer *offer);
bool room_uses_offer(const Room *room, const SoundOffer *offer);

// These read the history afresh, for a view that shows it: the bests, or all of `overview`.
void room_study_bests(Room *room);
void room_study_progress(Room *room);
Phrase room_best_of(const Room *room, const Entry *entry); // empty for none

void room_lights(const Room *room, bool pads[PAD_COUNT], bool keys[MIDI_NOTES]);
