/* What the shards of one run must have in common: a JSON object with a word or a checksum for each flag and
 * each kind of input. It holds no path, as shards run in different checkouts. A value is null where a shard
 * could not tell, as when it has only its own share of the goldens.
 *
 * Each function that adds does nothing to a NULL fingerprint. */
#ifndef RC_REPORT_RUN_FINGERPRINT_H
#define RC_REPORT_RUN_FINGERPRINT_H

#include "core/base/checksum.h"
#include "core/json/json.h"

/* Among the details of a shard's test: the checksum of the files that its compiler read. */
#define RC_COMPILED_FILES "compiled_files"

void rc_run_fingerprint_add_text(cJSON *fingerprint, const char *key, const char *format, ...) RC_PRINTF(3);
/* `checksum` is NULL if it is not known. */
void rc_run_fingerprint_add(cJSON *fingerprint, const char *key, const rc_checksum *checksum);
/* Adds the file's name, without its folder, and its bytes. */
void rc_checksum_add_named_file(rc_checksum *checksum, const char *path);

#endif
