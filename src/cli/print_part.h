#pragma once

#include "engine/scoring/part/judgement.h"

void print_part(const Part *part); // a drum part comes out as a tab that can be read back

// The lines of the round that had a mistake in them, and with no click, the tempo of each bar.
void print_part_judgement(const PartJudgement *judgement);
