/* What a test makes its frames from: a scene or a bench, loaded, and the frames that are chosen of it. */
#ifndef RC_SUITE_TEST_INPUT_H
#define RC_SUITE_TEST_INPUT_H

#include "core/capture/bench.h"
#include "core/render/frames.h"
#include "core/scene/scene.h"
#include "core/suite/suite.h"

typedef struct rc_test_input {
    const rc_scene *scene; /* one of these two */
    const rc_bench *bench;
    rc_frames frames;
    rc_regions regions; /* that the case leaves out */
} rc_test_input;

/* The case's own keys go on top of `base`. */
rc_status rc_test_input_load(rc_arena *arena, const rc_suite *suite, const rc_suite_case *suite_case,
                             const rc_scene_overrides *base, rc_test_input *out, rc_error *err);
/* Whether the engine, and the HDL core if the case runs it, can draw the input. */
rc_status rc_test_input_check(const rc_test_input *input, const rc_suite_case *suite_case, rc_error *err);
/* The list that its files were added to. */
rc_input_files *rc_test_input_files(const rc_test_input *input);

#endif
