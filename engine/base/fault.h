// Why a call failed, in words for the user. A function that takes a Fault returns false or NULL
// exactly when it has filled it in.
#pragma once

#include <stdbool.h>

// The values are the program's exit statuses.
typedef enum { STATUS_OK = 0, STATUS_FAILED = 1, STATUS_USAGE = 2 } Status;

typedef struct {
    Status status;
    char message[1024];
} Fault;

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

void fault_set(Fault *fault, Status status, const char *format, ...) PRINTF_LIKE(3, 4);

// Puts context, such as a file and line, in front of the message.
void fault_prefix(Fault *fault, const char *format, ...) PRINTF_LIKE(2, 3);

static inline bool fault_returned(void) {
    return false;
}

// Expressions that are always false, for `return FAIL(fault, ...)`.
#define FAIL(fault, ...) (fault_set(fault, STATUS_FAILED, __VA_ARGS__), fault_returned())
#define FAIL_USAGE(fault, ...) (fault_set(fault, STATUS_USAGE, __VA_ARGS__), fault_returned())
#define FAIL_MEMORY(fault) FAIL(fault, "out of memory")

// The same for a function that returns a pointer.
#define FAIL_NULL(fault, ...) (fault_set(fault, STATUS_FAILED, __VA_ARGS__), NULL)
#define FAIL_MEMORY_NULL(fault) FAIL_NULL(fault, "out of memory")
