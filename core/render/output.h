/* Where frames go: numbered files, one file, an animation or a stream. */
#ifndef RC_RENDER_OUTPUT_H
#define RC_RENDER_OUTPUT_H

#include "core/imageio/png/apng.h"
#include "core/render/frames.h"
#include "core/scene/scene.h"

#include <limits.h>

typedef enum rc_output_kind {
    RC_TO_NUMBERED_FILES,
    RC_TO_ONE_FILE,
    RC_TO_STREAM,
    RC_TO_ANIMATION
} rc_output_kind;

enum { RC_DEFAULT_FPS = 30 };

typedef struct rc_output {
    rc_output_kind kind;
    const char *prefix, *suffix; /* around the frame's number */
    int digits;
    bool is_folder;     /* so the names are ours, and not a pattern's */
    rc_apng *animation; /* for RC_TO_ANIMATION */
} rc_output;

typedef struct rc_path_buffer {
    char text[PATH_MAX];
} rc_path_buffer;

/* Reads a folder, a pattern, a file, an animation or "-", and creates the folder. */
rc_status rc_output_open(rc_arena *arena, const char *spec, const rc_frames *frames, rc_output *out,
                         rc_error *err);
/* Its two halves. The first creates nothing. */
rc_status rc_output_read(rc_arena *arena, const char *spec, const rc_frames *frames, rc_output *out,
                         rc_error *err);
rc_status rc_output_prepare(rc_arena *arena, rc_output *output, const rc_frames *frames, double fps,
                            rc_error *err);
/* Whether all frames go to one place, in their order. */
bool rc_output_is_ordered(const rc_output *output);
/* After the last frame. */
rc_status rc_output_finish(const rc_output *output, rc_error *err);
rc_path_buffer rc_output_path(const rc_output *output, int frame);
/* Fails if a chosen frame would be written over an input. */
rc_status rc_output_guard(const rc_output *output, const rc_frames *frames, rc_input_files *inputs,
                          rc_error *err);
/* Four, or as many as the last of `total` frames needs. */
int rc_frame_digits(int total);

#endif
