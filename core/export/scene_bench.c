#include "core/export/scene_bench.h"

#include "core/base/dependencies.h"
#include "core/base/path.h"
#include "core/base/scratch.h"
#include "core/export/hdl_core.h"

#include <unistd.h>

enum { SLOWEST_MACHINE = 20 }; /* times the estimate */

static rc_status use_own_rtl(rc_arena *arena, const char *folder, rc_bench *bench, rc_error *err)
{
    for (size_t i = 0; i < bench->sources.count; i++) {
        const char **source = &bench->sources.items[i];
        RC_TRY(rc_path_join(arena, folder, rc_path_name(*source), source, err));
        rc_dependencies_note(RC_DEPENDS_ON_FILE, *source);
        if (access(*source, R_OK) != 0)
            return rc_bad_input(
                err, "%s: is not there; --rtl takes the rtl folder of an export for the same engine",
                *source);
    }
    return RC_OK;
}

rc_status rc_scene_bench(rc_arena *arena, const rc_scene *scene, const int *frames, int count,
                         const rc_bench **out, rc_error *err)
{
    const char *folder, *path;
    rc_bench *bench;
    RC_NEW(arena, bench, 1, err);
    *out = bench;
    RC_TRY(rc_scratch_create(arena, &folder, err));
    RC_TRY(rc_hdl_core_write(scene, frames, count, folder, err));
    RC_TRY(rc_path_join(arena, folder, "bench.json", &path, err));
    RC_TRY(rc_bench_load(arena, path, bench, err));
    bench->frame_seconds = SLOWEST_MACHINE * rc_hdl_core_icarus_seconds(scene);
    return scene->rtl ? use_own_rtl(arena, scene->rtl, bench, err) : RC_OK;
}
