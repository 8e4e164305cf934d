#include "src/formats/settings.h"

#include "src/formats/ini_reader.h"
#include "src/formats/paths.h"
#include "src/formats/sound_file.h"
#include "src/formats/text.h"
#include "src/formats/value.h"

#define FILE_NAME "settings.ini"
#define SOUND_FILE_NAME "sound.json" // beside it, for a sound that is more than a word

PadName trigger_name(Trigger trigger) {
    PadName name = {"none"};
    if (trigger.kind == TRIGGER_CONTROL) {
        snprintf(name.text, sizeof name.text, "controller %d", trigger.number);
    }
    return trigger.kind == TRIGGER_PAD ? pad_name(trigger.number) : name;
}

static bool read_trigger(const char *value, Trigger *trigger, Fault *fault) {
    for (int code = 0; code < 3 * PAD_COUNT; code++) {
        *trigger = (Trigger){(TriggerKind)(code / PAD_COUNT), (uint8_t)(code % PAD_COUNT)};
        const PadName name = trigger_name(*trigger);
        if (strcasecmp(name.text, value) == 0) {
            return true;
        }
    }
    return FAIL(fault, "'%s' is not a pad such as crash, nor 'note 60', 'controller 80' or 'none'",
                value);
}

static size_t tempo_index(const Settings *settings, const char *preset) {
    size_t i = 0;
    while (i < settings->tempo_count && strcmp(settings->tempos[i].preset, preset) != 0) {
        i++;
    }
    return i;
}

double settings_tempo(const Settings *settings, const char *preset) {
    const size_t i = tempo_index(settings, preset);
    return i < settings->tempo_count ? settings->tempos[i].bpm : 0;
}

void settings_set_tempo(Settings *settings, const char *preset, double bpm) {
    const size_t i = tempo_index(settings, preset);
    if (i < MOST_TEMPOS) {
        TEXT_COPY(settings->tempos[i].preset, preset);
        settings->tempos[i].bpm = bpm;
        settings->tempo_count += i == settings->tempo_count;
    }
}

void settings_note_recent(Settings *settings, const char *name) {
    size_t place = 0;
    while (place + 1 < MOST_RECENTS && strcmp(settings->recents[place], name) != 0) {
        place++;
    }
    memmove(settings->recents + 1, settings->recents, place * sizeof *settings->recents);
    TEXT_COPY(settings->recents[0], name);
}

// A pad that the file gives to one action is no longer another's by default.
static bool read_control(Settings *settings, const IniEntry *entry, Fault *fault) {
    Trigger *bound = settings->bindings.of;
    const int action = value_choice(entry->key, ACTION_NAMES, ACTION_COUNT, fault);
    if (action < 0 || !read_trigger(entry->value, &bound[action], fault)) {
        return false;
    }
    for (int other = ACTION_PREVIOUS; other < ACTION_STOP && action != ACTION_STOP; other++) {
        if (other != action && bound[other].kind == bound[action].kind &&
            bound[other].number == bound[action].number) {
            bound[other] = (Trigger){0};
        }
    }
    return true;
}

static const char *const THEME_NAMES[THEME_COUNT] = {"system", "light", "dark"};

static bool read_theme(const char *value, Theme *theme, Fault *fault) {
    const int index = value_choice(value, THEME_NAMES, THEME_COUNT, fault);
    *theme = index < 0 ? *theme : (Theme)index;
    return index >= 0;
}

// "92 gap-click"
static bool read_tempo(Settings *settings, const char *value, Fault *fault) {
    char copy[TEXT_SIZE] = "";
    TEXT_COPY(copy, value);
    char *preset = copy;
    double bpm = 0;
    if (!value_number(strsep(&preset, " "), MIN_BPM, MAX_BPM, &bpm, fault)) {
        return false;
    }
    settings_set_tempo(settings, preset ? preset : "", bpm);
    return true;
}

static bool read_sound(const char *text, Sound *sound, Fault *fault) {
    Path path;
    return strcmp(text, SOUND_FILE_NAME) == 0
               ? path_in_config(&path, text, fault) && sound_read_file(sound, path.text, fault)
               : sound_parse(sound, text, fault);
}

static bool on_entry(void *context, const IniEntry *entry, Fault *fault) {
    enum {
        PRESET,
        DAILY,
        TEMPO,
        CLICK,
        CLICK_VOLUME,
        SOUND,
        KIT_VOLUME,
        AUDIO_MB,
        SONG_VOLUME,
        RECENT,
        THEME,
        LANES,
        WELCOMED
    };
    static const char *const KEYS[] = {"preset",       "daily",  "tempo",      "click-sound",
                                       "click-volume", "sound",  "kit-volume", "keep-audio-mb",
                                       "song-volume",  "recent", "theme",      "lanes",
                                       "welcomed"};
    Settings *settings = context;
    settings->is_new = false;
    if (!entry->key) {
        return true;
    }
    if (strcmp(entry->section, "controls") == 0) {
        return read_control(settings, entry, fault);
    }
    switch (value_choice(entry->key, KEYS, COUNT_OF(KEYS), fault)) {
    case PRESET:
        return VALUE_TEXT(entry->text, settings->preset, fault);
    case DAILY:
        return value_switch(entry->value, &settings->daily, fault);
    case TEMPO:
        return read_tempo(settings, entry->text, fault);
    case CLICK:
        return VALUE_TEXT(entry->text, settings->sounds.click, fault);
    case CLICK_VOLUME:
        return value_whole(entry->value, 0, 100, &settings->sounds.click_pct, fault);
    case SOUND:
        return read_sound(entry->text, &settings->sounds.pads, fault);
    case KIT_VOLUME:
        return value_whole(entry->value, 0, 100, &settings->sounds.kit_pct, fault);
    case SONG_VOLUME:
        return value_whole(entry->value, 0, 100, &settings->sounds.song_pct, fault);
    case RECENT:
        settings_note_recent(settings, entry->text);
        return true;
    case THEME:
        return read_theme(entry->value, &settings->theme, fault);
    case LANES:
        return value_switch(entry->value, &settings->in_lanes, fault);
    case WELCOMED:
        return value_switch(entry->value, &settings->welcomed, fault);
    case AUDIO_MB:
        return value_whole(entry->value, 0, MAX_AUDIO_MB, &settings->audio_mb, fault);
    default:
        return false;
    }
}

bool settings_load(Settings *settings, Fault *fault) {
    *settings = (Settings){
        .preset = "easy", .sounds = DEFAULT_SOUNDS, .bindings = DEFAULT_BINDINGS, .audio_mb = 1000};
    Settings read = *settings;
    read.is_new = true;
    if (!ini_read_config(FILE_NAME, on_entry, &read, fault)) {
        return false;
    }
    *settings = read;
    return true;
}

bool settings_save(const Settings *settings, Fault *fault) {
    PendingFile pending;
    const Sound *pads = &settings->sounds.pads;
    const bool is_word = !sound_is_foreign(pads) && pads->control_count == 0;
    Path path;
    if (!(is_word || (path_in_config(&path, SOUND_FILE_NAME, fault) &&
                      sound_write_file(pads, path.text, fault))) ||
        !pending_file_open_config(&pending, FILE_NAME, fault)) {
        return false;
    }
    FILE *file = pending.file;
    fprintf(file, "# The practice screen rewrites this file.\n[practice]\ndaily = %s\n",
            settings->daily ? "yes" : "no");
    ini_write(file, "preset", settings->preset);
    for (size_t i = MOST_RECENTS; i-- > 0;) {
        if (*settings->recents[i]) {
            ini_write(file, "recent", settings->recents[i]);
        }
    }
    for (size_t i = 0; i < settings->tempo_count; i++) {
        char value[TEXT_SIZE];
        snprintf(value, sizeof value, "%.10g %s", settings->tempos[i].bpm,
                 settings->tempos[i].preset);
        if (settings->tempos[i].bpm > 0) {
            ini_write(file, "tempo", value);
        }
    }
    fprintf(file, "\n[sound]\nclick-volume = %d\nkit-volume = %d\nsong-volume = %d\n",
            settings->sounds.click_pct, settings->sounds.kit_pct, settings->sounds.song_pct);
    ini_write(file, "click-sound", settings->sounds.click);
    ini_write(file, "sound", is_word ? SOUND_KIND_NAMES[pads->kind] : SOUND_FILE_NAME);
    fprintf(file, "\n[window]\ntheme = %s\nlanes = %s\nwelcomed = %s\n",
            THEME_NAMES[settings->theme], settings->in_lanes ? "yes" : "no",
            settings->welcomed ? "yes" : "no");
    fprintf(file, "\n[history]\nkeep-audio-mb = %d\n\n[controls]\n", settings->audio_mb);
    for (int action = 0; action < ACTION_COUNT; action++) {
        const PadName name = trigger_name(settings->bindings.of[action]);
        ini_write(file, ACTION_NAMES[action], name.text);
    }
    return pending_file_close(&pending, true, fault);
}
