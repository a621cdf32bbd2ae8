/* Describes a file format's rc_type: in a phrase for messages, as a JSON Schema, and as a reference page. */
#ifndef RC_JSON_DESCRIBE_H
#define RC_JSON_DESCRIBE_H

#include "core/base/text.h"
#include "core/json/type.h"

#include <stdio.h>

/* Appends, for example, "an integer from 1 to 8". */
void rc_type_describe(const rc_type *type, rc_text *text);
rc_status rc_type_write_schema(const rc_type *format, FILE *stream, rc_error *err);
/* A Markdown table for each record of the format. Records of the other `formats`, a list that ends with
 * NULL, are left to their own call. */
void rc_type_write_reference(const rc_type *format, const rc_type *const *formats, FILE *stream);

#endif
