/* Names and messages are any bytes, but what we write for other programs must be UTF-8. */
#ifndef RC_BASE_UTF8_H
#define RC_BASE_UTF8_H

#include <stdbool.h>
#include <stddef.h>

#define RC_REPLACEMENT_CHARACTER "\xef\xbf\xbd"

/* The length in bytes of the character at `text`, or 0 if it is not valid UTF-8. */
int rc_utf8_length(const char *text);
/* Copies as much as fits, with U+FFFD for each invalid byte and, if `one_line`, each control character. */
void rc_utf8_repair(const char *text, bool one_line, char *out, size_t size);

#endif
