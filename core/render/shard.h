/* One of several parts of a run. Items are assigned round-robin, so that a slow stretch is shared by all. */
#ifndef RC_RENDER_SHARD_H
#define RC_RENDER_SHARD_H

#include "core/base/error.h"

#include <stdbool.h>

/* Part `number` of `count`, counted from 1. All zeros is the whole run. */
typedef struct rc_shard {
    int number, count;
} rc_shard;

/* Reads "I/N". */
rc_status rc_shard_parse(const char *text, rc_shard *out, rc_error *err);
/* Whether the run's item at `place`, counted from 0, is this shard's. */
bool rc_shard_has(rc_shard shard, int place);

#endif
