/* Over a transparent background: which pixels of a tile show something. */
#ifndef RC_ENGINE_TRIANGLES_COVERAGE_H
#define RC_ENGINE_TRIANGLES_COVERAGE_H

#include "core/engine/triangles/visibility.h"

/* Fills that tile of the target's `coverage`. `visibility` is NULL if the whole tile is background. */
void rc_cover_triangles(rc_rect tile, const rc_visibility_buffer *visibility, const rc_image *target);
RC_HAS_VARIANTS(rc_cover_triangles);

#endif
