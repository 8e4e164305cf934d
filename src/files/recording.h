// A file of playing, of either kind, and the click that a MIDI file's own tempo map implies.
#pragma once

#include "midi/smf.h"
#include "src/files/ini_reader.h"

typedef struct {
    Origin origin;
    Smf smf;         // a table has only messages
    double start_ms; // the file's time of beat 0
    // A file that we exported says what round it was. Otherwise this has no sections.
    Take described;
} Recording;

// Tells the kind by the content, or else by the name. With a `channel` other than 0, it keeps only
// that channel's notes. Clean up either way.
bool recording_read(Recording *recording, const char *path, uint8_t channel, Fault *fault);
bool recording_parse(Recording *recording, Document file, uint8_t channel, Fault *fault);
void recording_cleanup(Recording *recording);

// These are for MIDI files. The tempo counts the metre's beats.
Metre recording_metre(const Recording *recording);
double recording_bpm(const Recording *recording);

// A click from beat 0 to the bar of the last hit, through every change of tempo and metre.
bool recording_lay_out(const Recording *recording, Schedule *schedule, TempoMap *tempo,
                       Fault *fault);
