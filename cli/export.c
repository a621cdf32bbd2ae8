/* rendercli export */
#include "core/export/export.h"

#include "cli/command.h"
#include "cli/console.h"
#include "core/engine/engine.h"
#include "core/export/hdl_core.h"
#include "core/scene/scene_reader.h"

#include <string.h>

static rc_status run(rc_arena *arena, const options *given, rc_error *err)
{
    rc_scene scene;
    const char *commands;
    if (strcmp(given->output, "-") == 0)
        return rc_bad_input(err, "-o -: an export is several files; name a folder");
    RC_TRY(rc_scene_load(arena, given->operands[0], &given->scene, &scene, err));
    if (rc_hdl_core_accepts(scene.engine, &scene, err) != RC_OK) {
        rc_engine_suggest(&scene, err);
        return RC_BAD_INPUT;
    }
    console_progress(0); /* a signal then waits until the scratch folder has gone */
    RC_TRY(rc_export(arena, &scene, given->output, &commands, err));
    printf("The %s core, for %d frame%s of %dx%d, is in %s. To run it there with Icarus Verilog alone:\n%s",
           rc_engine_names[scene.engine], scene.frames, plural(scene.frames), scene.width, scene.height,
           given->output, commands);
    return RC_OK;
}

const command export_command = {
    .name = "export",
    .operands = "SCENE -o DIR",
    .summary = "Write a scene's HDL core, memory files, testbench and bench.",
    .examples = "  rendercli export scene.json -o core/\n"
                "  rendercli sim core/bench.json --golden frames/\n",
    .output_help = "the folder; files that were edited in it are never replaced",
    .min_operands = 1,
    .max_operands = 1,
    .flags = FLAG_OUTPUT | FLAGS_OF_SCENES | FLAG_SET,
    .needs_output = true,
    .run = run,
};
