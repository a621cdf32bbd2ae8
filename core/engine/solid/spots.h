/* Lights many points at once, for the tracer and the rasterizer. Every step fits 32 bits, so the compiler
 * makes vector code of it, with the same result as plain code. */
#ifndef RC_ENGINE_SOLID_SPOTS_H
#define RC_ENGINE_SOLID_SPOTS_H

#include "core/engine/solid/light.h"

/* Whole vectors, few enough for the first cache; and room for one more vector, so that a writer may
 * overshoot. */
enum { RC_MAX_SPOTS = 128, RC_SPOT_ROOM = RC_MAX_SPOTS + RC_LANES };

typedef struct rc_spot {
    rc_ivec32 position; /* stage units */
    rc_ivec32 normal;   /* of any length, on the viewer's side */
    rc_color base;
    uint32_t lamps; /* a bit for each that reaches it */
} rc_spot;

typedef struct rc_vectors {
    _Alignas(32) int32_t x[RC_SPOT_ROOM], y[RC_SPOT_ROOM], z[RC_SPOT_ROOM];
} rc_vectors;

/* Spots, member by member. */
typedef struct rc_spots {
    rc_vectors positions, normals;
    rc_color bases[RC_SPOT_ROOM];
    uint32_t lamps[RC_SPOT_ROOM];
    int count;
} rc_spots;

static inline void rc_spots_add(rc_spots *spots, rc_spot spot)
{
    const int i = spots->count++;
    spots->positions.x[i] = spot.position.x;
    spots->positions.y[i] = spot.position.y;
    spots->positions.z[i] = spot.position.z;
    spots->normals.x[i] = spot.normal.x;
    spots->normals.y[i] = spot.normal.y;
    spots->normals.z[i] = spot.normal.z;
    spots->bases[i] = spot.base;
    spots->lamps[i] = spot.lamps;
}

typedef struct rc_lighting {
    const rc_response *response;
    const rc_lamp *lamps;
    int lamp_count;
    rc_ivec viewer;
} rc_lighting;

/* Overwrites the spots' normals. */
void rc_light_spots(const rc_lighting *lighting, rc_spots *restrict spots, rc_color *restrict out);

#endif
