/* A wall is mostly magnified, so most pixels equal the one above. Each column therefore marks only the rows
 * where its value changes, as the XOR of old and new, and one sweep down the strip makes whole rows of them.
 * The divisions here only find those rows; the pixels are exactly those of rc_column's formula. */
#include "core/engine/columns/strip.h"

#include "core/base/numbers.h"

#include <string.h>

#define WALL_HEIGHT ((int64_t)1 << 32) /* v is Q.32 */

typedef struct marker {
    uint8_t *column;
    uint32_t value;
    int channels;
} marker;

RC_INLINE void mark(marker *m, int64_t row, uint32_t value)
{
    rc_pixel_store(m->column + row * RC_STRIP_BYTES, m->value ^ value, m->channels);
    m->value = value;
}

/* The first row whose v is at least `wanted`, held to the picture. */
static inline int row_reaching(int64_t wanted, int64_t first_v, int64_t v_step, int rows)
{
    if (first_v >= wanted)
        return 0;
    if (first_v + (rows - 1) * v_step < wanted)
        return rows;
    return (int)((uint64_t)(wanted - first_v + v_step - 1) / (uint64_t)v_step);
}

/* `v` and `v_step` are Q.32 texels, with less than a texel a row. */
RC_INLINE void mark_magnified(marker *m, const uint32_t *texels, uint64_t v, uint64_t v_step, int top,
                              int bottom)
{
    /* A row is a quotient by `step` < 2^24. Carried to 39 bits and rounded up, 2^14 of them add up to
     * less than 1/step too much, so each has the exact integer part. */
    enum { BITS = 39 };
    const uint32_t *texel = texels + (v >> 32);
    const uint32_t *last = texels + ((v + (uint64_t)(bottom - 1 - top) * v_step) >> 32);
    mark(m, top, *texel);
    if (texel == last)
        return;
    const uint64_t step = v_step >> 8, to_next = RC_Q24_ONE - (v >> 8) % RC_Q24_ONE;
    const uint64_t rows_a_texel = ((uint64_t)RC_Q24_ONE << BITS) / step + 1;
    uint64_t row = ((uint64_t)top << BITS) + ((to_next + step - 1) << BITS) / step + 1;
    for (; texel != last; row += rows_a_texel)
        mark(m, (int64_t)(row >> BITS), *++texel);
}

RC_INLINE void mark_column(rc_strip *strip, int x, const rc_surfaces *surfaces, const rc_view *view, marker m,
                           int rows)
{
    const rc_column *column = &strip->columns[x];
    const int64_t v_step = (int64_t)column->step * RC_ROW_ONE;
    const int64_t first_v = ((int64_t)view->eye_drop << 16) + (int64_t)view->first_row * column->step;
    const int top = strip->tops[x] = row_reaching(0, first_v, v_step, rows);
    const int bottom = strip->bottoms[x] = row_reaching(WALL_HEIGHT, first_v, v_step, rows);
    if (top < bottom) {
        const rc_surface *wall = &surfaces->walls[column->x_face][column->type];
        const uint32_t *texels = wall->texels + column->u * wall->height;
        const uint64_t texel_step = (uint64_t)v_step * wall->height;
        uint64_t v = (uint64_t)(first_v + top * v_step) * wall->height;
        if (texel_step < WALL_HEIGHT)
            mark_magnified(&m, texels, v, texel_step, top, bottom);
        else
            for (int y = top; y < bottom; y++, v += texel_step)
                mark(&m, y, texels[v >> 32]);
    }
    if (bottom < rows)
        mark(&m, bottom, surfaces->floor.texels[0]);
}

/* Only rows from `first` to `last` have marks. */
RC_INLINE void sweep(uint8_t *restrict changes, uint8_t *restrict row, int first, int last, size_t bytes,
                     uint8_t *restrict out, const rc_image *target)
{
    const size_t stride = rc_image_stride(target);
    for (int y = 0, rows = target->height; y < rows; y++, changes += RC_STRIP_BYTES, out += stride) {
        if (y >= first && y <= last)
            for (int i = 0; i < RC_STRIP_BYTES; i += 16) {
                typedef uint8_t block __attribute__((vector_size(16), aligned(1), may_alias));
                *(block *)(row + i) ^= *(block *)(changes + i);
                *(block *)(changes + i) = (block){0};
            }
        memcpy(out, row, bytes);
    }
}

RC_INLINE void draw(rc_strip *strip, const rc_surfaces *surfaces, const rc_view *view, uint8_t *changes,
                    const rc_image *target, int channels)
{
    const uint32_t ceiling = surfaces->ceiling.texels[0];
    uint8_t row[RC_STRIP_BYTES] = {0};
    int first = target->height, last = 0;
    for (int x = 0; x < strip->width; x++) {
        rc_pixel_store(row + x * channels, ceiling, channels);
        mark_column(strip, x, surfaces, view, (marker){changes + x * channels, ceiling, channels},
                    target->height);
        first = RC_MIN(first, strip->tops[x]);
        last = RC_MAX(last, strip->bottoms[x]);
    }
    uint8_t *out = rc_image_at(target, strip->left, 0);
    if (strip->width * channels == RC_STRIP_BYTES)
        sweep(changes, row, first, last, RC_STRIP_BYTES, out, target);
    else
        sweep(changes, row, first, last, (size_t)strip->width * (size_t)channels, out, target);
}

void rc_strip_draw(rc_strip *strip, const rc_surfaces *surfaces, const rc_view *view, uint8_t *changes,
                   const rc_image *target)
{
    if (target->channels == 1)
        draw(strip, surfaces, view, changes, target, 1);
    else
        draw(strip, surfaces, view, changes, target, 3);
}
