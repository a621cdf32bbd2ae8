/* Shadows and mirrors, for a packet of neighbouring points at a time. */
#ifndef RC_ENGINE_TRIANGLES_SHADING_PATHS_H
#define RC_ENGINE_TRIANGLES_SHADING_PATHS_H

#include "core/engine/triangles/shading/surface.h"

/* For each spot with a bit in `chosen`, which lies on that triangle, leaves the lamps that reach it. */
void rc_cast_shadows(const rc_stage *stage, const rc_stage_frame *frame, rc_spot spots[],
                     const rc_triangle *const triangles[], uint32_t chosen);
/* The colours that the eye sees at up to RC_PACKET places, which it overwrites. */
void rc_follow_paths(const rc_stage *stage, const rc_stage_frame *frame, rc_place places[], int count,
                     rc_color colors[]);

#endif
