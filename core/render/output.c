#include "core/render/output.h"

#include "core/base/path.h"
#include "core/base/text.h"

#include <string.h>

static const char *const OTHER_FORMATS[] = {".jpg", ".jpeg", ".gif",  ".bmp", ".tga", ".ppm",
                                            ".tif", ".tiff", ".mp4",  ".mkv", ".mov", ".webm",
                                            ".avi", ".webp", ".json", NULL};

int rc_frame_digits(int total)
{
    return snprintf(NULL, 0, "%04d", total - 1);
}

/* Finds %d or %05d. Returns its start, or NULL. */
static const char *find_number(const char *name, int *digits, const char **end)
{
    for (const char *mark = strchr(name, '%'); mark; mark = strchr(mark + 1, '%')) {
        int64_t width = 0;
        *end = mark + 1;
        rc_scan_decimal(end, 32, &width);
        *digits = (int)width;
        if (*(*end)++ == 'd')
            return mark;
    }
    return NULL;
}

static rc_status read_spec(rc_arena *arena, const char *spec, const rc_frames *frames, rc_output *out,
                           rc_error *err)
{
    const char *after = NULL, *number = find_number(rc_path_name(spec), &out->digits, &after);
    if (!number && rc_path_ends_with(spec, ".apng") && !rc_path_is_folder(spec)) {
        *out = (rc_output){RC_TO_ANIMATION, .prefix = spec};
        if (frames->shard.count > 1)
            return rc_bad_input(err, "shards cannot share one animation; give a folder");
        return RC_OK;
    }
    if (rc_path_is_folder(spec) || (!number && !rc_path_ends_with(spec, ".png"))) {
        if (!rc_path_is_folder(spec) && rc_path_ends_with_any(spec, OTHER_FORMATS))
            return rc_bad_input(
                err, "frames are written as PNG; give a folder or an .apng, or - to pipe them to ffmpeg");
        *out = (rc_output){RC_TO_NUMBERED_FILES, .suffix = ".png", .digits = rc_frame_digits(frames->total),
                           .is_folder = true};
        return rc_path_join(arena, spec, "frame_", &out->prefix, err);
    }
    if (!number) {
        *out = (rc_output){RC_TO_ONE_FILE, .prefix = spec};
        if (frames->count + frames->elsewhere > 1)
            return rc_bad_input(err,
                                "one file cannot hold %d frames; give a folder, a pattern such as "
                                "shot_%%04d.png, or choose one frame",
                                frames->count + frames->elsewhere);
        return RC_OK;
    }
    int unused_digits;
    const char *unused_end;
    if (!rc_path_ends_with(spec, ".png") || find_number(after, &unused_digits, &unused_end))
        return rc_bad_input(err, "a pattern has one number and ends with .png, like shot_%%04d.png");
    out->kind = RC_TO_NUMBERED_FILES;
    out->suffix = after;
    return rc_arena_printf(arena, &out->prefix, err, "%.*s", (int)(number - spec), spec);
}

rc_status rc_output_read(rc_arena *arena, const char *spec, const rc_frames *frames, rc_output *out,
                         rc_error *err)
{
    *out = (rc_output){.kind = RC_TO_STREAM};
    if (strcmp(spec, "-") == 0)
        return RC_OK;
    if (!spec[0] || strlen(spec) > PATH_MAX - 64)
        return rc_bad_input(err, "the path is %s", spec[0] ? "too long" : "empty");
    return read_spec(arena, spec, frames, out, err);
}

rc_status rc_output_prepare(rc_arena *arena, rc_output *output, const rc_frames *frames, double fps,
                            rc_error *err)
{
    if (output->kind == RC_TO_ANIMATION)
        RC_TRY(rc_apng_create(arena, output->prefix, frames->count, fps, &output->animation, err));
    return output->kind == RC_TO_STREAM ? RC_OK : rc_make_parents(output->prefix, err);
}

rc_status rc_output_open(rc_arena *arena, const char *spec, const rc_frames *frames, rc_output *out,
                         rc_error *err)
{
    RC_TRY(rc_output_read(arena, spec, frames, out, err));
    return rc_output_prepare(arena, out, frames, RC_DEFAULT_FPS, err);
}

bool rc_output_is_ordered(const rc_output *output)
{
    return output->kind == RC_TO_STREAM || output->kind == RC_TO_ANIMATION;
}

rc_status rc_output_finish(const rc_output *output, rc_error *err)
{
    return output->animation ? rc_apng_finish(output->animation, err) : RC_OK;
}

rc_path_buffer rc_output_path(const rc_output *output, int frame)
{
    rc_path_buffer path;
    if (output->kind != RC_TO_NUMBERED_FILES)
        snprintf(path.text, sizeof path.text, "%s", output->prefix);
    else
        snprintf(path.text, sizeof path.text, "%s%0*d%s", output->prefix, output->digits, frame,
                 output->suffix);
    return path;
}

rc_status rc_output_guard(const rc_output *output, const rc_frames *frames, rc_input_files *inputs,
                          rc_error *err)
{
    for (int frame = 0; output->kind != RC_TO_STREAM && (frame = rc_frames_from(frames, frame)) >= 0;
         frame++) {
        const rc_path_buffer path = rc_output_path(output, frame);
        RC_TRY(rc_input_files_guard(inputs, path.text, err));
        if (output->kind != RC_TO_NUMBERED_FILES)
            break;
    }
    return RC_OK;
}
