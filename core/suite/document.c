#include "core/suite/document.h"

#include "core/capture/bench.h"
#include "core/capture/dump/input.h"
#include "core/scene/scene_document.h"
#include "core/scene/scene_format.h"
#include "core/suite/suite.h"

rc_status rc_document_read(rc_arena *arena, const char *path, rc_json *out, rc_document_kind *kind,
                           rc_error *err)
{
    *kind = RC_SCENE_DOCUMENT;
    if (!rc_is_level_file(path) && !rc_is_model_file(path))
        RC_TRY(rc_dump_refuse_misplaced(path, err));
    RC_TRY(rc_scene_document(arena, path, out, err));
    *kind = rc_json_is_suite(out)    ? RC_SUITE_DOCUMENT
            : rc_json_is_bench(out)  ? RC_BENCH_DOCUMENT
            : rc_json_is_camera(out) ? RC_CAMERA_DOCUMENT
                                     : RC_SCENE_DOCUMENT;
    return RC_OK;
}
