#include "core/engine/columns/floors.h"

#include "core/base/numbers.h"
#include "core/fixed/newton.h"
#include "core/image/sample.h"

/* 1/ratio, for the depth that a step stands for. */
static rc_ratio inverse_of(rc_ratio ratio)
{
    const int bits = 30 + rc_bit_length(ratio.mantissa >> 1);
    return (rc_ratio){rc_reciprocal(ratio.mantissa, bits), bits - ratio.shift};
}

void rc_floor_depths(const rc_view *view, int rows, uint32_t *depths)
{
    const rc_ratio depth_per_step = inverse_of(view->row_scale);
    for (int y = 0; y < rows; y++) {
        const rc_signed row = rc_signed_from(view->first_row + y * RC_ROW_ONE);
        const uint32_t gap = row.negative ? view->eye_drop : RC_Q16_ONE - view->eye_drop;
        /* The step at which a wall would end on this row is gap / row; here it has `extra` more bits. */
        const int extra = rc_bit_length(row.magnitude) - 2;
        const uint32_t step = rc_scale(gap, rc_reciprocal(row.magnitude, 32 + extra), 16);
        depths[y] = rc_scale(step, depth_per_step.mantissa, RC_CLAMP(depth_per_step.shift + extra, 1, 63));
    }
}

/* Only the fraction of a cell counts, so the sums may wrap. */
static inline uint32_t cell_fraction(int64_t eye, uint32_t depth, int32_t ray)
{
    return ((uint32_t)eye << 8) + (uint32_t)((int64_t)depth * ray >> 8);
}

static inline uint32_t texel_index(int64_t eye, uint32_t depth, int32_t ray, uint32_t texels)
{
    return (uint32_t)((uint64_t)cell_fraction(eye, depth, ray) * texels >> 32);
}

RC_INLINE void draw_row(const rc_strip *strip, rc_surface plane, rc_player eye, uint32_t depth, int y,
                        uint8_t *restrict out, int channels)
{
    for (int x = 0, width = strip->width; x < width; x++) {
        if (y >= strip->tops[x] && y < strip->bottoms[x])
            continue;
        const uint32_t u = texel_index(eye.x, depth, strip->columns[x].ray_x, plane.width);
        const uint32_t v = texel_index(eye.z, depth, strip->columns[x].ray_z, plane.height);
        rc_pixel_store(out + x * channels, plane.texels[u * plane.stride + v], channels);
    }
}

static void draw_filtered_row(const rc_strip *strip, const rc_image *texture, rc_player eye, uint32_t depth,
                              int y, uint8_t *out, int color_bits)
{
    for (int x = 0; x < strip->width; x++) {
        if (y >= strip->tops[x] && y < strip->bottoms[x])
            continue;
        const uint32_t u = cell_fraction(eye.x, depth, strip->columns[x].ray_x);
        const uint32_t v = cell_fraction(eye.z, depth, strip->columns[x].ray_z);
        rc_pixel_store(out + x * 3,
                       rc_color_quantize(rc_sample_bilinear(texture, u >> 8, v >> 8, false), color_bits), 3);
    }
}

void rc_floors_draw(const rc_strip *strip, const rc_surfaces *surfaces, const rc_view *view,
                    const uint32_t *depths, const rc_image *target)
{
    for (int y = 0; y < target->height; y++) {
        const rc_surface plane = view->first_row + y * RC_ROW_ONE < 0 ? surfaces->ceiling : surfaces->floor;
        if (rc_surface_is_flat(&plane))
            continue;
        uint8_t *out = rc_image_at(target, strip->left, y);
        if (target->channels == 1)
            draw_row(strip, plane, view->eye, depths[y], y, out, 1);
        else if (plane.filtered)
            draw_filtered_row(strip, plane.filtered, view->eye, depths[y], y, out, surfaces->color_bits);
        else
            draw_row(strip, plane, view->eye, depths[y], y, out, 3);
    }
}
