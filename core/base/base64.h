#ifndef RC_BASE_BASE64_H
#define RC_BASE_BASE64_H

#include "core/base/file.h"

/* Skips white space and padding. An error names no file. */
rc_status rc_base64_decode(rc_arena *arena, const char *text, rc_bytes *out, rc_error *err);

#endif
