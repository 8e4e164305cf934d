// The games' commands. Each sets up its drill, and leaves the rest to `play` and `demo`.
#include "src/cli/commands.h"
#include "src/cli/request.h"
#include "src/formats/games.h"

#define LIVE_GROUPS (GROUP_SEED | GROUP_KIT | GROUP_PORTS | GROUP_SOUND | GROUP_CLICK | GROUP_WAV)

static bool request_salvo(const Options *options, Drill *drill, Fault *fault) {
    SalvoRules rules = DEFAULT_SALVO;
    int strength = (int)rules.strength;
    const bool ok =
        option_whole(options, FLAG_SIZE, SMALLEST_BOARD, LARGEST_BOARD, &rules.size, fault) &&
        option_choice(options, FLAG_STRENGTH, STRENGTH_NAMES, STRENGTH_COUNT, &strength, fault);
    rules.strength = (Strength)strength;
    rules.subdivision = option(options, FLAG_SIXTEENTHS) ? 4 : 2;
    rules.silent = option(options, FLAG_SILENT_AIM);
    *drill = salvo_drill(rules);
    return ok;
}

bool game_request(const Options *options, Scoring game, Drill *drill, Fault *fault) {
    if (!(game == SCORING_SALVO ? request_salvo(options, drill, fault)
                                : tunnel_load(option(options, FLAG_PLAN), drill, fault)) ||
        !option_number(options, FLAG_BPM, MIN_BPM, MAX_BPM, &drill->bpm, fault)) {
        return false;
    }
    drill->altered = drill->altered || option(options, FLAG_BPM);
    // The tunnel is the Daily unless another seed is named.
    Options seeded = *options;
    if (game == SCORING_TUNNEL && !option(options, FLAG_SEED) && !option(options, FLAG_DATE)) {
        seeded.flags[FLAG_DAILY] = (StringList){{""}, 1};
    }
    return request_seed(&seeded, drill, fault);
}

static bool run_game(const Options *options, Scoring game, Fault *fault) {
    const char *word = options->words.count ? options->words.items[0] : NULL;
    Drill drill;
    if (word && strcmp(word, "demo") != 0) {
        return FAIL_USAGE(fault, "%s takes demo, and not '%s'", SCORING_NAMES[game], word);
    }
    return game_request(options, game, &drill, fault) &&
           (word ? demo_drill : play_drill)(options, &drill, fault);
}

static bool run_tunnel(const Options *options, Fault *fault) {
    return run_game(options, SCORING_TUNNEL, fault);
}

const CommandSpec TUNNEL_COMMAND = {
    .name = "tunnel",
    .arguments = "[demo] ",
    .summary = "Game: fly through today's cave by playing steady eighths",
    .examples = {"tunnel", "tunnel demo", "tunnel --seed 7 --json"},
    .groups = LIVE_GROUPS | GROUP_TUNNEL,
    .most_words = 1,
    .run = run_tunnel,
};

static bool run_salvo(const Options *options, Fault *fault) {
    return run_game(options, SCORING_SALVO, fault);
}

const CommandSpec SALVO_COMMAND = {
    .name = "salvo",
    .arguments = "[demo] ",
    .summary = "Game: sink a hidden fleet by placing single notes exactly",
    .examples = {"salvo", "salvo --size 10 --strength admiral",
                 "salvo --sixteenths --silent-aim --bpm 80", "salvo demo --bpm 200"},
    .groups = LIVE_GROUPS | GROUP_SALVO,
    .most_words = 1,
    .run = run_salvo,
};
