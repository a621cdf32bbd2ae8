#include "core/engine/columns/deltas.h"

#include "core/base/numbers.h"

#include <string.h>

#define ONE_TEXEL ((int64_t)1 << 32)

typedef struct delta_writer {
    uint8_t *column;
    uint32_t value;
    int channels;
} delta_writer;

RC_INLINE void write_delta(delta_writer *writer, int64_t row, uint32_t value)
{
    /* A colour's fourth byte is zero, and falls on the next column, which has no deltas yet. */
    const uint32_t delta = writer->value ^ value;
    memcpy(writer->column + (size_t)row * rc_row_deltas_stride(writer->channels), &delta,
           writer->channels == 1 ? 1 : 4);
    writer->value = value;
}

/* `v` and `v_step` are Q.32 texels, with less than a texel a row. */
RC_INLINE void write_magnified(delta_writer *writer, const uint32_t *texels, uint64_t v, uint64_t v_step,
                               int top, int bottom)
{
    /* A row is a quotient by `step` < 2^24. Carried to 39 bits and rounded up, 2^14 of them add up to
     * less than 1/step too much, so each has the exact integer part. */
    enum { BITS = 39 };
    const uint32_t *texel = texels + (v >> 32);
    const uint32_t *last = texels + ((v + (uint64_t)(bottom - 1 - top) * v_step) >> 32);
    write_delta(writer, top, *texel);
    if (texel == last)
        return;
    const uint64_t step = v_step >> 8, to_next = RC_Q24_ONE - (v >> 8) % RC_Q24_ONE;
    const uint64_t rows_per_texel = ((uint64_t)RC_Q24_ONE << BITS) / step + 1;
    uint64_t row = ((uint64_t)top << BITS) + ((to_next + step - 1) << BITS) / step + 1;
#pragma GCC unroll 4
    for (; texel != last; row += rows_per_texel)
        write_delta(writer, (int64_t)(row >> BITS), *++texel);
}

RC_INLINE void write_column(const rc_strip *strip, int x, const rc_surfaces *surfaces, const rc_view *view,
                            delta_writer writer, int rows)
{
    const rc_column *column = &strip->columns[x];
    const int top = strip->tops[x], bottom = strip->bottoms[x];
    if (top < bottom) {
        const int64_t v_step = (int64_t)column->step * RC_ROW_ONE;
        const rc_surface *wall = &surfaces->walls[column->x_face][column->type];
        const uint32_t *texels = wall->texels + column->u * wall->stride;
        const uint64_t texel_step = (uint64_t)v_step * wall->height;
        uint64_t v = (uint64_t)(rc_column_first_v(column, view) + top * v_step) * wall->height;
        if (texel_step < ONE_TEXEL)
            write_magnified(&writer, texels, v, texel_step, top, bottom);
        else
            for (int y = top; y < bottom; y++, v += texel_step)
                write_delta(&writer, y, texels[v >> 32]);
    }
    if (bottom < rows)
        write_delta(&writer, bottom, surfaces->floor.texels[0]);
}

RC_INLINE void write_strip(const rc_strip *strip, const rc_surfaces *surfaces, const rc_view *view, int rows,
                           int channels, rc_row_deltas *deltas)
{
    const uint32_t ceiling = surfaces->ceiling.texels[0];
    for (int x = 0; x < strip->width; x++) {
        rc_pixel_store(deltas->above + x * channels, ceiling, channels);
        write_column(strip, x, surfaces, view, (delta_writer){deltas->rows + x * channels, ceiling, channels},
                     rows);
        deltas->first = RC_MIN(deltas->first, strip->tops[x]);
        deltas->last = RC_MAX(deltas->last, strip->bottoms[x]);
    }
}

void rc_strip_draw_by_deltas(const rc_strip *strip, const rc_surfaces *surfaces, const rc_view *view,
                             rc_cpu cpu, uint8_t *deltas, const rc_image *target)
{
    rc_row_deltas written = {.first = target->height};
    written.rows = deltas;
    if (target->channels == 1)
        write_strip(strip, surfaces, view, target->height, 1, &written);
    else
        write_strip(strip, surfaces, view, target->height, 3, &written);
    RC_VARIANT(cpu, rc_accumulate_deltas)(&written, strip->left, strip->width, target);
}

void rc_accumulate_deltas(rc_row_deltas *deltas, int left, int width, const rc_image *target)
{
    const size_t bytes = (size_t)width * (size_t)target->channels;
    for (int y = 0; y < target->height; y++) {
        if (y >= deltas->first && y <= deltas->last) {
            uint8_t *row = deltas->rows + (size_t)y * rc_row_deltas_stride(target->channels);
            for (size_t i = 0; i < bytes; i++)
                deltas->above[i] ^= row[i];
            memset(row, 0, bytes);
        }
        memcpy(rc_image_at(target, left, y), deltas->above, bytes);
    }
}
