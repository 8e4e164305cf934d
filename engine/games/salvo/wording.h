// Salvo in words.
#pragma once

#include "engine/exercise/exercise.h"
#include "engine/games/salvo/battle.h"

Phrase phrase_step(const SalvoRules *rules, int32_t step); // as it is counted: "2", "2&", "2e"
Phrase phrase_salvo_rules(const SalvoRules *rules);
Phrase phrase_pick(const SalvoRules *rules, Pick pick); // "2&, 12 ms ahead"

// The duel as far as it has been heard by this beat, and the latest that there is to say then.
const Duel *battle_heard(const Battle *battle, double beat);
Phrase battle_news(const Battle *battle, Side side, double beat);

Phrase battle_advice(const Battle *battle);
void salvo_summarise(const ExerciseRun *run, Summary *summary); // fits an ExerciseKind
