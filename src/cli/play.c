#include "src/cli/commands.h"
#include "src/cli/console.h"
#include "src/cli/plain_round.h"
#include "src/cli/request.h"

static bool run(const Options *options, Fault *fault) {
    Drill drill;
    Setup setup;
    Kit kit;
    if (!request_drill(options, &drill, fault) ||
        !request_setup(options, &DEFAULT_SOUNDS, &setup, &kit, fault)) {
        return false;
    }
    console_catch_signals();
    return plain_round_run(
        &(PlainRound){&setup, &drill, option(options, FLAG_WAV), NULL, option(options, FLAG_JSON)},
        fault);
}

const CommandSpec PLAY_COMMAND = {
    .name = "play",
    .arguments = "",
    .summary = "Play a round on your kit or keyboard",
    .examples = {"play --level medium --daily",
                 "play --bpm 96 --audible 2 --silent 8 --wav take.wav",
                 "play --midi-in a2j:kit --latency-ms 3 --json"},
    .groups = GROUP_ROUND | GROUP_KIT | GROUP_PORTS | GROUP_SOUND | GROUP_CLICK | GROUP_WAV,
    .run = run,
};
