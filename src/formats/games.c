#include "src/formats/games.h"

#include "src/formats/catalogue.h"
#include "src/formats/text.h"
#include "src/formats/tunnel_file.h"

static Drill game_drill(Scoring game, double bpm, const char *title, const char *about) {
    Drill drill = drill_plain(bpm, 1, 0);
    drill.block_count = 1;
    drill.scoring = game;
    TEXT_COPY(drill.name, SCORING_NAMES[game]);
    TEXT_COPY(drill.title, title);
    TEXT_COPY(drill.about, about);
    return drill;
}

static bool read_tunnel(Document document, const char *name, void *object, Fault *fault) {
    (void)name;
    Drill *drill = object;
    TunnelPlan plan;
    if (!tunnel_plan_read(document, &plan, fault)) {
        return false;
    }
    *drill = game_drill(SCORING_TUNNEL, plan.bpm, "Game: Tunnel",
                        "Play steady eighths on one pad: early flies up, late flies down. Accent a "
                        "coin to take it.");
    drill->game.tunnel = plan;
    // A plan of the user's own is not the cave that everyone flies.
    drill->altered = document.bytes != BUILT_IN_GAMES[0].bytes;
    return true;
}

bool tunnel_load(const char *plan, Drill *drill, Fault *fault) {
    return catalogue_load(CATALOGUE_GAMES, plan ? plan : "tunnel", read_tunnel, drill, fault);
}

Drill salvo_drill(SalvoRules rules) {
    Drill drill = game_drill(SCORING_SALVO, 100, "Game: Salvo",
                             "Sink the hidden fleet. One snare stroke in the first bar picks the "
                             "column, and one in the second the row.");
    drill.metre.beats = salvo_bar_beats(&rules);
    drill.game.salvo = rules;
    return drill;
}
