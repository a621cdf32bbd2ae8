#include "core/base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void append(rc_error *err, const char *format, va_list arguments)
{
    const size_t used = strlen(err->message);
    vsnprintf(err->message + used, sizeof err->message - used, format, arguments);
}

void rc_error_set(rc_error *err, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(err->message, sizeof err->message, format, arguments);
    va_end(arguments);
}

void rc_error_append(rc_error *err, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    append(err, format, arguments);
    va_end(arguments);
}

void rc_error_prepend(rc_error *err, const char *format, ...)
{
    rc_error joined = {""};
    va_list arguments;
    va_start(arguments, format);
    append(&joined, format, arguments);
    va_end(arguments);
    rc_error_append(&joined, "%s", err->message);
    *err = joined;
}

void rc_warn(const rc_warnings *warnings, const char *format, ...)
{
    if (!warnings)
        return;
    char warning[sizeof(rc_error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning, sizeof warning, format, arguments);
    va_end(arguments);
    warnings->emit(warnings->context, warning);
}
