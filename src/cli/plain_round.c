#include "src/cli/plain_round.h"

#include "src/cli/console.h"
#include "src/cli/print_result.h"
#include "src/history/missions.h"
#include "src/report/game_wording.h"
#include "src/report/wording.h"
#include "src/session/typing.h"

enum { POLL_MS = 50 }; // each waking costs more than a cycle of the click does

// One line a section, and nothing within it: in the silence, movement would give the tempo away.
static void announce(const Round *round, int32_t *announced_beat) {
    static const char *const WORDS[SECTION_KINDS] = {
        "Count-in...", "Play with the click.", "Silence: keep going.",
        "Rest, and come back on the one.", "The click is back."};
    const Section *section = schedule_section_at(&round->take.schedule, round_heard_beat(round));
    if (round->builder.started && section->start_beat > *announced_beat) {
        if (*announced_beat == INT32_MIN || section->kind != section[-1].kind) {
            console_say("%s", WORDS[section->kind]);
        }
        *announced_beat = section->start_beat;
    }
}

static void announce_news(const Round *round, Phrase *announced) {
    const Phrase news = phrase_news(&round->match, round_heard_beat(round));
    if (*news.text && strcmp(news.text, announced->text) != 0) {
        console_say("%s", news.text);
        *announced = news;
    }
}

static bool play_through(const PlainRound *job, Rig *rig, Round *round, Fault *fault) {
    int32_t announced_beat = INT32_MIN;
    Phrase announced_news = {""};
    while (!round->over) {
        typing_strike(rig, round, console_wait(POLL_MS));
        if (!round_poll(rig, round, fault) ||
            (job->demo && !demo_player_follow(job->demo, round, fault))) {
            return false;
        }
        if (console_stop_requested()) {
            return round_stop(round, NO_COMMAND_FRAME, fault) &&
                   (round->take.complete ||
                    FAIL(fault,
                         "interrupted before the end of the round; what was played is kept"));
        }
        announce(round, &announced_beat);
        if (scoring_is_game(round->match.game)) {
            announce_news(round, &announced_news);
        }
    }
    return true;
}

static void introduce(const PlainRound *job, const Rig *rig) {
    const Phrase round = phrase_drill(job->drill);
    if (inputs_device_count(&rig->inputs) == 0) {
        console_say("%s", console_keys_begin()
                              ? "No MIDI device: tap the space bar. It is less exact than a pad."
                              : "No MIDI device, and no terminal for the space bar (which is less "
                                "exact); connect one to midi_in.");
        if (scoring_is_game(job->drill->scoring)) {
            console_say("%s.", typing_help(job->drill->scoring));
        }
    }
    console_say("%s",
                rig->setup.transport == TRANSPORT_FOLLOW
                    ? "Following the transport: the round starts on its next bar, once it rolls."
                    : round.text);
}

bool plain_round_run(const PlainRound *job, Fault *fault) {
    Rig *rig = rig_new(job->setup, (Listener){.notice = console_notice}, fault);
    History *history = rig ? take_store_open_history(&rig->listener) : NULL;
    Round *round = rig ? round_new(rig, job->drill,
                                   &(RoundSetup){job->demo ? ORIGIN_DEMO : ORIGIN_LIVE,
                                                 job->wav_path, history, job->audio_mb},
                                   fault)
                       : NULL;
    bool ok = round != NULL;
    if (round) {
        introduce(job, rig);
        ok = play_through(job, rig, round, fault);
        console_keys_end();
        // Whatever went wrong, the playing is still shown. The first fault is the one to report.
        Fault later;
        if (!job->json) {
            console_say("%s", "");
        }
        ok = round->scored &&
             print_result(&round->take, &round->result, job->json, ok ? fault : &later) && ok;
    }
    if (round && round->store.journal.history && round->take.id && !job->json) {
        const Phrase standing = phrase_standing(&round->store.standing);
        console_say("Stored as take %lld.%s%s", (long long)round->take.id,
                    *standing.text ? " " : "", standing.text);
    }
    if (round && round->match.game == SCORING_TUNNEL && !job->json) {
        const MissionProgress progress = history_missions(history, round->take.started_s);
        for (int i = 0; i < DAILY_MISSIONS; i++) {
            console_say("%s", phrase_mission_progress(&progress, i).text);
        }
    }
    if (ok && job->wav_path && take_has_begun(&round->take)) {
        console_say("Wrote %s", job->wav_path);
    }
    round_free(round);
    history_close(history);
    rig_free(rig);
    return ok;
}
