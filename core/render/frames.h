/* A choice among a script's frames. */
#ifndef RC_RENDER_FRAMES_H
#define RC_RENDER_FRAMES_H

#include "core/base/arena.h"
#include "core/render/shard.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct rc_frames {
    int total, count; /* in the script, and chosen */
    uint8_t *bits;
    rc_shard shard;
    bool picked;   /* by a list, even one that names them all */
    int elsewhere; /* chosen, but left to other shards */
} rc_frames;

/* Reads "7", "0-59" or "10,18,20-30x5". NULL chooses every frame. */
rc_status rc_frames_choose(rc_arena *arena, const char *spec, int total, rc_frames *out, rc_error *err);
/* Keeps only that shard's part of the chosen frames, which may be none. */
void rc_frames_keep_shard(rc_frames *frames, rc_shard shard);
/* Whether this run is the one to tell of goldens past the end: no frames were picked, and it has the first.
 */
bool rc_frames_report_extra_goldens(const rc_frames *frames);
bool rc_frames_has(const rc_frames *frames, int frame);
/* The first chosen frame from `frame` on, or -1. */
int rc_frames_from(const rc_frames *frames, int frame);

#endif
