#include "src/cli/plain_round.h"

#include "src/cli/console.h"
#include "src/cli/live.h"
#include "src/cli/print_result.h"
#include "src/history/missions.h"
#include "src/report/wording.h"
#include "src/session/take_store.h"

#include <math.h>

enum { POLL_MS = 100 }; // each waking costs more than a cycle of the click does

// One line a section, and nothing within it: in the silence, movement would give the tempo away.
static void announce(const RoundCopy *round, int32_t *announced_beat) {
    static const char *const WORDS[SECTION_KINDS] = {
        "Count-in...", "Play with the click.", "Silence: keep going.",
        "Rest, and come back on the one.", "The click is back."};
    const Section *section = schedule_section_at(&round->take.schedule, round->heard_beat);
    if (round->started && section->start_beat > *announced_beat) {
        if (*announced_beat == INT32_MIN || section->kind != section[-1].kind) {
            console_say("%s", round->take.rules.plan.free_bars ? "Begin when you like."
                                                               : WORDS[section->kind]);
        }
        *announced_beat = section->start_beat;
    }
}

static void announce_news(const Snapshot *now, Phrase *announced) {
    const ExerciseKind *kind = now->run.kind;
    const Phrase news = kind->news ? kind->news(&now->run, now->round.heard_beat) : *announced;
    if (*news.text && strcmp(news.text, announced->text) != 0) {
        console_say("%s", news.text);
        *announced = news;
    }
}

static bool play_through(Studio *studio, Fault *fault) {
    int32_t announced_beat = INT32_MIN;
    Phrase announced_news = {""};
    while (studio->now->playing) {
        session_type(studio->session, console_wait(POLL_MS));
        if (console_stop_requested()) {
            return session_stop(studio->session, INFINITY, fault) &&
                   (studio->now->round.take.complete ||
                    FAIL(fault,
                         "interrupted before the end of the round; what was played is kept"));
        }
        if (!live_look(studio, fault)) {
            return false;
        }
        announce(&studio->now->round, &announced_beat);
        announce_news(studio->now, &announced_news);
    }
    return true;
}

static void introduce(const Exercise *exercise, const Wiring *wiring) {
    if (wiring_device_count(wiring) == 0) {
        console_say("%s", console_keys_begin()
                              ? "No MIDI device: tap the space bar. It is less exact than a pad."
                              : "No MIDI device, and no terminal for the space bar (which is less "
                                "exact); connect one to midi_in.");
        if (exercise->kind->keys_help) {
            console_say("%s.", exercise->kind->keys_help);
        }
    }
    console_say("%s",
                wiring->transport == TRANSPORT_FOLLOW
                    ? "Following the transport: the round starts on its next bar, once it rolls."
                    : phrase_exercise(exercise).text);
}

static void say_progress(const Exercise *exercise, const Snapshot *now, History *history) {
    const Take *take = &now->round.take;
    const Phrase standing = phrase_standing(&now->standing);
    if (now->stored) {
        console_say("Stored as take %lld.%s%s", (long long)take->id, *standing.text ? " " : "",
                    standing.text);
    }
    Lines missions = {0};
    if (take->kind->count_missions) {
        const MissionProgress progress = history_missions(history, take->kind, take->started_s);
        take->kind->brief(exercise, &progress, &missions);
    }
    for (size_t i = 0; i < missions.count; i++) {
        console_say("%s", missions.items[i].text);
    }
}

static bool play(const PlainRound *job, Studio *studio, History *history, Fault *fault) {
    const Snapshot *now = studio->now;
    if (!session_start(studio->session, job->exercise,
                       &(RoundSetup){job->wav_path, history, job->audio_mb, job->demo}, fault)) {
        return false;
    }
    introduce(job->exercise, &now->wiring);
    bool ok = play_through(studio, fault);
    console_keys_end();
    live_say_notices(studio);
    if (!job->json) {
        console_say("%s", "");
    }
    // Whatever went wrong, the playing is still shown. The first fault is the one to report.
    ok = now->scored &&
         print_result(&now->round.take, &now->result, job->json, ok ? fault : &(Fault){0}) && ok;
    if (!job->json) {
        say_progress(job->exercise, now, history);
    }
    if (ok && job->wav_path && take_has_begun(&now->round.take)) {
        console_say("Wrote %s", job->wav_path);
    }
    return ok;
}

bool plain_round_run(const PlainRound *job, Fault *fault) {
    Studio studio;
    if (!live_open(&studio, job->setup, fault)) {
        return false;
    }
    History *history = take_store_open_history(&(Listener){console_notice});
    const bool ok = play(job, &studio, history, fault);
    live_close(&studio);
    history_close(history);
    return ok;
}
