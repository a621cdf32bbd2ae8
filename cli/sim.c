/* rendercli sim */
#include "core/sim/sim.h"

#include "cli/command.h"
#include "cli/console.h"
#include "cli/debug.h"
#include "cli/output.h"
#include "cli/report.h"
#include "cli/steps.h"
#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/base/path.h"
#include "core/export/hdl_core.h"
#include "core/render/leftovers.h"
#include "core/sim/debug/waveform.h"

#include <string.h>

enum { LOG_SECONDS = 5, LONG_RUN_SECONDS = 20 };

/* What an rc_sim points at. */
typedef struct parts {
    rc_bench bench;
    rc_scene scene;
    rc_world world;
    rc_frames frames;
    rc_output output;
    rc_folder golden;
    int pixel[2];
    rc_case *item;
} parts;

static rc_status load(rc_arena *arena, const options *given, parts *p, rc_sim *sim, rc_error *err)
{
    rc_json file;
    RC_TRY(rc_scene_document(arena, given->operands[0], &file, err));
    if (rc_json_is_bench(&file)) {
        if (given->given & (FLAGS_OF_SCENES | FLAG_WINDOW | FLAG_RTL))
            return rc_bad_input(
                err, "%s: is a bench, and --camera, --engine, --size, --window and --rtl are for scenes",
                file.path);
        sim->bench = &p->bench;
        RC_TRY(rc_bench_from_json(arena, &file, NULL, &p->bench, err));
        p->bench.full_raster = given->given & FLAG_FULL_RASTER;
        return options_choose_frames(arena, given, p->bench.frames, &p->frames, err);
    }
    if (given->given & FLAG_FULL_RASTER)
        return rc_bad_input(
            err, "%s: is a scene, and --full-raster is for benches; rendercli export writes one", file.path);
    RC_TRY(rc_scene_from_json(arena, &file, &given->scene, &p->scene, err));
    if (rc_hdl_core_accepts(p->scene.engine, &p->scene, err) != RC_OK) {
        rc_engine_suggest(&p->scene, err);
        return RC_BAD_INPUT;
    }
    sim->world = &p->world;
    RC_TRY(rc_world_create(arena, &p->scene, &p->world, err));
    return options_choose_frames(arena, given, p->scene.camera.frames, &p->frames, err);
}

static rc_status guard(const rc_sim *sim, const char *path, rc_error *err)
{
    if (sim->golden)
        RC_TRY(rc_folder_guard(sim->golden, path, err));
    return sim->bench ? rc_input_files_guard(sim->bench->files, path, err)
                      : rc_input_files_guard(sim->world->scene->files, path, err);
}

static rc_status open_output(rc_arena *arena, const options *given, const rc_sim *sim, rc_output *output,
                             rc_error *err)
{
    RC_TRY(output_open(arena, given, sim->frames, output, err));
    if (output->kind == RC_TO_STREAM)
        return RC_OK;
    RC_TRY(guard(sim, given->output, err));
    for (int frame = 0; (frame = rc_frames_from(sim->frames, frame)) >= 0; frame++) {
        const rc_path path = rc_output_path(output, frame);
        RC_TRY(guard(sim, path.text, err));
    }
    if (sim->golden && rc_path_is_in(output->prefix, sim->golden->path) && !output->animation)
        return rc_bad_input(err, "-o %s: would put frames among the goldens; write somewhere else",
                            given->output);
    return rc_leftovers_tidy(arena, output, sim->frames, NULL, &console_warnings, err);
}

static rc_status open_waveform(rc_arena *arena, const options *given, parts *p, rc_sim *sim, rc_error *err)
{
    const bool named = given->given & FLAG_PIXEL;
    if (!given->wave)
        return named && sim->bench ? rc_bad_input(err, "rendercli: for a bench, --pixel needs --wave FILE")
                                   : RC_OK;
    for (int i = 0; i < 2; i++)
        p->pixel[i] = given->pixel[i];
    sim->pixel = named ? p->pixel : NULL;
    rc_waveform waveform;
    RC_TRY(rc_waveform_name(arena, given->wave, &waveform, err));
    for (int i = 0; i < REPORT_FILES; i++) {
        const char *path = report_file(given, i);
        if (path && (strcmp(path, waveform.path) == 0 || strcmp(path, waveform.save_path) == 0))
            return rc_bad_input(err, "%s: --wave writes this file; give the report another", path);
    }
    RC_TRY(rc_make_parents(waveform.path, err));
    RC_TRY(guard(sim, waveform.path, err));
    return guard(sim, waveform.save_path, err);
}

static rc_status open_files(rc_arena *arena, const options *given, parts *p, rc_sim *sim, rc_error *err)
{
    if (given->golden) {
        sim->golden = &p->golden;
        RC_TRY(rc_folder_list(arena, given->golden, &p->golden, err));
        if (p->golden.count == 0)
            return rc_bad_input(err, "%s: has no PNG files, so there is nothing to compare", given->golden);
    }
    if (given->output) {
        sim->output = &p->output;
        RC_TRY(open_output(arena, given, sim, &p->output, err));
    }
    RC_TRY(output_check_fps(given, sim->output, err));
    RC_TRY(open_waveform(arena, given, p, sim, err));
    RC_TRY(report_open(arena, given, "sim", NULL, &p->item, err));
    sim->results = p->item->results;
    for (int i = 0; i < REPORT_FILES; i++)
        if (report_file(given, i))
            RC_TRY(guard(sim, report_file(given, i), err));
    return RC_OK;
}

static rc_status report(const options *given, const rc_sim *sim, const rc_sim_outcome *outcome, rc_case *item,
                        rc_error *err)
{
    if (sim->simulator == RC_VERILATOR && sim->bench && sim->bench->unknown == RC_UNKNOWN_FAIL)
        console_say(
            "note: Verilator reads unknown (X or Z) values as 0; --simulator icarus or both finds them");
    if (outcome->unknowns.text[0])
        console_say("%s", outcome->unknowns.text);
    console_say("%s", outcome->summary.text);
    console_say("%d frame%s, %dx%d, %s: %s%s in %.2f s", sim->frames->count, plural(sim->frames->count),
                outcome->width, outcome->height,
                sim->simulator == RC_BOTH_SIMULATORS ? "icarus and verilator"
                                                     : rc_simulator_names[sim->simulator],
                sim->output ? "written to " : "simulated",
                !sim->output                        ? ""
                : sim->output->kind == RC_TO_STREAM ? "standard output"
                                                    : given->output,
                item->seconds);
    rc_status status = RC_OK;
    const bool compared = sim->world || sim->golden || sim->simulator == RC_BOTH_SIMULATORS;
    if (compared || rc_results_failures(sim->results))
        status = report_close(given, item, err);
    else
        status = rc_report_write(item->report, err);
    for (size_t i = 0; i < outcome->mismatches.count; i++)
        console_say("mismatch: %s", outcome->mismatches.items[i]);
    return outcome->mismatches.count && status == RC_OK ? RC_MISMATCH : status;
}

static void announce_long_run(const rc_sim *sim)
{
    if (!sim->world || sim->simulator == RC_VERILATOR)
        return;
    const rc_scene *scene = sim->world->scene;
    const int64_t frames_in_turn =
        rc_ceil_div(sim->frames->count, rc_hdl_core_frames_are_independent(scene) ? sim->jobs : 1);
    const long seconds = lround(rc_hdl_core_icarus_seconds(scene) * (double)frames_in_turn);
    if (seconds >= LONG_RUN_SECONDS)
        console_say("this will take about %ld:%02ld (minutes:seconds) under Icarus; --simulator verilator is "
                    "much quicker%s",
                    seconds / 60, seconds % 60,
                    scene->engine == RC_TRACE ? ", and --window simulates part of a frame" : "");
}

static rc_status run(rc_arena *arena, const options *given, rc_error *err)
{
    const double started = rc_wall_seconds();
    parts p;
    rc_sim sim = {.frames = &p.frames,
                  .stream = stdout,
                  .simulator = (rc_simulator)given->simulator,
                  .timeout = given->timeout,
                  .jobs = given->jobs,
                  .warnings = &console_warnings};
    RC_TRY(load(arena, given, &p, &sim, err));
    RC_TRY(open_files(arena, given, &p, &sim, err));
    if (p.frames.count == 0) {
        output_say_empty_shard(&p.frames);
        return rc_report_write(p.item->report, err);
    }
    announce_long_run(&sim);
    rc_sim_outcome outcome;
    sim.progress = console_progress(LOG_SECONDS);
    if (sim.world && given->given & FLAG_PIXEL)
        RC_TRY(steps_print(arena, &sim, given->pixel, err));
    const rc_status simulated = rc_sim_run(arena, &sim, &outcome, err);
    rc_results_annotate(sim.results, outcome.details);
    p.item->seconds = rc_wall_seconds() - started;
    if (simulated != RC_OK) {
        if (outcome.unknowns.text[0])
            rc_error_append(err, "\n%s", outcome.unknowns.text);
        return report_failure(p.item, simulated, err);
    }
    const rc_status status = report(given, &sim, &outcome, p.item, err);
    if (status <= RC_MISMATCH)
        RC_TRY(debug_write_waveform(given, &sim, &outcome, err));
    return status;
}

const command sim_command = {
    .name = "sim",
    .operands = "SCENE|BENCH",
    .summary = "Simulate a scene's HDL core, or any video design, and compare its frames.",
    .examples = "  rendercli sim scene.json --frames 0 -o out/\n"
                "  rendercli sim scene.json --simulator verilator --json report.json\n"
                "  rendercli sim bench.json -o out/ --golden golden/\n",
    .min_operands = 1,
    .max_operands = 1,
    .flags = FLAG_OUTPUT | FLAG_FULL_RASTER | FLAGS_OF_SCENES | FLAG_FRAMES | FLAG_SHARD | FLAG_FPS |
             FLAGS_OF_REPORTS | FLAGS_OF_SIMULATION | FLAG_WAVE | FLAG_PIXEL,
    .run = run,
};
