#include "cli/waveform.h"

#include "cli/console.h"
#include "core/base/text.h"
#include "core/sim/debug/waveform.h"

#include <inttypes.h>
#include <string.h>

static rc_pixel_cycle first_bad_pixel(const rc_sim *sim)
{
    rc_frame_result result;
    int64_t frame;
    if (!rc_results_first_mismatch(sim->results, &result))
        return (rc_pixel_cycle){0};
    const char *number = result.name + strcspn(result.name, "0123456789");
    if (!rc_scan_decimal(&number, INT32_MAX, &frame) || result.first.cycle < 0)
        return (rc_pixel_cycle){0};
    return (rc_pixel_cycle){true, (int)frame, result.first.x, result.first.y, result.first.cycle};
}

static rc_status write_waveform(rc_arena *arena, const char *path, const rc_sim *sim,
                                const rc_pixel_cycle *pixel, rc_error *err)
{
    rc_waveform waveform;
    const rc_bench *bench;
    RC_TRY(rc_waveform_name(arena, path, &waveform, err));
    RC_TRY(rc_sim_bench_of(arena, sim, pixel->frame, &bench, err));
    RC_TRY(rc_waveform_write(arena, &waveform, bench, sim->simulator, pixel->cycle, sim->timeout,
                             &sim->progress, err));
    console_say("waveform of pixel (%d, %d) of frame %d, at clock %" PRId64 ": gtkwave %s %s", pixel->x,
                pixel->y, pixel->frame, pixel->cycle, waveform.path, waveform.save_path);
    return RC_OK;
}

rc_status waveform_write_if_asked(const options *given, const rc_sim *sim, const rc_sim_outcome *outcome,
                                  rc_error *err)
{
    if (!given->wave)
        return RC_OK;
    const rc_pixel_cycle pixel = sim->pixel ? outcome->pixel : first_bad_pixel(sim);
    if (!pixel.found) {
        console_say("%s: not written, as no pixel is bad; name one with --pixel X,Y", given->wave);
        return RC_OK;
    }
    rc_arena arena = {0};
    const rc_status status = write_waveform(&arena, given->wave, sim, &pixel, err);
    rc_arena_free(&arena);
    if (status != RC_OK)
        rc_error_prepend(err, "--wave: ");
    return status;
}
