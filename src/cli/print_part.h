#pragma once

#include "engine/scoring/part/judgement.h"

// The lines of the round that had a mistake in them, and with no click, the tempo of each bar.
void print_part_judgement(const PartJudgement *judgement);
