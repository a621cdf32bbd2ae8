/* The state of one core's export: the folder being written, and the bench being built. */
#ifndef RC_EXPORT_WRITER_H
#define RC_EXPORT_WRITER_H

#include "core/scene/scene.h"

typedef struct rc_core_writer {
    rc_arena *arena;
    const rc_scene *scene;
    const char *folder;
    const int *frames;
    int frame_count;
    cJSON *bench, *parameters, *video; /* the last two are within the first */
} rc_core_writer;

void rc_core_set_parameter(rc_core_writer *writer, const char *name, int64_t value);
/* The inputs object that applies from the end of the frame before `frame`. Frames must not descend. */
cJSON *rc_core_inputs_at(rc_core_writer *writer, int frame);
rc_status rc_core_write_file(const rc_core_writer *writer, const char *name, rc_file_filler *fill,
                             const void *content, rc_error *err);

#endif
