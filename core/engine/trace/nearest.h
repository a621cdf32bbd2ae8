/* The nearest triangle along each ray of a tile: exactly what rc_facet_hit() on every pair would give. */
#ifndef RC_ENGINE_TRACE_NEAREST_H
#define RC_ENGINE_TRACE_NEAREST_H

#include "core/engine/solid/stage.h"

/* What a pixel shows: depth << 32 | triangle, so that the least is the nearest, and the first among equals.
 */
typedef uint64_t rc_sighting;
#define RC_NOTHING UINT64_MAX

/* Fills rows of RC_TILE_WIDTH. False, with nothing written, if no triangle touches the tile. */
bool rc_trace_nearest(const rc_stage *stage, const rc_stage_frame *frame, int tile, rc_sighting *sightings);

#endif
