// What the practice screen remembers, in settings.ini.
#pragma once

#include "engine/base/fault.h"
#include "midi/remote.h"
#include "src/formats/sound.h"

enum { MOST_TEMPOS = 512, MOST_RECENTS = 8 };

// The user's choice of sounds, by name.
typedef struct {
    char click[PATH_SIZE]; // a built-in style, or an audio file
    Sound pads;
    int32_t click_pct, kit_pct, song_pct;
} Sounds;

typedef enum { THEME_SYSTEM, THEME_LIGHT, THEME_DARK, THEME_COUNT } Theme;

#define DEFAULT_SOUNDS ((Sounds){"beep", {SOUND_AUTO}, 70, 70, 70})

typedef struct {
    char preset[NAME_SIZE];
    char recents[MOST_RECENTS][NAME_SIZE]; // the latest first; empty where there is none
    bool daily;
    bool is_new; // there was no file
    Sounds sounds;
    Theme theme;   // of the window
    bool in_lanes; // it shows drum parts, and not as notation
    bool welcomed; // it has shown the kit once
    Bindings bindings;
    int32_t audio_mb; // of the module's sound that the history keeps
    size_t tempo_count;
    struct {
        char preset[NAME_SIZE];
        double bpm;
    } tempos[MOST_TEMPOS];
} Settings;

// No file means the defaults. So does a fault, but then the file should be left as it is.
bool settings_load(Settings *settings, Fault *fault);
bool settings_save(const Settings *settings, Fault *fault);

// The tempo that the user last chose for a preset; 0 for the preset's own.
double settings_tempo(const Settings *settings, const char *preset);
void settings_set_tempo(Settings *settings, const char *preset, double bpm);

void settings_note_recent(Settings *settings, const char *name);

// "crash", "note 60", "controller 80" or "none".
PadName trigger_name(Trigger trigger);
