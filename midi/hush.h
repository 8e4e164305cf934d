// Libraries and plugins print their complaints, and cannot be told not to. These send standard
// error nowhere for the length of a call.
#pragma once

#include <fcntl.h>
#include <unistd.h>

static inline int hush(void) {
    const int saved = dup(STDERR_FILENO);
    const int sink = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (sink >= 0) {
        if (saved >= 0) {
            dup2(sink, STDERR_FILENO);
        }
        close(sink);
    }
    return saved;
}

static inline void unhush(int saved) {
    if (saved >= 0) {
        dup2(saved, STDERR_FILENO);
        close(saved);
    }
}
