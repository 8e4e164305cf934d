// Preloaded into a program, this is a disk that hangs: while a file called "stalled" exists, no
// open, read or write of a file returns. The standard outputs and the kernel's own folders work.
#include <dlfcn.h>
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void hang(bool on_disk) {
    while (on_disk && access("stalled", F_OK) == 0) {
        usleep(1000);
    }
}

static bool is_file(int descriptor) {
    struct stat facts;
    return descriptor != STDOUT_FILENO && descriptor != STDERR_FILENO &&
           fstat(descriptor, &facts) == 0 && S_ISREG(facts.st_mode);
}

static bool is_on_disk(const char *path) {
    return strncmp(path, "/dev/", 5) != 0 && strncmp(path, "/proc/", 6) != 0;
}

#define STALL(name, First, condition)                                                              \
    long stalled_##name(First first, long b, long c, long d) __asm__(#name);                       \
    long stalled_##name(First first, long b, long c, long d) {                                     \
        hang(condition(first));                                                                    \
        void *address = dlsym(RTLD_NEXT, #name);                                                   \
        long (*call)(First, long, long, long) = NULL;                                              \
        memcpy(&call, &address, sizeof call);                                                      \
        return call(first, b, c, d);                                                               \
    }
#define STALL_FILE(name) STALL(name, int, is_file)
#define STALL_PATH(name) STALL(name, const char *, is_on_disk)

STALL_FILE(read)
STALL_FILE(pread)
STALL_FILE(pread64)
STALL_FILE(write)
STALL_FILE(pwrite)
STALL_FILE(pwrite64)
STALL_FILE(fsync)
STALL_FILE(fdatasync)
STALL_PATH(open)
STALL_PATH(open64)
STALL_PATH(fopen)
STALL_PATH(fopen64)
STALL_PATH(scandir)
STALL_PATH(scandir64)
