#include "core/sim/debug/inspect.h"

#include "core/base/path.h"
#include "core/export/hdl_core.h"
#include "core/export/scene_bench.h"
#include "core/render/renderer.h"
#include "core/sim/debug/replay.h"

#include <inttypes.h>
#include <string.h>

#define LOG_NAME "steps.txt"

static rc_status ask_model(rc_arena *arena, const rc_world *world, int frame, const int pixel[2],
                           rc_pixel_probe *out, rc_scene *narrowed, rc_error *err)
{
    const rc_scene *scene = world->scene;
    const rc_frame_state state = rc_playback_state(&(rc_playback){.camera = &scene->camera}, frame);
    rc_probe_request request = {world, state, pixel[0], pixel[1], 0};
    rc_renderer renderer;
    RC_TRY(rc_renderer_init(arena, world, 1, &renderer, err));
    RC_TRY(rc_renderer_draw(&renderer, &state, err));
    request.color = rc_image_color(&renderer.image, pixel[0], pixel[1]);
    return rc_hdl_core_probe(arena, &request, out, narrowed, err);
}

/* Verilog that logs "STEP VALUE" for each step. */
static rc_status write_watch(rc_arena *arena, const rc_pixel_probe *probe, const char **out, rc_error *err)
{
    *out = "  integer steps;\n  initial steps = $fopen(\"" LOG_NAME "\", \"w\");\n";
    for (int i = 0; i < probe->count; i++) {
        const rc_probe_step *step = &probe->steps[i];
        RC_TRY(rc_arena_printf(
            arena, out, err,
            "%s  integer seen%d = 0;\n  always @(posedge clk) if (%s) begin\n"
            "    if (seen%d == %d) $fdisplay(steps, \"%d %%0d\", %s);\n    seen%d = seen%d + 1;\n  end\n",
            *out, i, step->when, i, step->occurrence, i, step->value, i, i));
    }
    return RC_OK;
}

static void read_steps(const char *log, rc_inspection *out)
{
    out->first_difference = -1;
    for (int i = out->probe.count - 1; i >= 0; i--) {
        char start[16], expected[24];
        const int length = snprintf(start, sizeof start, "\n%d ", i);
        const char *line = strstr(log, start), *value = line ? line + length : "-";
        snprintf(out->found[i], sizeof out->found[i], "%.*s", (int)strcspn(value, "\n"), value);
        snprintf(expected, sizeof expected, "%" PRId64, out->probe.steps[i].expected);
        if (strcmp(out->found[i], expected) != 0)
            out->first_difference = i;
    }
}

rc_status rc_inspect(rc_arena *arena, const rc_world *world, int frame, const int pixel[2],
                     const rc_progress *progress, rc_inspection *out, rc_error *err)
{
    *out = (rc_inspection){0};
    rc_scene narrowed;
    RC_TRY(ask_model(arena, world, frame, pixel, &out->probe, &narrowed, err));

    const rc_bench *exported;
    rc_bench *bench;
    RC_TRY(rc_scene_bench(arena, &narrowed, &frame, 1, &exported, err));
    RC_NEW(arena, bench, 1, err);
    *bench = *exported;
    bench->ignores_assertions = true; /* the steps show what led to one; the run itself still fails */
    RC_TRY(write_watch(arena, &out->probe, &bench->watch, err));
    RC_TRY(rc_replay_one_frame(arena, bench, progress, err));

    const char *path, *log;
    RC_TRY(rc_path_join(arena, bench->directory, LOG_NAME, &path, err));
    RC_TRY(rc_file_read_text(arena, path, 1 << 20, &log, err));
    RC_TRY(rc_arena_printf(arena, &log, err, "\n%s", log));
    read_steps(log, out);
    return RC_OK;
}
