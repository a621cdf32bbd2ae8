/* Reads one record of a PLY element, in any of the three formats. In text, each is a line. */
#ifndef RC_SCENE_MODEL_PLY_RECORD_H
#define RC_SCENE_MODEL_PLY_RECORD_H

#include "core/scene/model/ply_header.h"

typedef RC_LIST(double) rc_ply_list;

/* Starts as {arena, window, format}, and serves for each record in turn. */
typedef struct rc_ply_record {
    rc_arena *arena;
    rc_window *window;
    rc_ply_format format;
    double values[RC_PLY_CORNERS]; /* by role */
    rc_ply_list corners, corner_uvs;
    /* The first line that has more values than the header says, or lacks some that we skip. */
    int64_t uneven_line;
} rc_ply_record;

/* `index` counts from 0, as faces do, and is for messages. */
rc_status rc_ply_record_read(rc_ply_record *record, const rc_ply_element *element, uint64_t index);

#endif
