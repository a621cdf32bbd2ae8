/* What a case tests: its scene or bench, loaded, and the frames that it chooses. */
#ifndef RC_SUITE_SUBJECT_H
#define RC_SUITE_SUBJECT_H

#include "core/capture/bench.h"
#include "core/render/frames.h"
#include "core/scene/scene.h"
#include "core/suite/suite.h"

typedef struct rc_subject {
    const rc_scene *scene; /* one of these two */
    const rc_bench *bench;
    rc_frames frames;
} rc_subject;

/* The case's own keys go on top of `base`. */
rc_status rc_subject_load(rc_arena *arena, const rc_suite *suite, const rc_suite_case *one,
                          const rc_scene_overrides *base, rc_subject *out, rc_error *err);
/* Whether the engine, and the HDL core if the case runs it, can draw the subject. */
rc_status rc_subject_check(const rc_subject *subject, const rc_suite_case *one, rc_error *err);
/* Fails if writing to `path` would destroy one of the subject's files. */
rc_status rc_subject_guard(const rc_subject *subject, const char *path, rc_error *err);

#endif
