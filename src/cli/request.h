// From flags to what the user is asking for.
#pragma once

#include "engine/exercise/drill.h"
#include "src/cli/options.h"
#include "src/formats/audio_file.h"

// The round that the flags describe; with none, an easy one. Where it needs a seed and the flags
// give none, it gets a fresh one. It has an end.
bool request_drill(const Options *options, Exercise *exercise, Fault *fault);

// Its three steps, for a command that has more to say in between.
bool request_preset(const Options *options, Exercise *exercise, Fault *fault);
bool request_overrides(const Options *options, Exercise *exercise, Fault *fault);
bool request_seed(const Options *options, Exercise *exercise, Fault *fault);

// Flags override `sounds`. `kit` is storage for the setup to point to.
bool request_setup(const Options *options, const Sounds *sounds, Setup *setup, Kit *kit,
                   Fault *fault);

bool request_sounds(const Options *options, Sounds *sounds, Fault *fault);

// A click file that was remembered may have been moved since. Returns whether it had.
bool request_forget_missing_click(Sounds *sounds);

// The map that --kit names, or the default one, less the pads left out.
bool request_kit(const Options *options, Kit *kit, Fault *fault);

ServerWish request_server(const Options *options);

bool request_format(const Options *options, uint32_t default_rate_hz, AudioFormat *format,
                    Fault *fault);
