#include "src/cli/commands.h"
#include "src/cli/console.h"
#include "src/cli/plain_round.h"
#include "src/cli/plain_routine.h"
#include "src/cli/request.h"
#include "src/jack/rig.h"
#include "src/playback/sounds.h"
#include "src/tui/paint.h"
#include "src/tui/practice.h"

static bool on_screen(const Options *options, Screen screen, Room *room, Fault *fault) {
    if (!options_have(options, GROUP_ROUND)) {
        return screen(room, NULL, console_stop_requested, fault);
    }
    Exercise exercise;
    room->recipe = options_recipe(options);
    if (!round_make(&room->recipe, room->library, SCREEN_RETURN_BARS, &exercise, fault) ||
        !request_hear_song(&exercise, fault)) {
        return false;
    }
    // The screen keeps a level's range, so that it can draw the next round from it.
    Exercise seeded = exercise;
    if (!request_seed(options, &seeded, fault)) {
        return false;
    }
    seeded.bpm = exercise.bpm;
    seeded.high_bpm = exercise.high_bpm;
    seeded.drawn_from_bpm[0] = seeded.drawn_from_bpm[1] = 0;
    return screen(room, &seeded, console_stop_requested, fault);
}

// With no round named, the one that the screen would open on. A script always gets an easy one.
static bool choose_round(const Options *options, Room *room, Exercise *exercise, Fault *fault) {
    if (options_have(options, GROUP_ROUND) || option(options, FLAG_JSON)) {
        const char *repeat = option(options, FLAG_REPEAT);
        const bool ok = request_drill(options, exercise, fault);
        if (ok && repeat && strcasecmp(repeat, "endless") == 0) {
            exercise->drill.repeats = REPEAT_ENDLESS;
        }
        return ok;
    }
    if (!menu_init(&room->menu, room->library, &room->settings, fault)) {
        return false;
    }
    History *history = history_open(HISTORY_EXISTING, fault);
    menu_study(&room->menu, history);
    history_close(history);
    *exercise = menu_exercise(&room->menu);
    exercise->return_bars = 0;
    return !*room->menu.broken.text || FAIL(fault, "%s", room->menu.broken.text);
}

static bool in_plain_lines(const Options *options, const Exercise *game, Room *room, Fault *fault) {
    Exercise exercise;
    for (int i = 0; i < NOTICES && *room->notices[i].text; i++) {
        console_say("%s", room->notices[i].text);
    }
    if (room->routine) {
        return plain_routine_run(room, option(options, FLAG_JSON), fault);
    }
    const bool ok =
        (game ||
         (choose_round(options, room, &exercise, fault) && request_ready_song(&exercise, fault))) &&
        plain_round_run(&(PlainRound){&room->setup, game ? game : &exercise, room->wav_path, NULL,
                                      option(options, FLAG_JSON), room->settings.audio_mb},
                        fault);
    menu_cleanup(&room->menu);
    return ok;
}

Screen screen_of_terminal(const Options *options) {
    return option(options, FLAG_JSON) || !paint_is_possible() ? NULL : practice_run;
}

bool play_exercise(const Options *options, const Exercise *game, Screen screen, Fault *fault) {
    Room room = {.open_rig = rig_open_jack,
                 .library = request_library(),
                 .wav_path = option(options, FLAG_WAV)};
    Kit kit;
    room.keeps_settings = settings_load(&room.settings, fault);
    if (!room.keeps_settings) {
        const Phrase notice = phrase(
            "%s. Until that is mended, settings are neither used nor saved.", fault->message);
        room_notice(&room, notice.text);
    }
    if (sounds_forget_missing_click(&room.settings.sounds)) {
        room_notice(&room, "The file of your click has gone, so it is the beep again.");
    }
    if (!request_routine(options, &room.routine, fault) ||
        !request_setup(options, &room.settings.sounds, &room.setup, &kit, fault)) {
        return false;
    }
    console_catch_signals();
    if (!screen) {
        return in_plain_lines(options, game, &room, fault);
    }
    const bool ok = game ? screen(&room, game, console_stop_requested, fault)
                         : on_screen(options, screen, &room, fault);
    if (ok && console_stop_requested()) {
        console_say("Interrupted. `tempolock history` has what you played.");
    }
    return ok;
}

static bool run(const Options *options, Fault *fault) {
    return play_exercise(options, NULL, screen_of_terminal(options), fault);
}

const CommandSpec PLAY_COMMAND = {
    .name = "play",
    .arguments = "",
    .summary = "Play a round on your kit or keyboard",
    .examples = {"play --level medium --daily", "play --routine warm-up",
                 "play --song song.mp3 --loop 9-16 --speed 75",
                 "play --part single-paradiddle --preset speed-trainer",
                 "play --bpm 96 --audible 2 --silent 8 --wav take.wav",
                 "play --midi-in a2j:kit --latency-ms 3 --json"},
    .groups = GROUP_ROUND | GROUP_KIT | GROUP_PORTS | GROUP_SOUND | GROUP_CLICK | GROUP_WAV |
              GROUP_DAW | GROUP_ROUTINE,
    .run = run,
};
