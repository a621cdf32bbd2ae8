#include "core/base/simd.h"
#include "core/compare/rgba.h"

typedef uint8_t lane_bytes __attribute__((vector_size(RC_LANES), aligned(1), may_alias));

/* An RGB load takes in a third more pixels than it uses. */
enum { SPAN = 2 * RC_LANES };

RC_INLINE rc_uints load_colors(rc_pixel_run from, int x)
{
    if (from.channels == 4)
        return *(const rc_uints *)(from.bytes + 4 * x);
    if (from.channels == 3)
        return rc_load_triples(from.bytes + 3 * x) | 0xff000000;
    rc_uints colors = {0};
#pragma GCC unroll 16
    for (int i = 0; i < RC_LANES; i++)
        colors[i] = from.palette->colors[from.bytes[x + i]];
    return colors | 0xff000000;
}

void RC_WITH_ISA(rc_measure_distances)(rc_pixel_run a, rc_pixel_run b, int count, uint8_t *out)
{
    int x = 0;
    for (; x + SPAN <= count; x += RC_LANES) {
        const rc_u8s first = (rc_u8s)load_colors(a, x), second = (rc_u8s)load_colors(b, x);
        rc_u8s apart = rc_bytes_max(first, second) - rc_bytes_min(first, second);
        apart = rc_bytes_max(apart, (rc_u8s)((rc_uints)apart >> 16));
        apart = rc_bytes_max(apart, (rc_u8s)((rc_uints)apart >> 8));
        *(lane_bytes *)(out + x) = __builtin_convertvector((rc_uints)apart, lane_bytes);
    }
    rc_measure_distances(rc_pixel_run_after(a, x), rc_pixel_run_after(b, x), count - x, out + x);
}

void RC_WITH_ISA(rc_dim_to_greys)(rc_pixel_run from, int count, uint8_t *out)
{
    int x = 0;
    for (; x + SPAN <= count; x += RC_LANES) {
        const rc_uints colors = load_colors(from, x);
        const rc_uints sum = (colors & 0xff) + (colors >> 7 & 0x1fe) + (colors >> 16 & 0xff);
        *(lane_bytes *)(out + x) = __builtin_convertvector((rc_uints)((rc_u16s)sum / 12), lane_bytes);
    }
    rc_dim_to_greys(rc_pixel_run_after(from, x), count - x, out + x);
}
