// Bots play the real generator and rules, to show how hard each sector is.
#pragma once

#include "engine/games/tunnel/bot.h"
#include "engine/games/tunnel/missions.h"

enum {
    AUDIT_DAYS = 24,
    AUDIT_RUNS = 100,   // by each bot on each day
    AUDIT_SECTORS = 64, // a run that gets further counts as dying in the last
    LEAST_ENTRANTS = 50,
    EARLY_POINTS = 8,
    MISSION_SECTORS = 3, // runs are cut off after these to try the missions
};

typedef struct {
    double median_score, reach_100_pct, early_death_pct;
    double fate_pct[FATE_COUNT];
    int32_t sectors; // that enough runs entered
    double sector_death_pct[AUDIT_SECTORS];
    // The most runs that any day needed; infinite if one did not get there.
    double mission_runs[MISSION_COUNT];
} BotReport;

typedef struct {
    BotReport bots[BOT_COUNT];
    int32_t sectors; // the most of any bot
    double placed_per_second[AUDIT_SECTORS][THING_COUNT];
} TunnelAudit;

// Over the days from this one on. False when memory runs out.
bool tunnel_audit(const TunnelPlan *plan, uint64_t yyyymmdd, TunnelAudit *audit);
