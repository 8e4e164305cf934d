#include "src/cli/commands.h"
#include "src/cli/request.h"
#include "src/gui/window.h"
#include "src/jack/cards.h"
#include "src/library/rounds.h"

#define DEMO_PART "basic-funk"

static bool nothing_can_sound;

static bool has_card(void) {
    Cards cards = {0};
    const bool found = cards_list(NULL, &cards, &(Fault){0});
    ARRAY_CLEANUP(&cards);
    return found;
}

// Whoever names any wants to hear why it failed, and no demonstration.
static bool names_equipment(const Setup *setup) {
    return setup->server.card || setup->midi_in.count || setup->rtmidi.count || setup->out.count;
}

// The room opens first, since finding a server may mean running the program again.
static bool show(Room *room, const Exercise *given, bool (*stop_requested)(void), Fault *fault) {
    Settings own;
    if (room->demo && settings_load(&own, fault)) {
        room->settings.theme = own.theme;
        room->settings.in_lanes = own.in_lanes;
    }
    room->stays_open = true;
    bool ok = room_open(room, given, fault);
    if (room->demo && nothing_can_sound) {
        room_notice(room, "No sound card was found, so there is nothing to hear.");
    }
    nothing_can_sound =
        ok && !room->now && !room->demo && !names_equipment(&room->setup) && !has_card();
    ok = ok && (nothing_can_sound || window_run(room, stop_requested, fault));
    room_close(room);
    return ok;
}

static bool demonstrate(const Options *options, Fault *fault) {
    const Recipe recipe = recipe_of(RECIPE_PART, DEMO_PART);
    Exercise exercise;
    const bool made =
        options_have(options, GROUP_ROUND)
            ? request_drill(options, &exercise, fault) && request_ready_song(&exercise, fault)
            : round_make(&recipe, request_library(), SCREEN_RETURN_BARS, &exercise, fault);
    return made && demo_exercise(options, &exercise, show, fault);
}

static bool is_set(const char *variable) {
    const char *value = g_getenv(variable);
    return value && *value;
}

static bool open_window(const Options *options, Fault *fault) {
    if (option(options, FLAG_JSON)) {
        return FAIL_USAGE(fault, "a window prints no JSON; `tempolock play --json` does");
    }
    if (!is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY")) {
        return FAIL(fault, "there is no display; `tempolock play` is the same room in a terminal");
    }
    // Software starts at once on every machine, and the pictures are drawn in software anyway.
    g_setenv("GSK_RENDERER", "cairo", false);
    if (option(options, FLAG_DEMO)) {
        return demonstrate(options, fault);
    }
    return play_exercise(options, NULL, show, fault) &&
           (!nothing_can_sound || demonstrate(options, fault));
}

static bool run(char *const argv[], Fault *fault) {
    CommandSpec command = WINDOW_COMMAND;
    command.run = open_window;
    return command_run(&command, argv, argv + 1, fault);
}

int main(int argc, char *argv[]) {
    (void)argc;
    return program_main(argv, run);
}
