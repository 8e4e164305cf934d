#include "src/report/part_wording.h"

#include "src/report/breakdown_wording.h"

#include <math.h>

Phrase phrase_plan(const PartPlan *plan) {
    static const char *const LIMBS[LIMB_COUNT] = {"right hand", "left hand", "right foot",
                                                  "left foot"};
    Phrase text = plan->bars == plan->part->bars ? phrase("%s", plan->part->title)
                  : plan->bars == 1 ? phrase("%s, bar %d", plan->part->title, plan->first_bar + 1)
                                    : phrase("%s, bars %d to %d", plan->part->title,
                                             plan->first_bar + 1, plan->first_bar + plan->bars);
    const char *joint = ", without the";
    for (int limb = 0; limb < LIMB_COUNT; limb++) {
        text = plan->given[limb] ? phrase("%s%s %s", text.text, joint, LIMBS[limb]) : text;
        joint = plan->given[limb] ? " and the" : joint;
    }
    return text;
}

// Bars are those of the round, as in every other finding.
static Phrase phrase_bar(const PartPlan *plan, double beat) {
    const int32_t of_round = (int32_t)(fmax(beat, 0) / plan->part->metre.beats) + 1;
    const int32_t of_part = plan_bar(plan, fmax(beat, 0)) + 1;
    return of_part == of_round || plan->part->bars == 1
               ? phrase("bar %d", of_round)
               : phrase("bar %d (the part's bar %d)", of_round, of_part);
}

static Phrase of_notes(const Finding *found, const PartPlan *plan) {
    const bool keys = plan->part->keys;
    const bool one = found->count == 1;
    const Phrase where =
        phrase("%s %s", one ? " in" : ", first in", phrase_bar(plan, found->beat).text);
    const Phrase on_pad = !found->sure || found->pad == PAD_TAP
                              ? phrase("%s", "")
                              : phrase("%s %s the %s", one ? "" : ", mostly", keys ? "in" : "on",
                                       pad_label(found->pad).text);
    const Phrase notes = phrase_count(found->count, "note");
    switch (found->code) {
    case FINDING_MISSED_NOTES:
        return phrase("You missed %s%s%s.", notes.text, on_pad.text, where.text);
    case FINDING_WRONG_PAD:
        return keys ? phrase("You played %s%s.", phrase_count(found->count, "wrong note").text,
                             where.text)
               : found->sure
                   ? phrase("You played %s on the wrong pad, %sthe %s for the %s%s.", notes.text,
                            one ? "" : "mostly ", pad_label(found->other).text,
                            pad_label(found->pad).text, where.text)
                   : phrase("You played %s on the wrong pad%s.", notes.text, where.text);
    case FINDING_EXTRA_HITS:
        return phrase("You played %s%s%s.",
                      phrase_count(found->count, keys ? "extra note" : "extra hit").text,
                      on_pad.text, where.text);
    case FINDING_HI_HAT_OPENING:
        return phrase("The hi-hat was open for closed, or closed for open, on %s%s.", notes.text,
                      where.text);
    default:
        return phrase("%s came without %s%s.", notes.text,
                      one ? "its grace note" : "their grace notes", where.text);
    }
}

static Phrase of_hands(const Finding *found) {
    const Phrase time = isnan(found->ms) ? phrase("%s", "")
                                         : phrase("%.0f ms %s", fabs(found->ms),
                                                  found->ms < 0 ? "earlier" : "later");
    const Phrase weight = isnan(found->pct) ? phrase("%s", "")
                                            : phrase("%.0f%% %s", fabs(found->pct),
                                                     found->pct < 0 ? "softer" : "louder");
    return phrase("Your left hand is %s%s%s than your right.", time.text,
                  *time.text && *weight.text ? " and " : "", weight.text);
}

Phrase phrase_part_finding(const Finding *finding, const Take *take) {
    const PartPlan *plan = &take->rules.plan;
    switch (finding->code) {
    case FINDING_NOT_THE_PART:
        return finding->count == 0
                   ? phrase("Nothing was played.")
                   : phrase("Too little of this matches the part to say more. %s it more slowly, "
                            "or listen to it first with the guide.",
                            plan->part->keys ? "Check the octave. Then try" : "Try");
    case FINDING_RESTART:
        return phrase("You went back in %s, and played it again.",
                      phrase_bar(plan, finding->beat).text);
    case FINDING_UNEVEN_HANDS:
        return of_hands(finding);
    case FINDING_CRUSHED_DOUBLES:
        return phrase("Your doubles are crushed: the second stroke comes %.0f ms too soon.",
                      -finding->ms);
    case FINDING_UNEVEN_DYNAMICS:
        return phrase("Notes that should be equally loud vary by %.0f%%.", finding->pct);
    case FINDING_WEAK_ACCENTS:
        return finding->pct < 1
                   ? phrase("Your accents are no louder than the other notes.")
                   : phrase("Your accents are only %.0f%% louder than the other notes.",
                            finding->pct);
    case FINDING_LOUD_GHOSTS:
        return finding->pct < 1
                   ? phrase("Your ghost notes are no softer than the other notes.")
                   : phrase("Your ghost notes are only %.0f%% softer than the other notes.",
                            finding->pct);
    case FINDING_WIDE_FLAMS:
        return phrase("Your flams are %.0f ms wide, which sounds like two notes.", finding->ms);
    default:
        return of_notes(finding, plan);
    }
}

static Phrase with_count(Phrase text, double count, const char *what) {
    return count > 0 ? phrase("%s, %.0f %s", text.text, count, what) : text;
}

static void add_hand(Lines *lines, const char *label, const HandFigures *hand) {
    if (hand->ms.count > 1) {
        lines_add(lines, label,
                  phrase("%s, spread %.0f ms%s", phrase_lateness(hand->ms.mean).text,
                         moments_deviation(&hand->ms),
                         hand->velocity.count > 0
                             ? phrase(", velocity %.0f", hand->velocity.mean).text
                             : ""));
    }
}

static void add_contrast(Lines *lines, const char *label, double velocity) {
    if (!isnan(velocity)) {
        lines_add(lines, label,
                  phrase("%.0f in velocity %s the other notes", fabs(velocity),
                         velocity < 0 ? "below" : "above"));
    }
}

void summarise_part(Summary *summary, const Assessment *assessment) {
    const PartJudgement *judgement = &assessment->part;
    const int32_t *counts = judgement->counts;
    Phrase notes = phrase("%d of %d played", counts[NOTE_PLAYED],
                          (int)judgement->notes.count - counts[NOTE_EXCUSED]);
    notes = with_count(with_count(notes, counts[NOTE_MISSED], "missed"), counts[NOTE_WRONG_PAD],
                       "wrong");
    lines_add(&summary->figures, "Notes",
              with_count(notes, (double)judgement->extras.count, "extra"));
    if (assessment->groove.failure != TRACKING_OK) {
        return;
    }
    // The lowest verdict speaks of the beat, which this player has kept.
    if (assessment->score < WOBBLY_SCORE && assessment->groove.score >= TIGHT_SCORE &&
        score_of_error(2 * judgement->mean_error_ms / assessment->groove.beat_ms) >= WOBBLY_SCORE) {
        summary->verdict = phrase("Not the part yet.");
    }
    lines_add(&summary->figures, "Mean error", phrase("%.1f ms", judgement->mean_error_ms));
    if (!isnan(judgement->free_bpm)) {
        double slowest = INFINITY;
        double fastest = 0;
        for (size_t i = 0; i < judgement->bar_bpm.count; i++) {
            slowest = fmin(slowest, judgement->bar_bpm.items[i]);
            fastest = fmax(fastest, judgement->bar_bpm.items[i]);
        }
        lines_add(
            &summary->figures, "Your tempo",
            phrase("%.0f BPM, with bars from %.0f to %.0f", judgement->free_bpm, slowest, fastest));
    }
    add_hand(&summary->details, "Right hand", &judgement->hands[HAND_RIGHT]);
    add_hand(&summary->details, "Left hand", &judgement->hands[HAND_LEFT]);
    add_contrast(&summary->details, "Accents", judgement->accent_velocity);
    add_contrast(&summary->details, "Ghost notes", -judgement->ghost_velocity);
    if (judgement->flam_ms.count > 0) {
        lines_add(&summary->details, "Flams", phrase("%.0f ms wide", judgement->flam_ms.mean));
    }
}

void summarise_part_end(Summary *summary, const Assessment *assessment) {
    const PartJudgement *judgement = &assessment->part;
    Phrase bars = {""};
    for (int i = 0;
         i < WORST_BARS && judgement->worst_bars[i] && assessment->groove.failure == TRACKING_OK;
         i++) {
        bars = phrase("%s%s%d", bars.text, i ? ", " : "", judgement->worst_bars[i]);
    }
    if (*bars.text) {
        lines_add(&summary->figures, judgement->worst_bars[1] ? "Worst bars" : "Worst bar",
                  phrase("%s of the part", bars.text));
    }
    if (!*summary->advice.text && part_was_right(judgement) && judgement->counts[NOTE_PLAYED]) {
        summary->advice = phrase("Every note was right.");
    }
}
