#include "cli/inspect.h"

#include "cli/console.h"
#include "core/sim/debug/inspect.h"

#include <inttypes.h>

rc_status inspect_pixel(rc_arena *arena, const rc_sim *sim, const int pixel[2], rc_error *err)
{
    const rc_scene *scene = sim->world->scene;
    if (pixel[0] >= scene->window[2] || pixel[1] >= scene->window[3])
        return rc_bad_input(err, "--pixel %d,%d: is outside the picture of %dx%d", pixel[0], pixel[1],
                            scene->window[2], scene->window[3]);
    const int frame = rc_frames_from(sim->frames, 0),
              place[2] = {scene->window[0] + pixel[0], scene->window[1] + pixel[1]};
    rc_inspection seen;
    const rc_progress quiet = {.stop = sim->progress.stop};
    const rc_status status = rc_inspect(arena, sim->world, frame, place, &quiet, &seen, err);
    if (status != RC_OK) {
        rc_error_prepend(err, "--pixel: ");
        return status;
    }

    char title[48];
    snprintf(title, sizeof title, "frame %d, pixel %d,%d", frame, pixel[0], pixel[1]);
    console_say("%-36s %16s %16s", title, "C model", "HDL core");
    for (int i = 0; i < seen.probe.count; i++)
        console_say("  %-34s %16" PRId64 " %16s%s", seen.probe.steps[i].name, seen.probe.steps[i].expected,
                    seen.found[i], i == seen.first_difference ? "  <- first difference" : "");
    if (seen.first_difference < 0)
        console_say("  every step agrees");
    return RC_OK;
}
