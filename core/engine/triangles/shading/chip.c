#include "core/engine/triangles/shading/chip.h"

#include "core/engine/triangles/shading/spots.h"

rc_aim rc_aim_of(rc_ivec first, rc_ivec second)
{
    rc_aim aim = {0};
    for (int axis = 0; axis < 3; axis++) {
        aim[axis] = (int16_t)first.axis[axis];
        aim[RC_AIM_HALFWAY + axis] = (int16_t)second.axis[axis];
    }
    return aim;
}

void rc_chip_aims_at(const rc_stage *stage, const rc_stage_frame *frame, rc_ivec point, rc_aim aims[])
{
    const rc_ivec to_eye = rc_direction_to(frame->eye, point);
    for (int light = 0; light < stage->scene->light_count; light++) {
        const rc_ivec to_light = rc_direction_to(frame->lamps[light].position, point);
        aims[light] = rc_aim_of(to_light, rc_normalised(rc_ivec_add(to_light, to_eye)));
    }
}

void rc_chip_aim(const rc_stage *stage, const rc_stage_frame *frame, size_t first)
{
    for (size_t i = first; i < stage->geometry.mesh.positions.count; i++) {
        rc_aim aims[RC_MAX_CHIP_LIGHTS];
        rc_chip_aims_at(stage, frame, rc_ivec_load(stage->points[i]), aims);
        for (int light = 0; light < stage->scene->light_count; light++)
            frame->aims[light][i] = aims[light];
    }
}

rc_aim rc_chip_flat_normal(const rc_stage *stage, const rc_triangle *triangle)
{
    return rc_aim_of(rc_normalised(rc_stage_front(stage, triangle)), rc_ivec_of(0, 0, 0));
}

static rc_ivec spread_at(const rc_spread *spread, int first, const int32_t shares[2])
{
    rc_ivec value;
    for (int axis = 0, i = first; axis < 3; axis++, i++)
        value.axis[axis] =
            spread->first[i] + ((spread->to_second[i] * shares[0] + spread->to_third[i] * shares[1]) >> 14);
    return value;
}

rc_color rc_chip_color(const rc_chip *chip, const rc_look *look, int lights, int x, int y)
{
    int32_t shares[2], sums[3];
    for (int i = 0; i < 2; i++)
        shares[i] =
            (int16_t)((chip->origin[i] + (uint32_t)x * chip->across[i] + (uint32_t)y * chip->down[i]) >> 8);
    rc_ivec normal = spread_at(&chip->normal, 0, shares);
    const int64_t stretch = RC_CHIP_STRETCH(rc_ivec_dot(normal, normal));
    normal = rc_ivec_add(normal, rc_times_q15(normal, stretch));

    const rc_response *response = &look->response;
    for (int channel = 0; channel < 3; channel++)
        sums[channel] = look->chip.ambient[channel];
    for (int light = 0; light < lights; light++) {
        const int32_t cosine = (int32_t)(rc_ivec_dot(normal, spread_at(&chip->aims[light], 0, shares)) >> 16);
        if (cosine < 0)
            continue;
        const rc_ivec halfway = spread_at(&chip->aims[light], RC_AIM_HALFWAY, shares);
        const int32_t shine =
            response->highlight ? response->highlight[rc_highlight_step(response, normal, halfway)] : 0;
        for (int channel = 0; channel < 3; channel++)
            sums[channel] +=
                cosine * look->chip.gains[light][channel][0] + shine * look->chip.gains[light][channel][1];
    }
    rc_color color = 0;
    for (int channel = 0; channel < 3; channel++)
        color |= (rc_color)RC_MIN(sums[channel] >> RC_CHIP_SUM_BITS, 255) << 8 * channel;
    return color;
}
