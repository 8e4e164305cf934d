#include "src/cli/live.h"

#include "src/cli/console.h"
#include "src/jack/rig.h"

void live_say_notices(Studio *studio) {
    for (Phrase notice; mailbox_take(&studio->mailbox, &notice);) {
        console_say("%s", notice.text);
    }
}

bool live_open(Studio *studio, const Setup *setup, Fault *fault) {
    console_catch_signals();
    const bool ok = studio_open(studio, rig_open_jack, setup, fault);
    live_say_notices(studio);
    return ok;
}

void live_close(Studio *studio) {
    studio_close(studio);
    live_say_notices(studio);
}

bool live_look(Studio *studio, Fault *fault) {
    const bool ok = session_look(studio->session, fault);
    live_say_notices(studio);
    return ok;
}
