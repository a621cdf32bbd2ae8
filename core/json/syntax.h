/* Explains a JSON syntax error, as cJSON reports only the position. */
#ifndef RC_JSON_SYNTAX_H
#define RC_JSON_SYNTAX_H

#include "core/base/error.h"

/* `stop` is where cJSON failed, or NULL if it accepted the text. Accepted text is still refused for what
 * cJSON would misread, such as \u0000. */
rc_status rc_json_explain_syntax(const char *path, const char *text, const char *stop, rc_error *err);

#endif
