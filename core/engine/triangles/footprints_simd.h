/* The footprints of a vector of triangles. */
#ifndef RC_ENGINE_TRIANGLES_FOOTPRINTS_SIMD_H
#define RC_ENGINE_TRIANGLES_FOOTPRINTS_SIMD_H

#include "core/base/simd.h"
#include "core/engine/triangles/footprints.h"

typedef struct rc_footprints {
    rc_ints left, top, right, bottom, min_z;
} rc_footprints;

RC_INLINE rc_footprints rc_unpacked_footprints(const rc_ints words[4])
{
    return (rc_footprints){(rc_ints)((rc_uints)words[0] << 16) >> 16, words[0] >> 16,
                           (rc_ints)((rc_uints)words[1] << 16) >> 16, words[1] >> 16, words[2]};
}

RC_INLINE rc_footprints rc_load_footprints(const rc_footprint *first)
{
    rc_ints words[4];
    rc_load_word_rows(rc_spaced_rows(first, sizeof *first), words);
    return rc_unpacked_footprints(words);
}

RC_INLINE rc_footprints rc_gather_footprints(const rc_footprint *footprints, rc_ints primitives)
{
    rc_ints words[4];
    rc_gather_word_rows(footprints, sizeof *footprints, primitives, words);
    return rc_unpacked_footprints(words);
}

RC_INLINE rc_footprints rc_footprints_within(rc_footprints all, rc_rect area)
{
    return (rc_footprints){rc_max(all.left, rc_broadcast(area.left)), rc_max(all.top, rc_broadcast(area.top)),
                           rc_min(all.right, rc_broadcast(area.right)),
                           rc_min(all.bottom, rc_broadcast(area.bottom)), all.min_z};
}

RC_INLINE rc_mask rc_footprints_have_pixels(rc_footprints all)
{
    return rc_greater((all.right - all.left) | (all.bottom - all.top), rc_broadcast(-1));
}

#endif
