/* Compositing: a pass over a shaded tile that adds the sprites, the fog and the sky, and then applies
 * `color_bits`. A scene with none of the three skips it. */
#ifndef RC_ENGINE_TRIANGLES_COMPOSITING_COMPOSITE_H
#define RC_ENGINE_TRIANGLES_COMPOSITING_COMPOSITE_H

#include "core/engine/triangles/compositing/depths.h"

/* Once a scene. Sets `composites`. */
rc_status rc_composite_prepare(rc_arena *arena, rc_prepared_scene *prepared, rc_error *err);
/* Once a frame, which has its camera. */
rc_status rc_composite_setup(rc_arena *arena, const rc_frame_state *state, rc_prepared_frame *frame,
                             rc_error *err);
/* `buffer` is from rc_find_depths(), and `target` has the shaded tile. Fills its `coverage`, if it has one.
 */
void rc_composite_tile(const rc_prepared_frame *frame, rc_tile_buffer *buffer, const rc_image *target);
RC_HAS_VARIANTS(rc_composite_tile);

#endif
