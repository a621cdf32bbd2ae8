/* Reads the tracer's scene ROM, one triangle a word, from a Quartus memory initialization file (MIF). */
#ifndef RC_SCENE_MODEL_MIF_H
#define RC_SCENE_MODEL_MIF_H

#include "core/scene/mesh.h"

/* The fixed-point format of a coordinate. */
typedef struct rc_mif_format {
    int word_bits, fraction_bits;
} rc_mif_format;

/* From bit 0, a word holds x, y and z of three corners, then blue, green and red in the remaining bits. */
rc_status rc_mif_read(rc_arena *arena, const char *path, rc_mif_format format, rc_mesh *out, rc_error *err);

#endif
