#include "src/jack/setup.h"

#include "src/formats/text.h"

#include <stdarg.h>
#include <stdio.h>

void listener_notice(const Listener *listener, const char *format, ...) {
    char text[2 * TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    TEXT_CLEAN(text, text);
    if (listener->notice) {
        listener->notice(listener->context, text);
    }
}
