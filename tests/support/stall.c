// Preloaded into a program, this is a disk that hangs: while a file called "stalled" exists, no
// write to a regular file returns, except on the standard streams.
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static void hang(int descriptor) {
    struct stat facts;
    while (descriptor > STDERR_FILENO && fstat(descriptor, &facts) == 0 && S_ISREG(facts.st_mode) &&
           access("stalled", F_OK) == 0) {
        usleep(1000);
    }
}

#define STALL(name, call)                                                                          \
    long stalled_##name(int descriptor, long a, long b, long c) __asm__(#name);                    \
    long stalled_##name(int descriptor, long a, long b, long c) {                                  \
        hang(descriptor);                                                                          \
        return syscall(call, descriptor, a, b, c);                                                 \
    }

STALL(write, SYS_write)
STALL(pwrite, SYS_pwrite64)
STALL(pwrite64, SYS_pwrite64)
STALL(fsync, SYS_fsync)
STALL(fdatasync, SYS_fdatasync)
