#include "core/scene/model/ply_colors.h"

#include "core/scene/model/non_finite.h"

#define FIRST_SPHERICAL_HARMONIC 0.28209479177387814

/* What stands for full intensity. */
static double full_of(rc_scalar type)
{
    return type >= RC_FLOAT ? 1 : type == RC_UINT16 ? UINT16_MAX : UINT8_MAX;
}

rc_ply_color rc_ply_color_of(rc_ply_colors *seen, const rc_ply_element *element, const double *values)
{
    const bool splat = !rc_ply_has(element, RC_PLY_COLOR, 3);
    const double full = splat ? 1 : full_of(element->types[RC_PLY_COLOR]);
    rc_vec3 rgb;
    for (int i = 0; i < 3; i++)
        rgb.axis[i] = splat ? 0.5 + FIRST_SPHERICAL_HARMONIC * values[RC_PLY_SPLAT_COLOR + i]
                            : values[RC_PLY_COLOR + i];
    if (rc_ply_has(element, RC_PLY_ALPHA, 1))
        seen->translucent |= values[RC_PLY_ALPHA] < full_of(element->types[RC_PLY_ALPHA]);
    if (!rc_vec_is_finite(rgb)) {
        seen->non_finite++;
        return (rc_ply_color){RC_WHITE, RC_WHITE};
    }
    const rc_color color = rc_color_from_reals(rgb.axis, 255 / full);
    if (splat || full > 1)
        return (rc_ply_color){color, color};
    seen->to_255 |= rgb.x >= 2 || rgb.y >= 2 || rgb.z >= 2;
    return (rc_ply_color){color, rc_color_from_reals(rgb.axis, 1)};
}
