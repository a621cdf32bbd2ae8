#include "cli/debug.h"

#include "cli/console.h"
#include "core/base/text.h"
#include "core/sim/debug/unknowns.h"
#include "core/sim/debug/waveform.h"

#include <inttypes.h>
#include <string.h>

static rc_status find_unknowns(rc_arena *arena, const rc_sim *sim, int frame, int64_t cycle, rc_unknowns *out,
                               rc_error *err)
{
    const rc_bench *bench;
    RC_TRY(rc_sim_bench_of(arena, sim, frame, &bench, err));
    return rc_unknowns_find(arena, bench, cycle, &sim->progress, out, err);
}

void debug_unknown_pixels(const rc_sim *sim, const rc_sim_outcome *outcome, cJSON *notes)
{
    const rc_spot *spot = &outcome->unknown;
    if (sim->simulator == RC_VERILATOR && sim->bench && sim->bench->unknown == RC_UNKNOWN_FAIL)
        console_say(
            "note: Verilator reads unknown (X or Z) values as 0; --simulator icarus or both finds them");
    if (!spot->found)
        return;
    rc_arena arena = {0};
    rc_unknowns unknowns;
    rc_error text = {""}, err;
    /* The run has its verdict, and a failure here must not replace it. */
    if (find_unknowns(&arena, sim, spot->frame, spot->cycle, &unknowns, &err) == RC_OK) {
        rc_unknowns_describe(&unknowns, &text);
        rc_unknowns_to_json(&unknowns, notes);
        console_say("%s", text.message);
    } else {
        console_say("cannot look for unknown registers: %s", err.message);
    }
    rc_arena_free(&arena);
}

void debug_unknown_sync(const rc_sim *sim, const rc_sim_outcome *outcome, rc_error *err)
{
    if (!outcome->unknown_sync || rc_progress_cancelled(&sim->progress))
        return;
    rc_arena arena = {0};
    rc_unknowns unknowns;
    rc_error other;
    cJSON *notes;
    if (find_unknowns(&arena, sim, rc_frames_from(sim->frames, 0), -1, &unknowns, &other) == RC_OK &&
        rc_json_create(&arena, &notes, &other) == RC_OK) {
        rc_unknowns_to_json(&unknowns, notes);
        rc_results_annotate(sim->results, notes);
        if (unknowns.feeding.count || unknowns.memories.count) {
            rc_error_append(err, "\n");
            rc_unknowns_describe(&unknowns, err);
        }
    }
    rc_arena_free(&arena);
}

static rc_spot first_bad_pixel(const rc_sim *sim)
{
    rc_frame_result result;
    int64_t frame;
    if (!rc_results_first_mismatch(sim->results, &result))
        return (rc_spot){0};
    const char *number = result.name + strcspn(result.name, "0123456789");
    if (!rc_scan_decimal(&number, INT32_MAX, &frame) || result.first.cycle < 0)
        return (rc_spot){0};
    return (rc_spot){true, (int)frame, result.first.x, result.first.y, result.first.cycle};
}

static rc_status write_waveform(rc_arena *arena, const char *path, const rc_sim *sim, const rc_spot *spot,
                                rc_error *err)
{
    rc_waveform waveform;
    const rc_bench *bench;
    RC_TRY(rc_waveform_name(arena, path, &waveform, err));
    RC_TRY(rc_sim_bench_of(arena, sim, spot->frame, &bench, err));
    RC_TRY(rc_waveform_write(arena, &waveform, bench, sim->simulator, spot->cycle, sim->timeout,
                             &sim->progress, err));
    console_say("waveform of pixel (%d, %d) of frame %d, at clock %" PRId64 ": gtkwave %s %s", spot->x,
                spot->y, spot->frame, spot->cycle, waveform.path, waveform.save_path);
    return RC_OK;
}

rc_status debug_write_waveform(const options *given, const rc_sim *sim, const rc_sim_outcome *outcome,
                               rc_error *err)
{
    if (!given->wave)
        return RC_OK;
    const rc_spot spot = sim->pixel ? outcome->pixel : first_bad_pixel(sim);
    if (!spot.found) {
        console_say("%s: not written, as no pixel is bad; name one with --pixel X,Y", given->wave);
        return RC_OK;
    }
    rc_arena arena = {0};
    const rc_status status = write_waveform(&arena, given->wave, sim, &spot, err);
    rc_arena_free(&arena);
    if (status != RC_OK)
        rc_error_prepend(err, "--wave: ");
    return status;
}
