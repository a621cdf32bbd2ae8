/* rendercli render */
#include "cli/command.h"
#include "cli/console.h"
#include "core/base/file.h"
#include "core/base/parallel.h"
#include "core/render/sequence.h"

#include <unistd.h>

static rc_status write_stats(rc_arena *arena, const char *path, int frames, double load_ms,
                             const rc_sequence_stats *stats, rc_error *err)
{
    cJSON *root;
    RC_TRY(rc_json_create(arena, &root, err));
    cJSON_AddNumberToObject(root, "version", RC_FORMAT_VERSION);
    cJSON_AddNumberToObject(root, "frames", frames);
    cJSON_AddNumberToObject(root, "load_ms", round(load_ms * 1e3) / 1e3);
    cJSON_AddNumberToObject(root, "render_ms", round(stats->render_ms * 1e3) / 1e3);
    cJSON_AddNumberToObject(root, "encode_ms", round(stats->encode_ms * 1e3) / 1e3);
    if (stats->counters.walls_drawn > 0) {
        cJSON_AddNumberToObject(root, "rooms_visited", (double)stats->counters.rooms_visited);
        cJSON_AddNumberToObject(root, "walls_drawn", (double)stats->counters.walls_drawn);
    }
    return rc_json_save(root, path, err);
}

static rc_status open_output(rc_arena *arena, const options *given, const rc_scene *scene, rc_frames *frames,
                             rc_output *output, rc_error *err)
{
    RC_TRY(options_choose_frames(arena, given, scene->camera.frames, frames, err));
    RC_TRY(rc_output_open(arena, given->output, frames, output, err));
    if (output->kind == RC_TO_STREAM && isatty(STDOUT_FILENO))
        return rc_bad_input(err,
                            "-o -: standard output is a terminal; pipe the frames to a program or a file");
    RC_TRY(rc_output_guard(output, frames, scene, err));
    if (!given->stats)
        return RC_OK;
    RC_TRY(rc_scene_guard_inputs(scene, given->stats, err));
    return rc_make_parents(given->stats, err); /* fails now, not after a long run */
}

static rc_status run(rc_arena *arena, const options *given, rc_error *err)
{
    const double started = rc_wall_seconds(), started_ms = rc_thread_cpu_ms();
    rc_scene scene;
    rc_world world;
    RC_TRY(rc_scene_load(arena, given->operands[0], &given->scene, &scene, err));
    RC_TRY(rc_world_create(arena, &scene, &world, err));
    const double load_ms = rc_thread_cpu_ms() - started_ms;

    rc_frames frames;
    rc_output output;
    rc_sequence_stats stats;
    RC_TRY(open_output(arena, given, &scene, &frames, &output, err));
    RC_TRY(rc_sequence_run(&(rc_sequence){&world, &frames, &output, stdout, given->jobs, console_watch(0)},
                           &stats, err));
    if (given->stats)
        RC_TRY(write_stats(arena, given->stats, frames.count, load_ms, &stats, err));
    console_say("%d frame%s, %dx%d, %s: written to %s in %.2f s", frames.count, plural(frames.count),
                scene.width, scene.height, rc_engine_names[scene.engine],
                output.kind == RC_TO_STREAM ? "standard output" : given->output, rc_wall_seconds() - started);
    return RC_OK;
}

const command render_command = {
    .name = "render",
    .operands = "SCENE -o OUT",
    .summary = "Draw the frames of a scene or level file with the C model.",
    .examples = "  rendercli scene.json -o out/\n"
                "  rendercli scene.json -c orbit.json --size 1920x1080 -o shot_%05d.png\n"
                "  rendercli scene.json --frames 30 -o still.png\n"
                "  rendercli scene.json -o - | ffmpeg -f ppm_pipe -framerate 30 -i - walk.mp4\n",
    .min_operands = 1,
    .max_operands = 1,
    .flags = FLAG_OUTPUT | FLAGS_OF_SCENES | FLAG_FRAMES | FLAG_STATS,
    .needs_output = true,
    .run = run,
};
