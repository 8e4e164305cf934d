// The games in words.
#pragma once

#include "engine/games/match.h"
#include "engine/games/tunnel/missions.h"
#include "src/report/wording.h"

Phrase phrase_mission(Mission mission); // "Collect 5 ammo"
Phrase phrase_mission_progress(const MissionProgress *progress,
                               int index); // "Collect 5 ammo: 3 so far"

// The latest event that has been heard by this beat; may be empty.
Phrase phrase_news(const Match *match, double beat);
Phrase phrase_outcome(const Match *match); // in place of a verdict
Phrase phrase_lesson(const Match *match);  // in place of advice
void lines_of_match(Lines *lines, const Match *match);
