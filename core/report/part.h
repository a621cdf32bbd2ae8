/* A JSON report, read back and checked as far as merging it and writing it again rely on. */
#ifndef RC_REPORT_PART_H
#define RC_REPORT_PART_H

#include "core/report/digest.h"

typedef struct rc_part {
    const char *path;
    rc_digest digest; /* its entries have no albums, and their frames may have "pictures" */
} rc_part;

rc_status rc_part_read(rc_arena *arena, const char *path, rc_part *out, rc_error *err);
/* Fails unless the parts are every shard of one run, once each, or none is a shard. Sorts them by shard. */
rc_status rc_parts_check(rc_part *parts, int count, rc_error *err);

#endif
