// Preloaded into a JACK client, this ends it with status 99 if its process callback allocates,
// locks, prints or waits, whether in its own code or in a library's.
#include <dlfcn.h>
#include <jack/types.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static _Thread_local bool in_callback __attribute__((tls_model("initial-exec")));

// For a test that calls audio code itself.
void guard_watch(bool on);

void guard_watch(bool on) {
    in_callback = on;
}

static void say(const char *text) {
    syscall(SYS_write, 2, text, strlen(text));
}

static void forbid(const char *name) {
    if (in_callback) {
        say("guard: the process callback called ");
        say(name);
        say("\n");
        syscall(SYS_exit_group, 99);
    }
}

// Each takes at most six words, so one signature can pass all of them on.
typedef long (*AnyCall)(long, long, long, long, long, long);

#define FORBID_AS(name, real)                                                                      \
    long guarded_##name(long a, long b, long c, long d, long e, long f) __asm__(#name);            \
    long guarded_##name(long a, long b, long c, long d, long e, long f) {                          \
        forbid(#name);                                                                             \
        return real(a, b, c, d, e, f);                                                             \
    }
#define FORBID(name) FORBID_AS(name, next_call(#name))
// dlsym allocates, so the allocator is reached by its other names.
#define FORBID_ALLOCATOR(name)                                                                     \
    long real_##name(long, long, long, long, long, long) __asm__("__libc_" #name);                 \
    FORBID_AS(name, real_##name)

static AnyCall next_call(const char *name) {
    void *address = dlsym(RTLD_NEXT, name);
    AnyCall call = NULL;
    memcpy(&call, &address, sizeof call);
    return call;
}

FORBID_ALLOCATOR(malloc)
FORBID_ALLOCATOR(calloc)
FORBID_ALLOCATOR(realloc)
FORBID_ALLOCATOR(free)
FORBID(aligned_alloc)
FORBID(posix_memalign)
FORBID(mmap)
FORBID(pthread_mutex_lock)
FORBID(pthread_rwlock_rdlock)
FORBID(pthread_rwlock_wrlock)
FORBID(sem_wait)
FORBID(open)
FORBID(read)
FORBID(write)
FORBID(fwrite)
FORBID(puts)
FORBID(fputs)
FORBID(poll)
FORBID(usleep)
FORBID(nanosleep)
FORBID(clock_nanosleep)
FORBID(sleep)
FORBID(select)
FORBID(ppoll)
FORBID(sched_yield)
FORBID(sem_timedwait)
FORBID(sem_clockwait)
FORBID(pthread_mutex_timedlock)
FORBID(pthread_spin_lock)
FORBID(pthread_join)
FORBID(g_mutex_lock)
FORBID(fopen)
FORBID(pread)
FORBID(pwrite)
FORBID(fflush)
FORBID(fputc)
FORBID(putc)
FORBID(putchar)
FORBID(perror)
FORBID(vfprintf)

int real_vfprintf(FILE *file, int level, const char *format,
                  va_list words) __asm__("__vfprintf_chk");

// These take any number of words. The last two are what a fortified build calls.
#define FORBID_PRINTING(name, stream, ...)                                                         \
    int guarded_##name(__VA_ARGS__, ...) __asm__(#name);                                           \
    int guarded_##name(__VA_ARGS__, ...) {                                                         \
        forbid(#name);                                                                             \
        va_list words;                                                                             \
        va_start(words, format);                                                                   \
        const int length = real_vfprintf(stream, 0, format, words);                                \
        va_end(words);                                                                             \
        return length;                                                                             \
    }
#define UNUSED __attribute__((unused))

FORBID_PRINTING(printf, stdout, const char *format)
FORBID_PRINTING(fprintf, file, FILE *file, const char *format)
FORBID_PRINTING(__printf_chk, stdout, int level UNUSED, const char *format)
FORBID_PRINTING(__fprintf_chk, file, FILE *file, int level UNUSED, const char *format)

typedef struct {
    JackProcessCallback callback;
    void *data;
} Watched;

static int watch(jack_nframes_t frames, void *data) {
    const Watched *watched = data;
    static _Atomic bool announced;
    if (!announced) {
        announced = true;
        say("guard: watching\n");
    }
    in_callback = true;
    const int result = watched->callback(frames, watched->data);
    in_callback = false;
    return result;
}

int jack_set_process_callback(jack_client_t *client, JackProcessCallback callback, void *data);

int jack_set_process_callback(jack_client_t *client, JackProcessCallback callback, void *data) {
    static Watched clients[8];
    static size_t count;
    Watched *watched = &clients[count++ % 8];
    *watched = (Watched){callback, data};
    return (int)next_call("jack_set_process_callback")((long)client, (long)watch, (long)watched, 0,
                                                       0, 0);
}
