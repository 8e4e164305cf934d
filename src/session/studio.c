#include "src/session/studio.h"

bool studio_open(Studio *studio, RigOpener open_rig, const Setup *setup, Fault *fault) {
    studio->listener = mailbox_open(&studio->mailbox);
    studio->rig = open_rig(setup, studio->listener, fault);
    studio->found_rig = studio->rig != NULL;
    studio->session = studio->rig ? session_new(studio->rig, setup, studio->listener, fault) : NULL;
    if (!studio->session) {
        studio_close(studio);
        return false;
    }
    studio->now = session_snapshot(studio->session);
    return true;
}

void studio_close(Studio *studio) {
    session_free(studio->session);
    if (studio->rig) {
        studio->rig->free(studio->rig);
    }
    studio->session = NULL;
    studio->rig = NULL;
    studio->now = NULL;
}
