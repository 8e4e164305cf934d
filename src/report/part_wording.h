// Parts, and takes against them, in words.
#pragma once

#include "engine/exercise/result.h"

Phrase phrase_plan(const PartPlan *plan); // "Rock 1, bars 3 to 4, without the right foot"

// Of a finding that only a part can have.
Phrase phrase_part_finding(const Finding *finding, const Take *take);

// What is particular to the part: the notes come among the figures, and the hands among the
// details.
void summarise_part(Summary *summary, const Assessment *assessment);
void summarise_part_end(Summary *summary,
                        const Assessment *assessment); // after any other figures
