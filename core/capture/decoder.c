#include "core/capture/decoder.h"

#include <inttypes.h>
#include <stdarg.h>

void rc_decoder_note_violation(rc_decoder *decoder, int64_t cycle, const char *format, ...)
{
    if (decoder->violation.text[0])
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(decoder->violation.text, sizeof decoder->violation.text, format, arguments);
    va_end(arguments);
    rc_text_append(&decoder->violation, ", at clock %" PRId64, cycle);
    decoder->violation_cycle = cycle;
}
