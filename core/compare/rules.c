#include "core/compare/rules.h"

#include "core/compare/pixels.h"
#include "core/compare/rgba.h"

#include <string.h>

/* Gives the actual picture the expected one's colour wherever both are wholly transparent. */
static rc_status copy_hidden_color(rc_arena *arena, rc_pair *pair, rc_error *err)
{
    const rc_image *expected = pair->expected, *actual = pair->actual;
    if (!expected || !actual || expected->channels != 4 || actual->channels != 4 ||
        !rc_image_same_size(expected, actual))
        return RC_OK;
    rc_image *copy;
    RC_NEW(arena, copy, 1, err);
    RC_TRY(rc_image_crop(arena, actual, 0, 0, actual->width, actual->height, copy, err));
    for (int y = 0; y < actual->height; y++)
        for (int x = 0; x < actual->width; x++) {
            if (!rc_is_transparent(expected, x, y) || !rc_is_transparent(actual, x, y))
                continue;
            memcpy(rc_image_at(copy, x, y), rc_image_at(expected, x, y), 3);
            if (rc_both_16_bit(expected, actual))
                memcpy(rc_image_at16(copy, x, y), rc_image_at16(expected, x, y), 3 * sizeof(uint16_t));
        }
    pair->actual = copy;
    return RC_OK;
}

/* Other frames are held to the same bits, or none would ever explain a mismatch. */
typedef struct cut_neighbours {
    rc_neighbours whole;
    rc_compared_bits bits;
} cut_neighbours;

static const rc_image *cut(const cut_neighbours *neighbours, rc_arena *arena, const rc_image *image)
{
    return rc_keep_top_bits(arena, neighbours->bits, &image, &(rc_error){""}) == RC_OK ? image : NULL;
}

static const rc_image *cut_expected(void *context, rc_arena *arena, int offset)
{
    const cut_neighbours *neighbours = context;
    return cut(neighbours, arena, neighbours->whole.expected(neighbours->whole.context, arena, offset));
}

static const rc_image *cut_actual(void *context, rc_arena *arena, int offset)
{
    const cut_neighbours *neighbours = context;
    return cut(neighbours, arena, neighbours->whole.actual(neighbours->whole.context, arena, offset));
}

static rc_status keep_top_bits(rc_arena *arena, rc_compared_bits bits, rc_pair *pair, rc_error *err)
{
    RC_TRY(rc_keep_top_bits(arena, bits, &pair->expected, err));
    RC_TRY(rc_keep_top_bits(arena, bits, &pair->actual, err));
    for (int channel = 0; channel < 3; channel++)
        pair->channel_bits[channel] = RC_MIN(pair->channel_bits[channel], bits.channels[channel]);
    if (!pair->neighbours.expected)
        return RC_OK;
    cut_neighbours *neighbours;
    RC_NEW(arena, neighbours, 1, err);
    *neighbours = (cut_neighbours){pair->neighbours, bits};
    pair->neighbours = (rc_neighbours){cut_expected, cut_actual, neighbours};
    return RC_OK;
}

rc_status rc_rules_compare(rc_arena *arena, const rc_compare_rules *rules, rc_pair *pair,
                           rc_frame_result *out, rc_error *err)
{
    RC_TRY(rc_regions_apply(arena, rules->regions, pair, err));
    if (rules->ignores_hidden_color)
        RC_TRY(copy_hidden_color(arena, pair, err));
    if (rules->bits.channels[0] && pair->expected && pair->actual && !pair->alone)
        RC_TRY(keep_top_bits(arena, rules->bits, pair, err));
    *out = rc_pair_compare(pair, rules->tolerance, rules->max_pixels);
    return RC_OK;
}
