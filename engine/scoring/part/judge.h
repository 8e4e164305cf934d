// Judges a take against its part.
#pragma once

#include "engine/scoring/finding.h"
#include "engine/scoring/groove/groove.h"
#include "engine/scoring/part/judgement.h"

// Knowing the notes, it also fills in all that the groove analysis would have had to infer. Set the
// plan, and zero the rest. False when memory runs out; clean both up either way.
bool part_judge(PartJudgement *judgement, Groove *groove, const Performance *performance);

// Only each note's fate and error, for the notes from one beat up to another.
bool part_judge_notes(PartJudgement *judgement, const Performance *performance, int32_t from_beat,
                      int32_t until_beat);

// What went wrong with the notes, and what the hands do.
bool part_diagnose(const PartJudgement *judgement, const Performance *performance,
                   Findings *findings);

bool part_was_followed(const PartJudgement *judgement); // enough of it was played to say more of

// A note's distance from the click, or in a silence from the pulse plus the usual offset.
static inline double note_offset_ms(const JudgedNote *note, double usual_ms) {
    return note->error_ms + (note->silent && !isnan(usual_ms) ? usual_ms : 0);
}

// --- Private to this folder ---

void technique_measure(PartJudgement *judgement, const Hits *hits, double usual_ms);
bool technique_diagnose(const PartJudgement *judgement, const Hits *hits, Findings *findings);
