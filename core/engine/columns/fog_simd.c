/* Fogs a strip in tiles, a vector of bytes wide and a band of rows high. */
#include "core/engine/columns/fog_simd.h"

enum { VECTOR = sizeof(rc_u8s), VECTORS = 3 * RC_STRIP_COLUMNS / VECTOR, BAND = 16 };

/* For the even bytes of a vector, and for the odd ones. */
typedef struct byte_columns {
    rc_u16s fog[2], weights[2], tops[2], heights[2];
    int lowest_top, highest_bottom; /* between these rows there is only wall */
    int highest_top, lowest_bottom; /* and outside these none */
    bool is_clear;                  /* no wall has any fog */
} byte_columns;

static void load_columns(const rc_column_fog *fog, const rc_strip *strip, const uint16_t *weights, int first,
                         byte_columns *out)
{
    uint16_t lanes[4][2][VECTOR / 2];
    for (int i = 0; i < VECTOR; i++) {
        const int x = RC_MIN((first + i) / 3, strip->width - 1);
        lanes[0][i % 2][i / 2] = (uint16_t)rc_color_channel(fog->color, (first + i) % 3);
        lanes[1][i % 2][i / 2] = weights[x];
        lanes[2][i % 2][i / 2] = (uint16_t)strip->tops[x];
        lanes[3][i % 2][i / 2] = (uint16_t)(strip->bottoms[x] - strip->tops[x]);
    }
    *out = (byte_columns){.highest_bottom = INT32_MAX, .highest_top = INT32_MAX, .is_clear = true};
    memcpy(out, lanes, sizeof lanes);
    for (int x = first / 3; x <= RC_MIN((first + VECTOR - 1) / 3, strip->width - 1); x++) {
        out->is_clear &= weights[x] == 0;
        out->lowest_top = RC_MAX(out->lowest_top, strip->tops[x]);
        out->highest_top = RC_MIN(out->highest_top, strip->tops[x]);
        out->highest_bottom = RC_MIN(out->highest_bottom, strip->bottoms[x]);
        out->lowest_bottom = RC_MAX(out->lowest_bottom, strip->bottoms[x]);
    }
}

RC_INLINE rc_fog_terms terms_in_row(const byte_columns *c, int parity, int y, uint16_t row_weight,
                                    bool any_wall)
{
    const rc_u16s of_row = (rc_u16s){0} + row_weight;
    if (!any_wall)
        return rc_fog_terms_of(c->fog[parity], of_row);
    const rc_u16s in_wall = (rc_u16s)((uint16_t)y - c->tops[parity] < c->heights[parity]);
    return rc_fog_terms_of(c->fog[parity], (c->weights[parity] & in_wall) | (of_row & ~in_wall));
}

RC_INLINE void fog_vector(uint8_t *out, size_t size, rc_fog_terms even, rc_fog_terms odd, int color_bits)
{
    rc_u8s bytes = {0};
    memcpy(&bytes, out, size);
    bytes = rc_fog_bytes(bytes, even, odd, color_bits);
    memcpy(out, &bytes, size);
}

RC_INLINE void fog_tile(const byte_columns *columns, const uint16_t *row_weights, int top, int bottom,
                        uint8_t *out, size_t stride, size_t size, int color_bits)
{
    const byte_columns c = *columns;
    if (top >= c.lowest_top && bottom <= c.highest_bottom) {
        const rc_fog_terms even = rc_fog_terms_of(c.fog[0], c.weights[0]),
                           odd = rc_fog_terms_of(c.fog[1], c.weights[1]);
        for (int y = top; y < bottom; y++, out += stride)
            fog_vector(out, size, even, odd, color_bits);
        return;
    }
    const bool any_wall = top < c.lowest_bottom && bottom > c.highest_top;
    for (int y = top; y < bottom; y++, out += stride)
        fog_vector(out, size, terms_in_row(&c, 0, y, row_weights[y], any_wall),
                   terms_in_row(&c, 1, y, row_weights[y], any_wall), color_bits);
}

/* Whether the tile is all nearer than the fog's start. */
RC_INLINE bool tile_is_clear(const byte_columns *c, int top, int bottom, bool rows_are_clear)
{
    return (c->is_clear || top >= c->lowest_bottom || bottom <= c->highest_top) &&
           (rows_are_clear || (top >= c->lowest_top && bottom <= c->highest_bottom));
}

void RC_WITH_ISA(rc_fog_strip)(const rc_column_fog *fog, const rc_strip *strip, const uint16_t *row_weights,
                               const rc_image *target)
{
    uint16_t weights[RC_STRIP_COLUMNS];
    byte_columns columns[VECTORS];
    const int bytes = 3 * strip->width, bits = fog->color_bits;
    const size_t stride = rc_image_stride(target);
    for (int x = 0; x < strip->width; x++)
        weights[x] = (uint16_t)rc_wall_fog_weight(fog, &strip->columns[x]);
    for (int at = 0; at < bytes; at += VECTOR)
        load_columns(fog, strip, weights, at, &columns[at / VECTOR]);
    for (int top = 0; top < target->height; top += BAND) {
        const int bottom = RC_MIN(top + BAND, target->height);
        uint8_t *out = rc_image_at(target, strip->left, top);
        bool rows_are_clear = true;
        for (int y = top; y < bottom; y++)
            rows_are_clear &= row_weights[y] == 0;
        for (int at = 0; at < bytes; at += VECTOR) {
            const byte_columns *c = &columns[at / VECTOR];
            if (bits == 8 && tile_is_clear(c, top, bottom, rows_are_clear))
                continue;
            if (at + VECTOR > bytes)
                fog_tile(c, row_weights, top, bottom, out + at, stride, (size_t)(bytes - at), bits);
            else if (bits < 8)
                fog_tile(c, row_weights, top, bottom, out + at, stride, VECTOR, bits);
            else
                fog_tile(c, row_weights, top, bottom, out + at, stride, VECTOR, 8);
        }
    }
}
