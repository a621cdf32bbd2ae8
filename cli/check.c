/* rendercli check */
#include "cli/command.h"
#include "cli/console.h"
#include "core/base/numbers.h"
#include "core/engine/engine.h"
#include "core/export/hdl_core.h"
#include "core/scene/idle_keys.h"
#include "core/scene/scene_reader.h"
#include "core/suite/document.h"
#include "core/suite/test_input.h"

#include <limits.h>

static void print_support(const rc_scene *scene, int id, const char *form, rc_status status,
                          const rc_error *refusal)
{
    const char *but =
        id == RC_TRACE && scene->objects.lines.count > 0 ? ", without the lines and points" : "";
    printf("  %-8s%-4s%s%s\n", rc_engine_names[id], form,
           status == RC_OK ? "can draw it" : "cannot: ", status == RC_OK ? but : refusal->message);
}

static rc_status print_contents(const rc_scene *scene, rc_error *err)
{
    if (scene->level)
        printf("  a level of %dx%d cells\n", scene->level->grid.width, scene->level->grid.depth);
    const rc_mesh *objects = &scene->objects;
    if (objects->triangles.count + objects->lines.count == 0)
        return RC_OK;
    rc_box box;
    RC_TRY(rc_mesh_bounds(objects, &box, err));
    printf("  %zu triangle%s", objects->triangles.count, plural((long)objects->triangles.count));
    if (objects->lines.count > 0)
        printf(" and %zu line%s or point%s", objects->lines.count, plural((long)objects->lines.count),
               plural((long)objects->lines.count));
    printf(", from (%g, %g, %g) to (%g, %g, %g)%s\n", box.low.x, box.low.y, box.low.z, box.high.x, box.high.y,
           box.high.z, scene->instances.list.count > 0 ? " in frame 0" : "");
    return RC_OK;
}

static rc_status check_scene(rc_arena *arena, const rc_json *file, const options *given, rc_error *err)
{
    rc_scene scene;
    RC_TRY(rc_scene_from_json(arena, file, &given->scene, &scene, err));
    printf("%s: a scene of %d frame%s, %dx%d, for %s\n", file->path, scene.frames, plural(scene.frames),
           scene.width, scene.height, rc_engine_names[scene.engine]);
    RC_TRY(print_contents(&scene, err));
    for (int id = 0; id < RC_ENGINE_COUNT; id++) {
        print_support(&scene, id, "C", rc_engine_accepts((rc_engine_id)id, &scene, err), err);
        if (rc_engine_has_hdl_core((rc_engine_id)id))
            print_support(&scene, id, "HDL", rc_hdl_core_accepts((rc_engine_id)id, &scene, err), err);
    }
    return rc_engine_accepts(scene.engine, &scene, err);
}

static rc_status check_camera(rc_arena *arena, rc_json *file, const options *given, rc_error *err)
{
    rc_camera camera = {.start.pose.position = rc_vec(NAN, NAN, NAN), .has_no_scene = true};
    RC_TRY(rc_json_set_all(arena, file, &rc_camera_type, given->scene.settings, err));
    RC_TRY(rc_json_check(file, &rc_camera_type, err));
    RC_TRY(rc_camera_read(arena, file, file->root, &camera, err));
    rc_warn_of_idle_camera_keys(file, file->root, &console_warnings);
    if (camera.motion == RC_TOUR && !rc_json_get(file->root, "frames"))
        printf("%s: a camera script of a tour, whose length depends on the level\n", file->path);
    else
        printf("%s: a camera script of %d frame%s\n", file->path, camera.frames, plural(camera.frames));
    return RC_OK;
}

static rc_status check_bench(rc_arena *arena, rc_json *file, const options *given, rc_error *err)
{
    if (given->given & (FLAGS_OF_SCENES | FLAG_TURNTABLE))
        rc_warn(&console_warnings,
                "%s: is a bench, so --camera, --engine, --size and --turntable were not tried on it",
                file->path);
    rc_bench bench;
    RC_TRY(rc_json_set_all(arena, file, &rc_bench_type, given->scene.settings, err));
    RC_TRY(rc_bench_from_json(arena, file, NULL, &bench, err));
    printf("%s: a bench of %d frame%s, for the %s %s\n", file->path, bench.frames, plural(bench.frames),
           bench.dump ? "scope" : "module", bench.top);
    for (size_t i = 0; i < bench.warnings.count; i++)
        rc_warn(&console_warnings, "%s", bench.warnings.items[i]);
    return RC_OK;
}

static rc_status check_case(const rc_suite *suite, const rc_suite_case *suite_case, const options *given)
{
    rc_arena arena = {0};
    rc_test_input input;
    rc_error err;
    rc_status status = rc_test_input_load(&arena, suite, suite_case, &given->scene, &input, &err);
    if (status == RC_OK && (status = rc_test_input_check(&input, suite_case, &err)) != RC_OK)
        rc_json_locate(&err, &suite->file, suite_case->item);
    if (status == RC_OK)
        printf("  %s: %d frame%s by %s%s%s\n", suite_case->name, input.frames.count,
               plural(input.frames.count), suite_case->renders ? "render" : "",
               suite_case->renders && suite_case->simulates ? " and " : "",
               suite_case->simulates ? "sim" : "");
    fflush(stdout);
    if (status != RC_OK)
        console_say("%s", err.message);
    rc_arena_free(&arena);
    return status;
}

static rc_status check_suite(rc_arena *arena, const rc_json *file, const options *given, rc_error *err)
{
    if (given->given & (FLAGS_OF_SCENES | FLAG_TURNTABLE))
        return rc_bad_input(
            err, "%s: is a suite, and --camera, --engine, --size and --turntable are for scenes", file->path);
    rc_suite suite;
    RC_TRY(rc_suite_from_json(arena, file, &suite, err));
    printf("%s: a suite of %d case%s\n", file->path, suite.count, plural(suite.count));
    rc_status worst = RC_OK;
    int broken = 0;
    for (int i = 0; i < suite.count; i++) {
        const rc_status status = check_case(&suite, &suite.cases[i], given);
        worst = RC_MAX(worst, status);
        broken += status != RC_OK;
    }
    rc_error_set(err, "%s: %d of its cases cannot run", file->path, broken);
    return worst;
}

static rc_status check_file(rc_arena *arena, const char *path, const options *given, rc_error *err)
{
    rc_json file;
    rc_document_kind kind;
    RC_TRY(rc_document_read(arena, path, &file, &kind, err));
    return kind == RC_SUITE_DOCUMENT    ? check_suite(arena, &file, given, err)
           : kind == RC_BENCH_DOCUMENT  ? check_bench(arena, &file, given, err)
           : kind == RC_CAMERA_DOCUMENT ? check_camera(arena, &file, given, err)
                                        : check_scene(arena, &file, given, err);
}

static rc_status run(rc_arena *arena, const options *given, rc_error *err)
{
    (void)arena;
    rc_status worst = RC_OK;
    for (int i = 0; i < given->operand_count; i++) {
        rc_arena scratch = {0};
        const rc_status status = check_file(&scratch, given->operands[i], given, err);
        fflush(stdout);
        if (status != RC_OK)
            console_say("%s", err->message);
        worst = status > worst ? status : worst;
        rc_arena_free(&scratch);
    }
    err->message[0] = 0;
    return worst;
}

const command check_command = {
    .name = "check",
    .operands = "FILE...",
    .summary = "Validate files, and say which engines and HDL cores can draw a scene.",
    .examples = "  rendercli check scene.json\n"
                "  rendercli check scene.json -c orbit.json\n",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .flags = FLAGS_OF_SCENES | FLAG_TURNTABLE | FLAG_SET,
    .run = run,
};
