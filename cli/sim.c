/* rendercli sim */
#include "cli/command.h"
#include "cli/console.h"
#include "cli/inspect.h"
#include "cli/output.h"
#include "cli/report.h"
#include "cli/waveform.h"
#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/base/path.h"
#include "core/capture/dump/input.h"
#include "core/compare/folder_frames.h"
#include "core/export/hdl_core.h"
#include "core/render/stale_files.h"
#include "core/report/run_fingerprint.h"
#include "core/scene/scene_reader.h"
#include "core/sim/debug/waveform.h"
#include "core/suite/checksums.h"
#include "core/suite/document.h"
#include "core/suite/simulate.h"

#include <string.h>
#include <unistd.h>

enum { LOG_SECONDS = 5, LONG_RUN_SECONDS = 20 };

/* What an rc_sim points at. */
typedef struct sim_storage {
    rc_bench bench;
    rc_scene scene;
    rc_world world;
    rc_frames frames;
    rc_output output;
    rc_folder golden;
    rc_regions regions;
    int pixel[2];
    rc_test *test;
} sim_storage;

static rc_status load_bench(rc_arena *arena, const options *given, rc_json *file, rc_bench *out,
                            rc_error *err)
{
    if (given->top) {
        cJSON_DeleteItemFromObjectCaseSensitive(file->root, "top");
        cJSON_AddStringToObject(file->root, "top", given->top);
    }
    RC_TRY(rc_json_set_all(arena, file, &rc_bench_type, given->scene.settings, err));
    if (given->dump && rc_settings_have(given->scene.settings, "dump"))
        rc_warn(&console_warnings, "%s: --set dump has no effect, as --dump replaces that key", file->path);
    RC_TRY(rc_bench_with_dump(arena, file, given->dump, given->scene.files, out, err));
    if (given->given & FLAG_SIMULATOR && rc_settings_have(given->scene.settings, "simulator") &&
        out->simulator >= 0 && out->simulator != given->simulator)
        rc_warn(&console_warnings, "%s: --set simulator has no effect, as --simulator names %s", file->path,
                rc_simulator_names[given->simulator]);
    out->full_raster = given->given & FLAG_FULL_RASTER;
    if (!out->dump)
        return RC_OK;
    if (given->given & FLAG_SIMULATOR)
        rc_warn(&console_warnings, "%s: --simulator has no effect, as the frames come from a dump",
                file->path);
    if (given->wave && access(out->dump, R_OK) == 0 && !rc_dump_is_file(out->dump))
        return rc_bad_input(err, "%s: --wave reads the dump again, so that must be a file, not a pipe",
                            out->dump);
    return RC_OK;
}

static rc_status load(rc_arena *arena, const options *given, sim_storage *storage, rc_sim *sim, rc_error *err)
{
    rc_json file = {0};
    rc_document_kind kind;
    RC_TRY(rc_document_read(arena, given->operands[0], &file, &kind, err));
    if (kind == RC_BENCH_DOCUMENT) {
        if (given->given & (FLAGS_OF_SCENES | FLAG_WINDOW | FLAG_RTL))
            return rc_bad_input(
                err, "%s: is a bench, and --camera, --engine, --size, --window and --rtl are for scenes",
                file.path);
        sim->bench = &storage->bench;
        RC_TRY(load_bench(arena, given, &file, &storage->bench, err));
        if (!(given->given & FLAG_SIMULATOR) && storage->bench.simulator >= 0)
            sim->simulator = (rc_simulator)storage->bench.simulator;
        return options_choose_frames(arena, given, storage->bench.frames, &storage->frames, err);
    }
    if (given->given & (FLAG_FULL_RASTER | FLAG_TOP | FLAG_DUMP))
        return rc_bad_input(err,
                            "%s: is a scene, and --dump, --top and --full-raster are for benches; rendercli "
                            "export writes one",
                            file.path);
    RC_TRY(rc_scene_from_json(arena, &file, &given->scene, &storage->scene, err));
    if (rc_hdl_core_accepts(storage->scene.engine, &storage->scene, err) != RC_OK) {
        rc_engine_suggest(&storage->scene, err);
        return RC_BAD_INPUT;
    }
    sim->world = &storage->world;
    RC_TRY(rc_world_create(arena, &storage->scene, &storage->world, err));
    return options_choose_frames(arena, given, storage->scene.frames, &storage->frames, err);
}

static rc_status open_output(rc_arena *arena, const options *given, const rc_sim *sim, rc_output *output,
                             rc_error *err)
{
    RC_TRY(output_open(arena, given, sim->frames, output, err));
    if (output->kind == RC_TO_STREAM)
        return RC_OK;
    RC_TRY(rc_input_files_guard(given->scene.files, given->output, err));
    RC_TRY(rc_output_guard(output, sim->frames, given->scene.files, err));
    if (sim->golden && rc_path_is_in(output->prefix, sim->golden->path) && !output->animation)
        return rc_bad_input(err, "-o %s: would put frames among the goldens; write somewhere else",
                            given->output);
    return rc_stale_files_clean(arena, output, sim->frames, NULL, &console_warnings, err);
}

static rc_status open_waveform(rc_arena *arena, const options *given, sim_storage *storage, rc_sim *sim,
                               rc_error *err)
{
    const bool named = given->given & FLAG_PIXEL;
    if (!given->wave)
        return named && sim->bench ? rc_bad_input(err, "rendercli: for a bench, --pixel needs --wave FILE")
                                   : RC_OK;
    for (int i = 0; i < 2; i++)
        storage->pixel[i] = given->pixel[i];
    sim->pixel = named ? storage->pixel : NULL;
    rc_waveform waveform;
    RC_TRY(rc_waveform_name(arena, given->wave, &waveform, err));
    for (int i = 0; i < REPORT_FILES; i++) {
        const char *path = report_file(given, i);
        if (path && (strcmp(path, waveform.path) == 0 || strcmp(path, waveform.save_path) == 0))
            return rc_bad_input(err, "%s: --wave writes this file; give the report another", path);
    }
    RC_TRY(rc_make_parents(waveform.path, err));
    RC_TRY(rc_input_files_guard(given->scene.files, waveform.path, err));
    return rc_input_files_guard(given->scene.files, waveform.save_path, err);
}

static rc_regions regions_of(const options *given, const rc_sim *sim)
{
    rc_regions regions = given->regions;
    const rc_scene *scene = sim->world ? sim->world->scene : NULL;
    if (scene && (scene->window[2] != scene->width || scene->window[3] != scene->height)) {
        memcpy(regions.whole_size, (int[]){scene->width, scene->height}, sizeof regions.whole_size);
        memcpy(regions.origin, scene->window, sizeof regions.origin);
    }
    return regions;
}

static rc_status open_files(rc_arena *arena, const options *given, sim_storage *storage, rc_sim *sim,
                            rc_error *err)
{
    if (given->golden) {
        sim->golden = &storage->golden;
        RC_TRY(rc_folder_list_frames(arena, given->golden, given->raw, &storage->golden, err));
        rc_folder_warn_of_skipped(&storage->golden, NULL, &console_warnings);
        if (storage->golden.count == 0)
            return rc_bad_input(
                err, "%s: has no PNG, PPM, PGM or BMP files, %s, so there is nothing to compare",
                given->golden,
                given->raw.format ? "and none such as .raw or .hex" : "and there is no --raw for others");
        RC_TRY(rc_folder_add_to_inputs(&storage->golden, given->scene.files, err));
    } else if (given->raw.format) {
        return rc_bad_input(
            err, "rendercli: --raw is the layout of --golden; that of a feed's pictures is its key \"raw\"");
    }
    if (given->output) {
        sim->output = &storage->output;
        RC_TRY(open_output(arena, given, sim, &storage->output, err));
    }
    RC_TRY(output_check_fps(given, sim->output, err));
    RC_TRY(open_waveform(arena, given, storage, sim, err));
    storage->regions = regions_of(given, sim);
    RC_TRY(report_open(arena, given, "sim", NULL, &storage->regions, &storage->test, err));
    sim->results = storage->test->results;
    return RC_OK;
}

static rc_status fingerprint_run(rc_arena *arena, const rc_sim *sim, const rc_test_input *whole,
                                 bool has_all_goldens, rc_report *report, rc_error *err)
{
    cJSON *fingerprint = rc_report_settings_of(report)->fingerprint;
    rc_checksum frames = {0}, inputs = {0};
    rc_checksum_add_frames(&frames, &whole->frames);
    RC_TRY(rc_checksum_add_input(&inputs, whole, err));
    rc_run_fingerprint_add(fingerprint, "frames", &frames);
    rc_run_fingerprint_add(fingerprint, "inputs", &inputs);
    if (!sim->golden)
        return RC_OK;
    const char *name;
    RC_TRY(report_name_of(arena, sim->golden->path, &name, err));
    rc_run_fingerprint_add_text(fingerprint, "golden_folder", "%s", name);
    report_fingerprint_pictures(report, "goldens", sim->golden, has_all_goldens);
    return RC_OK;
}

/* Tells the report what the run asks for, and what it leaves out. */
static rc_status describe_run(rc_arena *arena, const options *given, const rc_sim *sim, rc_test *test,
                              rc_error *err)
{
    rc_test_input whole = {.scene = sim->world ? sim->world->scene : NULL, .bench = sim->bench};
    RC_TRY(rc_frames_choose(arena, given->frames, sim->frames->total, &whole.frames, err));
    rc_report_settings *settings = rc_report_settings_of(test->report);
    settings->frames_of_all_shards = whole.frames.count;
    int64_t *counts = test->evidence.counts;
    counts[RC_FRAMES_REQUESTED] = sim->frames->count;
    counts[RC_FRAMES_NOT_CHOSEN] = whole.frames.total - whole.frames.count;
    if (whole.scene)
        counts[RC_PIXELS_OUTSIDE_WINDOW] =
            (int64_t)sim->frames->count *
            (whole.scene->width * whole.scene->height - whole.scene->window[2] * whole.scene->window[3]);
    int goldens_of_run = 0;
    if (sim->golden) {
        for (int i = 0; i < sim->golden->count; i++)
            goldens_of_run += rc_frames_has(&whole.frames, sim->golden->entries[i].frame);
        counts[RC_FILES_SKIPPED] =
            report_count_skipped(sim->golden) + (given->frames ? sim->golden->count - goldens_of_run : 0);
    }
    return settings->fingerprint
               ? fingerprint_run(arena, sim, &whole, goldens_of_run == whole.frames.count, test->report, err)
               : RC_OK;
}

static void note_unknown_values(const rc_sim *sim)
{
    if (sim->simulator == RC_VERILATOR && !sim->bench->random_power_up &&
        sim->bench->unknown == RC_UNKNOWN_FAIL)
        console_say(
            "note: Verilator reads unknown (X or Z) values as 0; \"power_up\": \"random\" in the bench "
            "finds them, as does --simulator icarus or both");
    if (rc_sim_skips_power_up(sim))
        console_say("note: \"power_up\" is for Verilator; %s ran once, from unknown (X) values",
                    rc_simulator_names[sim->simulator]);
}

static void say_outcome(const options *given, const rc_sim *sim, const rc_sim_outcome *outcome,
                        double seconds)
{
    const char *dump = sim->bench ? sim->bench->dump : NULL;
    if (sim->bench && !dump)
        note_unknown_values(sim);
    if (outcome->unknowns.text[0])
        console_say("%s", outcome->unknowns.text);
    if (outcome->summary.text[0])
        console_say("%s", outcome->summary.text);
    console_say("%d frame%s, %dx%d, %s: %s%s in %.2f s", sim->frames->count, plural(sim->frames->count),
                outcome->width, outcome->height,
                dump                                   ? dump
                : sim->simulator == RC_BOTH_SIMULATORS ? "icarus and verilator"
                                                       : rc_simulator_names[sim->simulator],
                sim->output ? "written to "
                : dump      ? "read"
                            : "simulated",
                !sim->output                        ? ""
                : sim->output->kind == RC_TO_STREAM ? "standard output"
                                                    : given->output,
                seconds);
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
                    rc_hdl_core_draws_windows(scene) ? ", and --window simulates part of a frame" : "");
}

static rc_status run(rc_arena *arena, const options *given, rc_error *err)
{
    const double started = rc_wall_seconds();
    sim_storage storage;
    rc_sim sim = {.frames = &storage.frames,
                  .stream = stdout,
                  .simulator = (rc_simulator)given->simulator,
                  .timeout = given->timeout,
                  .jobs = given->jobs,
                  .warnings = &console_warnings};
    RC_TRY(load(arena, given, &storage, &sim, err));
    RC_TRY(open_files(arena, given, &storage, &sim, err));
    RC_TRY(describe_run(arena, given, &sim, storage.test, err));
    if (storage.frames.count == 0) {
        output_say_empty_shard(&storage.frames);
        storage.test->evidence.goal = RC_GOAL_NONE;
        return report_close(arena, given, storage.test, RC_OK, err);
    }
    announce_long_run(&sim);
    rc_sim_outcome outcome;
    sim.progress = console_progress(LOG_SECONDS);
    if (sim.world && given->given & FLAG_PIXEL)
        RC_TRY(inspect_pixel(arena, &sim, given->pixel, err));
    rc_status status = rc_test_simulate(arena, &sim, storage.test, &outcome, err);
    storage.test->seconds = rc_wall_seconds() - started;
    if (status == RC_OK) {
        say_outcome(given, &sim, &outcome, storage.test->seconds);
        waveform_say_time_in_dump(&sim, &outcome);
        status = waveform_write_if_asked(given, &sim, &outcome, err);
    }
    return report_close(arena, given, storage.test, status, err);
}

const command sim_command = {
    .name = "sim",
    .operands = "SCENE|BENCH",
    .summary = "Simulate a scene's HDL core, or any video design, and compare its frames.",
    .examples = "  rendercli sim scene.json --frames 0 -o out/\n"
                "  rendercli sim scene.json --simulator verilator --json report.json\n"
                "  rendercli sim bench.json -o out/ --golden golden/\n"
                "  rendercli sim bench.json --dump tb.vcd --top tb.dut --golden golden/\n",
    .min_operands = 1,
    .max_operands = 1,
    .flags = FLAG_OUTPUT | FLAG_FULL_RASTER | FLAGS_OF_SCENES | FLAG_SET | FLAG_FRAMES | FLAG_SHARD |
             FLAG_FPS | FLAGS_OF_REPORTS | FLAGS_OF_REGIONS | FLAGS_OF_SIMULATION | FLAG_WAVE | FLAG_PIXEL |
             FLAG_TOP | FLAG_DUMP | FLAGS_OF_PICTURES | FLAG_WATCH,
    .run = run,
};
