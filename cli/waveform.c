#include "cli/waveform.h"

#include "cli/console.h"
#include "core/base/text.h"
#include "core/capture/dump/header.h"
#include "core/sim/debug/dump_waveform.h"
#include "core/sim/debug/ghdl_waveform.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static rc_pixel_cycle first_bad_pixel(const rc_sim *sim)
{
    rc_frame_result result;
    int64_t frame;
    if (!rc_results_first_mismatch(sim->results, &result))
        return (rc_pixel_cycle){0};
    const char *number = result.name + strcspn(result.name, "0123456789");
    if (!rc_scan_decimal(&number, INT32_MAX, &frame))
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
    RC_TRY(bench->dump ? rc_dump_write_waveform(arena, &waveform, bench, pixel->cycle, &sim->progress, err)
           : sim->simulator == RC_GHDL ? rc_ghdl_write_waveform(arena, &waveform, bench, pixel->cycle,
                                                                sim->timeout, &sim->progress, err)
                                       : rc_waveform_write(arena, &waveform, bench, sim->simulator,
                                                           pixel->cycle, sim->timeout, &sim->progress, err));
    rc_text subject = {""};
    if (pixel->x < 0)
        rc_text_append(&subject, "the breach of the protocol");
    else
        rc_text_append(&subject, "pixel (%d, %d) of frame %d", pixel->x, pixel->y, pixel->frame);
    console_say("waveform of %s, at clock %" PRId64 ": gtkwave %s %s", subject.text, pixel->cycle,
                waveform.path, waveform.save_path);
    return RC_OK;
}

void waveform_say_time_in_dump(const rc_sim *sim, const rc_sim_outcome *outcome)
{
    const cJSON *dump = rc_json_get(outcome->details, "dump");
    const rc_pixel_cycle pixel = first_bad_pixel(sim);
    if (!cJSON_IsNumber(rc_json_get(dump, "period_ns")) || !pixel.found || pixel.cycle < 0)
        return;
    rc_text time = {""};
    rc_append_nanoseconds(&time, round(1000 * (rc_json_number(dump, "first_time_ns") +
                                               ((double)pixel.cycle - rc_json_number(dump, "first_cycle")) *
                                                   rc_json_number(dump, "period_ns"))) /
                                     1000);
    console_say("the first bad pixel is read at %s in the dump", time.text);
}

rc_status waveform_write_if_asked(const options *given, const rc_sim *sim, const rc_sim_outcome *outcome,
                                  rc_error *err)
{
    if (!given->wave)
        return RC_OK;
    rc_pixel_cycle pixel = sim->pixel ? outcome->pixel : first_bad_pixel(sim);
    /* A breach of the protocol that comes first is the likelier cause. */
    const int64_t breach = outcome->violation_cycle;
    if (!sim->pixel && breach >= 0 && (!pixel.found || pixel.cycle < 0 || breach < pixel.cycle))
        pixel = (rc_pixel_cycle){true, rc_frames_from(sim->frames, 0), -1, -1, breach};
    if (!pixel.found || pixel.cycle < 0) {
        console_say("%s: not written, as %s; name one with --pixel X,Y", given->wave,
                    pixel.found ? "no clock wrote the first bad pixel" : "no pixel is bad");
        return RC_OK;
    }
    rc_arena arena = {0};
    const rc_status status = write_waveform(&arena, given->wave, sim, &pixel, err);
    rc_arena_free(&arena);
    if (status != RC_OK)
        rc_error_prepend(err, "--wave: ");
    return status;
}
