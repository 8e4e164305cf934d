// A practice room on the desk, and a pupil who works it from the pads.
#pragma once

#include "src/app/room.h"
#include "tests/support/desk.h"

enum { KICK = 36, SNARE = 38, HI_HAT = 42, MID_TOM = 45, HIGH_TOM = 48, CRASH = 49, RIDE = 51 };

extern Room room;

// On what the settings would have remembered. `kit` may be NULL.
void pupil_enter(const char *remembered, const Exercise *given, const Kit *kit);
int pupil_leave(void **state); // fits a teardown

void pass(double ms);
void pass_until(View view);
void command(uint8_t note); // a pause, two strokes, and a pause

// Plays the snare on each beat of the round that has begun, or just so far, and waits for its end.
void play_round(double scatter_ms, int32_t most_beats);

#define PUPIL_TEST(name) cmocka_unit_test_teardown(name, pupil_leave)
