#include "core/capture/video/video.h"

#include "core/capture/video/findings.h"
#include "core/capture/video/receiver.h"
#include "core/capture/video/watchdog.h"

#include <inttypes.h>

static rc_status configure(rc_arena *arena, const rc_json *bench, const cJSON *object, rc_input_files *files,
                           rc_decoder_config *out, rc_error *err)
{
    (void)files;
    rc_video *video;
    RC_NEW(arena, video, 1, err);
    *out = (rc_decoder_config){&rc_video_decoder_kind, {video->pins, RC_PIN_COUNT}, .settings = video};
    return rc_video_read(arena, bench, object, files, video, err);
}

static rc_status conclude(rc_arena *arena, rc_decoder *decoder, rc_decoder_report *out, rc_error *err)
{
    rc_video_decoder *d = (rc_video_decoder *)decoder;
    const rc_measured measured = rc_meter_conclude(&d->meter, &d->video, d->tick);
    const int64_t lines = measured.timing.down.total;
    if (d->mode && measured.mode < 0 && lines >= 0 && lines != d->mode->down.total)
        return rc_environment_error(err,
                                    "the timing is no standard mode, with %" PRId64 " lines for %" PRId64
                                    "; give video.size and video.back_porch",
                                    lines, d->mode->down.total);
    RC_TRY(rc_findings_report(arena, &measured, &d->setup, out, err));
    rc_unknown_controls_warn(&d->unknowns, d->setup.warnings);
    if (d->tmds)
        rc_tmds_conclude(d->tmds, d->setup.warnings, out);
    if (rc_receiver_has_stopped_ticking(d))
        rc_warn(d->setup.warnings,
                "pixel_enable (%s) stops after the last frame, at clock %" PRId64
                ", so the rest of that frame's time was not checked",
                rc_video_source_of(&d->video, RC_PIN_PIXEL_ENABLE), decoder->cycle - d->disabled_clocks);
    return RC_OK;
}

const rc_decoder_kind rc_video_decoder_kind = {
    .configure = configure,
    .create = rc_receiver_create,
    .safe_clocks = rc_receiver_safe_clocks,
    .feed = rc_receiver_feed,
    .frame = rc_receiver_frame,
    .check_alive = rc_watchdog_check,
    .conclude = conclude,
};
