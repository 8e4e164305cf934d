// The keys that give commands, in the terminal and in the window alike.
#include "src/app/room.h"

static const struct {
    char key;
    RoomAction action;
} KEYS[] = {
    {'n', ROOM_NEXT},         {'e', ROOM_EXPORT},       {'+', ROOM_FASTER},
    {'=', ROOM_FASTER},       {'-', ROOM_SLOWER},       {'v', ROOM_LISTEN},
    {'/', ROOM_SEARCH},       {'o', ROOM_OPEN},         {'h', ROOM_HISTORY},
    {'b', ROOM_TAP_SONG},     {'r', ROOM_OWN_TEMPO},    {'t', ROOM_TAP_TEMPO},
    {'d', ROOM_DAILY},        {'p', ROOM_PARTS},        {'g', ROOM_GUIDE},
    {'w', ROOM_LOOP_WORST},   {'i', ROOM_STEPS},        {'?', ROOM_HELP},
    {'l', ROOM_LEARN},        {'x', ROOM_UNBIND},       {'c', ROOM_CLICK_SOUND},
    {'s', ROOM_PAD_SOUND},    {']', ROOM_CLICK_LOUDER}, {'[', ROOM_CLICK_QUIETER},
    {'.', ROOM_PADS_LOUDER},  {',', ROOM_PADS_QUIETER}, {'>', ROOM_SONG_LOUDER},
    {'<', ROOM_SONG_QUIETER}, {'m', ROOM_MAP},          {'k', ROOM_CALIBRATE},
    {'1', ROOM_BY_CABLE},     {'2', ROOM_BY_MODULE},    {'3', ROOM_BY_TAPPING},
    {'q', ROOM_QUIT},
};

bool room_action_of_key(int key, RoomAction *action) {
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        if (KEYS[i].key == key) {
            *action = KEYS[i].action;
            return true;
        }
    }
    return false;
}

const char *room_key_name(RoomAction action) {
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        if (KEYS[i].action == action) {
            return g_intern_string((char[]){KEYS[i].key, '\0'});
        }
    }
    return action == ROOM_START                        ? "Enter"
           : action == ROOM_PREVIOUS                   ? "Up"
           : action == ROOM_OUT || action == ROOM_STOP ? "Esc"
                                                       : "";
}

const char *const KEY_HELP[KEY_HELP_LINES][2] = {
    {"Enter", "start, or play the same round again"},
    {"Esc", "stop; go back, as far as the groups"},
    {"Up Down", "choose; n is the next round, and p jumps through the parts"},
    {"/ o h", "search; open a song, part or routine from a file; the history"},
    {"e", "edit the round; of a result, export WAV, MIDI and a page here"},
    {"v i", "of a result: listen back; the chart, or each step of the bar"},
    {"g w", "of a part: the guide; loop its worst bars slowly"},
    {"+ - r", "faster and slower by 5 BPM (Right and Left by 1); its own tempo"},
    {"t b", "tap the tempo, on this key or then on a pad; tap a song's beat"},
    {"d", "Daily or Practice"},
    {"c s", "the next click sound; the list of sounds for the pads"},
    {"[ ] , .", "click quieter and louder; pads likewise; < > the song"},
    {"l", "learn which pads or footswitches give the commands"},
    {"Space", "a stroke, when there is no MIDI device"},
    {"q", "quit"},
};
