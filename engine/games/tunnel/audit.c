#include "engine/games/tunnel/audit.h"

#include "engine/base/maths.h"
#include "engine/base/rng.h"
#include "engine/base/statistics.h"

enum { ALL_RUNS = AUDIT_DAYS * AUDIT_RUNS };

typedef struct {
    double scores[ALL_RUNS];
    int32_t runs, deaths[AUDIT_SECTORS];
} Record;

static uint64_t next_day(uint64_t yyyymmdd) {
    const int32_t year = (int32_t)(yyyymmdd / 10000);
    const int32_t month = (int32_t)(yyyymmdd / 100 % 100);
    const uint64_t tomorrow = target_daily_seed(year, month, (int32_t)(yyyymmdd % 100) + 1);
    return tomorrow ? tomorrow : target_daily_seed(year + month / 12, month % 12 + 1, 1);
}

static void note_run(const Flight *flight, Record *record, BotReport *report) {
    const int32_t sector = flight_sector(flight);
    record->scores[record->runs++] = flight->score;
    record->deaths[sector < AUDIT_SECTORS ? sector : AUDIT_SECTORS - 1]++;
    report->fate_pct[flight->fate] += 100.0 / ALL_RUNS;
    report->reach_100_pct += flight->score >= 100 ? 100.0 / ALL_RUNS : 0;
    report->early_death_pct += flight->score <= EARLY_POINTS ? 100.0 / ALL_RUNS : 0;
}

static bool play_day(const Cave *cave, const Bot *bot, Rng *rng, Record *record,
                     BotReport *report) {
    bool ok = true;
    for (int run = 0; ok && run < AUDIT_RUNS; run++) {
        Flight flight;
        ok = flight_init(&flight, cave) && bot_fly(bot, rng_next(rng), &flight, NULL);
        if (ok) {
            note_run(&flight, record, report);
        }
        flight_cleanup(&flight);
    }
    return ok;
}

// Every run ends halfway through the third sector, if not before.
static bool try_missions(Cave cave, const Bot *bot, Rng *rng, BotReport *report) {
    const size_t notes = (size_t)plan_note_at(&cave.plan, MISSION_SECTORS - 0.5);
    const size_t whole_bars = (notes + NOTES_PER_BAR - 1) / NOTES_PER_BAR * NOTES_PER_BAR;
    cave.spots.count = whole_bars < cave.spots.count ? whole_bars : cave.spots.count;
    int32_t done[MISSION_COUNT] = {0};
    bool ok = true;
    for (int run = 1; ok && run <= AUDIT_RUNS; run++) {
        Flight flight;
        ok = flight_init(&flight, &cave) && bot_fly(bot, rng_next(rng), &flight, NULL);
        for (int mission = 0; mission < MISSION_COUNT; mission++) {
            if (done[mission] < MISSIONS[mission].goal) {
                done[mission] += mission_count((Mission)mission, &flight.totals);
                const bool failed = run == AUDIT_RUNS && done[mission] < MISSIONS[mission].goal;
                report->mission_runs[mission] =
                    fmax(report->mission_runs[mission], failed ? INFINITY : (double)run);
            }
        }
        flight_cleanup(&flight);
    }
    return ok;
}

static void sum_up(Record *record, BotReport *report) {
    report->median_score = median(record->scores, ALL_RUNS);
    for (int32_t entrants = ALL_RUNS; entrants >= LEAST_ENTRANTS; report->sectors++) {
        report->sector_death_pct[report->sectors] =
            100.0 * record->deaths[report->sectors] / entrants;
        entrants -= record->deaths[report->sectors];
    }
}

bool tunnel_audit(const TunnelPlan *plan, uint64_t yyyymmdd, TunnelAudit *audit) {
    *audit = (TunnelAudit){0};
    Record *records = calloc(BOT_COUNT, sizeof *records);
    bool ok = records != NULL;
    for (int day = 0; ok && day < AUDIT_DAYS; day++, yyyymmdd = next_day(yyyymmdd)) {
        Cave cave;
        Rng rng = {yyyymmdd << 32};
        ok = cave_init(&cave, plan, yyyymmdd);
        for (size_t note = 0;
             note < cave.spots.count && cave.spots.items[note].sector < AUDIT_SECTORS; note++) {
            const Spot *spot = &cave.spots.items[note];
            audit->placed_per_second[spot->sector][spot->thing] += 1 / plan->sector_s / AUDIT_DAYS;
        }
        for (int bot = 0; ok && bot < BOT_COUNT; bot++) {
            ok = play_day(&cave, &BOTS[bot], &rng, &records[bot], &audit->bots[bot]) &&
                 try_missions(cave, &BOTS[bot], &rng, &audit->bots[bot]);
        }
        cave_cleanup(&cave);
    }
    for (int bot = 0; ok && bot < BOT_COUNT; bot++) {
        sum_up(&records[bot], &audit->bots[bot]);
        audit->sectors =
            audit->bots[bot].sectors > audit->sectors ? audit->bots[bot].sectors : audit->sectors;
    }
    free(records);
    return ok;
}
