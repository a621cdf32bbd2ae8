/* A figure is a few rounded solids, seen from the front as a height field and lit from the top left.
 * x runs from -0.5 to 0.5, y up from 0 to 1, and z towards the eye. */
#ifndef RELIEF_H
#define RELIEF_H

#include "paint.h"

#include <stdbool.h>

typedef enum finish { MATT, CLOTH, RAGS, LEAVES, STAVES, METAL, GLOW, FIRE } finish;

/* A capsule has round ends. A lathed solid is upright, with flat ends and a side that may bulge. */
typedef enum shape { END, CAPSULE, LATHED } shape;

typedef struct solid {
    shape shape;
    struct {
        double x, y, radius;
    } from, to;
    double bulge;
    double z, thickness; /* of its axis; 1 is as thick as it is wide */
    finish finish;
    uint32_t color;
    bool paired; /* with its mirror image */
} solid;

/* False where the figure has a hole. `solids` ends with END. */
bool paint_relief(const solid *solids, point at, color *out);

#endif
