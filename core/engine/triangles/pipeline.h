/* The triangle pipeline that the tracer and the rasterizer share. It is a tile-based deferred renderer, and
 * an engine supplies only step 3.
 *
 *   1. Once a scene: quantize the geometry, compile the materials, and build a BVH if there are shadows or
 *      mirrors (geometry.h, prepared.h, bvh/).
 *   2. Once a frame: transform and project the vertices, and bin the triangles into tiles (vertices.h,
 *      footprints.h, tiles.h).
 *   3. For each tile: fill a visibility buffer with the nearest triangle at each pixel (visibility.h).
 *   4. For each tile: shade the visible pixels (shading/shade.h).
 *   5. For each tile: add sprites, fog and the sky, if there are any (compositing/composite.h).
 *
 * Step 1 is repeated in a frame for what has moved (motion.h). */
#ifndef RC_ENGINE_TRIANGLES_PIPELINE_H
#define RC_ENGINE_TRIANGLES_PIPELINE_H

#include "core/engine/interface.h"
#include "core/engine/triangles/prepared.h"

rc_status rc_pipeline_accepts(const rc_scene *scene, const rc_pipeline_options *options, rc_error *err);
rc_status rc_pipeline_accepts_pose(const rc_scene *scene, const rc_pipeline_options *options,
                                   const rc_pose *pose, rc_error *err);
/* The world's data becomes an rc_prepared_scene, its parts tiles, and its scratch a visibility buffer. */
rc_status rc_pipeline_prepare(rc_arena *arena, const rc_pipeline_options *options, rc_world *world,
                              rc_error *err);
/* An engine's setup(). The frame is then drawn from its `posed` scene. */
rc_status rc_pipeline_setup(rc_arena *arena, const rc_world *world, const rc_frame_state *state, void *memory,
                            rc_error *err);

#endif
