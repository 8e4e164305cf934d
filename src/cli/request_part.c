#include "src/cli/request_part.h"

#include "src/cli/console.h"
#include "src/formats/part_file.h"
#include "src/formats/text.h"
#include "src/formats/value.h"
#include "src/history/figures.h"

#include <math.h>

#define COACH "coach"

static Part *named;
static Parts library;

void request_part_cleanup(void) {
    part_free(named);
    named = NULL;
    parts_cleanup(&library);
}

const Part *request_part(const Options *options, const char *wanted, Fault *fault) {
    MidiChoice choice = {0};
    int hand = HAND_BOTH - 1;
    part_free(named);
    named = option_whole(options, FLAG_TRACK, 1, 256, &choice.track, fault) &&
                    option_whole(options, FLAG_QUANTISE, 1, 12, &choice.steps_per_beat, fault) &&
                    option_choice(options, FLAG_HAND, HAND_NAMES + 1, HAND_COUNT - 1, &hand, fault)
                ? part_load(wanted, choice, fault)
                : NULL;
    if (named && hand + 1 != HAND_BOTH) {
        part_keep_hand(named, (Hand)(hand + 1));
        const Phrase title = phrase("%s, %s hand", named->title, HAND_NAMES[hand + 1]);
        TEXT_COPY(named->title, title.text);
    }
    return !named || named->notes.count ? named
                                        : FAIL_NULL(fault, "the part has no notes for that hand");
}

void request_part_records(PartRecords *records) {
    Fault fault;
    History *history = history_open(HISTORY_EXISTING, &fault);
    if (!history || !history_part_records(history, records, &fault)) {
        console_say("Warning: %s.", fault.message);
    }
    history_close(history);
}

static bool ask_coach(PartAdvice *advice, Fault *fault) {
    PartRecords records = {0};
    if (!parts_load_all(&library, &(Fault){0}, fault)) {
        return false;
    }
    request_part_records(&records);
    *advice = coach_choose_part(library.items, library.count, &records);
    ARRAY_CLEANUP(&records);
    console_say("%s at %.6g BPM: %s.", advice->part->title, advice->bpm, advice->why.text);
    return true;
}

static bool read_loop(const char *bars, PartPlan *plan, Fault *fault) {
    double ends[2];
    if (!value_range(bars, 1, plan->part->bars, ends, fault) ||
        ((ends[0] != floor(ends[0]) || ends[1] != floor(ends[1]) || ends[1] < ends[0]) &&
         !FAIL(fault, "'%s' is no run of whole bars, such as 3-4", bars))) {
        return option_blame(FLAG_LOOP, fault);
    }
    plan->first_bar = (int32_t)ends[0] - 1;
    plan->bars = (int32_t)ends[1] - plan->first_bar;
    return true;
}

static bool read_limbs(const char *limbs, PartPlan *plan, Fault *fault) {
    Phrase list = phrase("%s", limbs);
    for (char *rest = list.text; rest;) {
        const int limb = value_choice(text_trim(strsep(&rest, ",")), LIMB_NAMES, LIMB_COUNT, fault);
        if (limb < 0) {
            return option_blame(FLAG_WITHOUT, fault);
        }
        plan->given[limb] = true;
    }
    return true;
}

static size_t notes_to_play(const PartPlan *plan) {
    size_t count = 0;
    for (int32_t beat = 0; beat < plan->bars * plan->part->metre.beats; beat++) {
        const BeatNotes notes = plan_notes(plan, beat);
        for (size_t i = 0; i < notes.count; i++) {
            count += !plan->given[limb_of(&notes.items[i])];
        }
    }
    return count;
}

bool request_plan(const Options *options, bool own_round, Exercise *exercise, Fault *fault) {
    const char *wanted = option(options, FLAG_PART);
    for (int flag = FLAG_LOOP; !wanted && flag <= FLAG_QUANTISE; flag++) {
        if (option(options, (Flag)flag)) {
            fault_set(fault, STATUS_USAGE, "it needs a part; name one with --part");
            return option_blame((Flag)flag, fault);
        }
    }
    PartAdvice advice = {0};
    if (!wanted || (strcmp(wanted, COACH) == 0 && !ask_coach(&advice, fault))) {
        return !wanted;
    }
    const Part *part = advice.part ? advice.part : request_part(options, wanted, fault);
    if (!part) {
        return false;
    }
    PartPlan plan = plan_of_whole(part);
    int guide = GUIDE_NEVER;
    if ((option(options, FLAG_LOOP) && !read_loop(option(options, FLAG_LOOP), &plan, fault)) ||
        (option(options, FLAG_WITHOUT) &&
         !read_limbs(option(options, FLAG_WITHOUT), &plan, fault)) ||
        !option_choice(options, FLAG_GUIDE, GUIDE_NAMES, GUIDE_KINDS, &guide, fault)) {
        return false;
    }
    plan.guide = (Guide)guide;
    if (own_round) {
        *exercise = part_round(&plan);
    } else {
        part_into_drill(exercise, &plan);
        exercise->altered = true;
    }
    // A level draws its own tempo.
    if (exercise->high_bpm <= exercise->bpm) {
        exercise->bpm = advice.part ? advice.bpm : part->bpm;
    }
    return notes_to_play(&plan) > 0 || FAIL_USAGE(fault, "that leaves no note of the part to play");
}

bool request_plan_settled(const Options *options, Exercise *exercise, Fault *fault) {
    static const Flag OF_THE_CLICK[] = {FLAG_LEVEL, FLAG_PRESET,  FLAG_AUDIBLE, FLAG_SILENT,
                                        FLAG_GUIDE, FLAG_WITHOUT, FLAG_REPEAT};
    const PartPlan *plan = &exercise->plan;
    if (!plan->part) {
        return true;
    }
    if (exercise->metre.beats != plan->part->metre.beats) {
        return FAIL_USAGE(fault, "the part is in %d/%d, and its round has to be too",
                          plan->part->metre.beats, plan->part->metre.unit);
    }
    if (exercise->drill.scoring != SCORING_AUTO) {
        return FAIL_USAGE(fault,
                          "a part has a score of its own, so --scoring cannot be used with it");
    }
    for (size_t i = 0; option(options, FLAG_FREE) && i < COUNT_OF(OF_THE_CLICK); i++) {
        if (option(options, OF_THE_CLICK[i])) {
            fault_set(fault, STATUS_USAGE, "it needs the click, which --free takes away");
            return option_blame(OF_THE_CLICK[i], fault);
        }
    }
    if (option(options, FLAG_FREE)) {
        part_set_free(exercise, part_usual_bars(plan));
    }
    return true;
}
