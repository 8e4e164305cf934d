// The commands, one to a file.
#pragma once

#include "engine/exercise/drill.h"
#include "src/cli/options.h"
#include "src/formats/games.h"

typedef struct {
    const char *name;
    const char *arguments; // for the usage line
    const char *summary;
    const char *examples[6]; // without the program's name
    unsigned groups;         // of flags
    size_t most_words;
    bool (*run)(const Options *options, Fault *fault);
} CommandSpec;

extern const CommandSpec PLAY_COMMAND;
extern const CommandSpec DEMO_COMMAND;
extern const CommandSpec TARGET_COMMAND;
extern const CommandSpec SCORE_COMMAND;
extern const CommandSpec CLICK_COMMAND;
extern const CommandSpec PORTS_COMMAND;
extern const CommandSpec DOCTOR_COMMAND;
extern const CommandSpec HISTORY_COMMAND;
extern const CommandSpec EXPORT_COMMAND;
extern const CommandSpec REPORT_COMMAND;
extern const CommandSpec KIT_COMMAND;
extern const CommandSpec PLUGINS_COMMAND;
extern const CommandSpec PRESETS_COMMAND;
extern const CommandSpec PART_COMMAND;
extern const CommandSpec ROUTINE_COMMAND;
extern const CommandSpec CALIBRATE_COMMAND;

extern const CommandSpec TUNNEL_COMMAND;
extern const CommandSpec SALVO_COMMAND;
extern const CommandSpec AUDIT_COMMAND;

// What `play`, `demo` and the games' commands lend one another.
bool game_request(const Options *options, const Game *game, Exercise *exercise, Fault *fault);
bool play_exercise(const Options *options, const Exercise *game, Fault *fault);
bool demo_exercise(const Options *options, const Exercise *exercise, Fault *fault);
