/* What the packers of all cores share: the folder being written, its memory files and its bench. */
#ifndef RC_EXPORT_KIT_H
#define RC_EXPORT_KIT_H

#include "core/scene/scene.h"

typedef struct rc_kit {
    rc_arena *arena;
    const rc_scene *scene;
    const char *folder;
    const int *frames;
    int frame_count;
    cJSON *bench, *parameters, *video;
} rc_kit;

typedef struct rc_core {
    const char *top, *readme;
    const char *const *sources; /* under hdl/, in the order to compile; NULL ends them */
    /* Beyond what the engine refuses, as "key: what is wrong". */
    rc_status (*accepts)(const rc_scene *scene, rc_error *err);
    /* Writes the memory files, and gives the bench its parameters, inputs and video signals. */
    rc_status (*pack)(rc_kit *kit, rc_error *err);
    /* Roughly how long a frame takes under Icarus. */
    double (*icarus_seconds)(const rc_scene *scene);
} rc_core;

extern const rc_core rc_raycast_core, rc_trace_core;

void rc_kit_parameter(rc_kit *kit, const char *name, int64_t value);
/* The inputs object that applies from the end of the frame before `frame`. Frames must not descend. */
cJSON *rc_kit_inputs(rc_kit *kit, int frame);

/* A memory word of any width, filled from the top. Starts as {0}. */
typedef struct rc_word {
    int bits;
    uint8_t values[512]; /* a bit each, highest first */
} rc_word;

void rc_word_append(rc_word *word, int64_t value, int bits);
/* As hex digits. */
void rc_word_print(FILE *file, const rc_word *word);

typedef struct rc_memory {
    const char *name, *comment;
    size_t count, per_line;
    int bits; /* of `values` */
    const uint32_t *values;
    const rc_word *words; /* in place of `values` */
} rc_memory;

/* Writes $readmemh text. */
rc_status rc_kit_write_memory(const rc_kit *kit, const rc_memory *memory, rc_error *err);
rc_status rc_kit_write_file(const rc_kit *kit, const char *name, rc_file_filler *fill, const void *content,
                            rc_error *err);

typedef struct rc_timing {
    int width, h_front, h_sync, h_back;
    int height, v_front, v_sync, v_back;
    bool positive;
} rc_timing;

/* The VESA or CEA mode of that size; false, with the shortest blanking that the cores allow, if none. */
bool rc_timing_for(int width, int height, rc_timing *out);
void rc_kit_timing(rc_kit *kit, const rc_timing *timing);

#endif
