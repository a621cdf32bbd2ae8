/* For the formats of other programs, which write many keys that we have no use for, and add some in each
 * release. */
#ifndef RC_JSON_KNOWN_KEYS_H
#define RC_JSON_KNOWN_KEYS_H

#include "core/json/json.h"

/* The type of a record's key, or NULL. */
const rc_type *rc_type_of_key(const rc_type *record, const char *key);
/* Drops the keys that `type` lacks, and then does as rc_json_check(). */
rc_status rc_json_check_known_keys(const rc_json *file, const rc_type *type, rc_error *err);

#endif
