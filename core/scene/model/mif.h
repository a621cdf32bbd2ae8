/* The tracer's scene ROM, as a Quartus memory initialization file. */
#ifndef RC_SCENE_MODEL_MIF_H
#define RC_SCENE_MODEL_MIF_H

#include "core/scene/mesh.h"

typedef struct rc_word_format {
    int word_bits, fraction_bits;
} rc_word_format;

/* From bit 0, a word holds x, y and z of three corners, then blue, green and red in the bits that are left.
 */
rc_status rc_mif_read(rc_arena *arena, const char *path, rc_word_format format, rc_mesh *out, rc_error *err);

#endif
