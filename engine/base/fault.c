#include "engine/base/fault.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void fault_set(Fault *fault, Status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault->message, sizeof fault->message, format, arguments);
    va_end(arguments);
    fault->status = status;
}

void fault_prefix(Fault *fault, const char *format, ...) {
    const Fault cause = *fault;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault->message, sizeof fault->message, format, arguments);
    va_end(arguments);
    const size_t used = strlen(fault->message);
    snprintf(fault->message + used, sizeof fault->message - used, "%s", cause.message);
}
