/* rendercli render */
#include "cli/command.h"
#include "cli/console.h"
#include "cli/output.h"
#include "core/base/file.h"
#include "core/base/parallel.h"
#include "core/base/path.h"
#include "core/render/fingerprint.h"
#include "core/render/sequence.h"
#include "core/render/stale_files.h"
#include "core/scene/scene_reader.h"

static rc_status write_stats(rc_arena *arena, const char *path, int frames, double load_ms,
                             const rc_sequence_stats *stats, rc_error *err)
{
    cJSON *root;
    RC_TRY(rc_json_create(arena, &root, err));
    cJSON_AddNumberToObject(root, "version", RC_FORMAT_VERSION);
    cJSON_AddNumberToObject(root, "frames", frames - stats->kept);
    cJSON_AddNumberToObject(root, "kept", stats->kept);
    cJSON_AddNumberToObject(root, "load_ms", round(load_ms * 1e3) / 1e3);
    cJSON_AddNumberToObject(root, "render_ms", round(stats->render_ms * 1e3) / 1e3);
    cJSON_AddNumberToObject(root, "encode_ms", round(stats->encode_ms * 1e3) / 1e3);
    if (stats->counters.walls_drawn > 0) {
        cJSON_AddNumberToObject(root, "rooms_visited", (double)stats->counters.rooms_visited);
        cJSON_AddNumberToObject(root, "walls_drawn", (double)stats->counters.walls_drawn);
        cJSON_AddNumberToObject(root, "sprites_drawn", (double)stats->counters.sprites_drawn);
    }
    return rc_json_save(root, path, err);
}

static rc_status open_output(rc_arena *arena, const options *given, const rc_scene *scene, rc_frames *frames,
                             rc_output *output, rc_error *err)
{
    RC_TRY(options_choose_frames(arena, given, scene->frames, frames, err));
    RC_TRY(output_open(arena, given, frames, output, err));
    RC_TRY(rc_output_guard(output, frames, scene->files, err));
    RC_TRY(rc_stale_files_clean(arena, output, frames, given->given & FLAG_RESUME ? scene : NULL,
                                &console_warnings, err));
    if (!given->stats)
        return RC_OK;
    if (rc_path_ends_with(given->stats, ".png") || rc_path_ends_with(given->stats, ".apng"))
        return rc_bad_input(err, "%s: --stats writes JSON, not a picture; write somewhere else",
                            given->stats);
    /* Folders come first, as a path through a new one may lead to an input. */
    RC_TRY(rc_make_parents(given->stats, err));
    return rc_input_files_guard(scene->files, given->stats, err);
}

static void say_done(const options *given, const rc_scene *scene, const rc_sequence *sequence, int kept,
                     double seconds)
{
    const int count = sequence->frames->count;
    char shard[48] = "", resumed[48] = "", level[48] = "";
    if (given->shard.count)
        snprintf(shard, sizeof shard, "shard %d/%d: ", given->shard.number, given->shard.count);
    if (sequence->resume)
        snprintf(resumed, sizeof resumed, "%d kept, %d ", kept, count - kept);
    if (scene->level)
        snprintf(level, sizeof level, "; the level has %dx%d cells", scene->level->grid.width,
                 scene->level->grid.depth);
    if (count == 0)
        output_say_empty_shard(sequence->frames);
    else
        console_say("%s%d frame%s, %dx%d, %s: %swritten to %s in %.2f s%s", shard, count, plural(count),
                    scene->width, scene->height, rc_engine_names[scene->engine], resumed,
                    sequence->output->kind == RC_TO_STREAM ? "standard output" : given->output, seconds,
                    level);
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
    rc_checksum fingerprint;
    const bool stamped = !rc_output_is_ordered(&output);
    if (stamped)
        RC_TRY(rc_scene_fingerprint(arena, &scene, &fingerprint, err));
    const rc_sequence sequence = {.world = &world,
                                  .frames = &frames,
                                  .output = &output,
                                  .stream = stdout,
                                  .threads = given->jobs,
                                  .progress = console_progress(0),
                                  .fingerprint = stamped ? &fingerprint : NULL,
                                  .resume = given->given & FLAG_RESUME};
    RC_TRY(rc_sequence_run(&sequence, &stats, err));
    rc_blank_frames_warn(&stats.blank, &scene, frames.count - stats.kept, &console_warnings);
    if (given->stats)
        RC_TRY(write_stats(arena, given->stats, frames.count, load_ms, &stats, err));
    say_done(given, &scene, &sequence, stats.kept, rc_wall_seconds() - started);
    return RC_OK;
}

const command render_command = {
    .name = "render",
    .operands = "SCENE -o OUT",
    .summary = "Draw the frames of a scene, level or model file with the C model.",
    .examples = "  rendercli scene.json -o out/\n"
                "  rendercli scene.json -c orbit.json --size 1920x1080 -o shot_%05d.png\n"
                "  rendercli scene.json --frames 30 -o still.png\n"
                "  rendercli model.glb --turntable 36 --set background=transparent -o spin.apng\n"
                "  rendercli scene.json --shard 2/4 --resume -o out/\n"
                "  rendercli scene.json --size 320x240 --fps 25 -o walk.apng\n"
                "  rendercli scene.json -o - | ffmpeg -f ppm_pipe -framerate 30 -i - walk.mp4\n",
    .min_operands = 1,
    .max_operands = 1,
    .flags = FLAG_OUTPUT | FLAGS_OF_SCENES | FLAG_TURNTABLE | FLAG_SET | FLAG_FRAMES | FLAG_SHARD |
             FLAG_RESUME | FLAG_FPS | FLAG_STATS | FLAG_WATCH,
    .needs_output = true,
    .run = run,
};
