// What a take's page shows of its part.
#pragma once

#include "engine/scoring/part/judgement.h"

#include <stdio.h>

void part_page_write(FILE *file, const PartJudgement *judgement);
