/* Draws the chosen frames of a scene with its engine, and writes them. Threads take whole frames, and share
 * one when frames are fewer.
 *
 * frames.h chooses the frames, shard.h divides them round-robin among machines, and renderer.h draws one.
 * output.h says where they go. fingerprint.h hashes a frame's inputs with XXH3, so that a later run can keep
 * it. */
#ifndef RC_RENDER_SEQUENCE_H
#define RC_RENDER_SEQUENCE_H

#include "core/base/checksum.h"
#include "core/base/progress.h"
#include "core/engine/engine.h"
#include "core/render/blank_frames.h"
#include "core/render/output.h"

typedef struct rc_sequence {
    const rc_world *world;
    const rc_frames *frames;
    const rc_output *output;
    FILE *stream; /* for RC_TO_STREAM */
    int threads;
    rc_progress progress;
    const rc_checksum *fingerprint; /* the scene's, to stamp each file with its frame's; may be NULL */
    bool resume;                    /* files with the right stamp are kept */
} rc_sequence;

typedef struct rc_sequence_stats {
    double render_ms, encode_ms; /* CPU time of all threads */
    rc_counters counters;
    int kept;
    rc_blank_frames blank; /* among those that were drawn */
} rc_sequence_stats;

rc_status rc_sequence_run(const rc_sequence *sequence, rc_sequence_stats *stats, rc_error *err);

#endif
