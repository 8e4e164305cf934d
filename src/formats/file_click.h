// The click that a MIDI file's own tempo map and metres imply.
#pragma once

#include "src/formats/recording.h"

// Where bar 1 starts: at 0, but after a pickup, or where the tempo is set after an empty lead-in.
double file_click_start_ms(const Recording *recording);

// As the playing begins. The tempo counts the metre's beats.
Metre file_click_metre(const Recording *recording);
double file_click_bpm(const Recording *recording);

// A click from beat 0 to the bar of the last hit, through every change of tempo and metre.
bool file_click_lay_out(const Recording *recording, Schedule *schedule, TempoMap *tempo,
                        Fault *fault);
