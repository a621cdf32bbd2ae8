/* cJSON says only where it stopped. This says why. */
#ifndef RC_JSON_SYNTAX_H
#define RC_JSON_SYNTAX_H

#include "core/base/error.h"

/* `stop` is NULL for text that cJSON accepted; that fails only for what cJSON would misread. */
rc_status rc_json_explain_syntax(const char *path, const char *text, const char *stop, rc_error *err);

#endif
