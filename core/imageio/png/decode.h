/* Decodes a still PNG that is in memory, or the default image of an animated one. */
#ifndef RC_IMAGEIO_PNG_DECODE_H
#define RC_IMAGEIO_PNG_DECODE_H

#include "core/base/file.h"
#include "core/image/image.h"

typedef enum rc_png_form {
    RC_PNG_RGB,      /* 8 bits a channel, without alpha */
    RC_PNG_EXACT,    /* RGB, or RGBA if the file can hold transparency; with `pixels16` if it has 16 bits */
    RC_PNG_AS_STORED /* the same, or indices into a palette, which is quicker */
} rc_png_form;

rc_status rc_png_decode_as(rc_arena *arena, rc_bytes file, rc_png_form form, rc_image *out, rc_error *err);
/* By libpng alone, as RC_PNG_EXACT or RC_PNG_RGB: the reference for the quick decoder in inflate.c. */
rc_status rc_png_decode(rc_arena *arena, rc_bytes file, bool exact, rc_image *out, rc_error *err);

#endif
