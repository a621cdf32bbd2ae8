/* Textures a strip, tile by tile. */
#include "core/engine/columns/deltas.h"
#include "core/engine/columns/layers_simd.h"

enum { CACHE_LINE = 64 };

/* A band of one group, and where it goes. */
typedef struct placed_tile {
    const column_group *group;
    band rows;
    uint8_t *out;
    int width;
} placed_tile;

RC_INLINE bool is_only_wall(const placed_tile *t)
{
    return t->rows.top >= t->group->lowest_top && t->rows.top + t->rows.rows <= t->group->highest_bottom;
}

RC_INLINE bool has_wall(const placed_tile *t)
{
    bool any = false;
    for (const face *f = t->group->faces; f < t->group->faces + t->group->face_count; f++)
        any |= f->top < t->rows.top + t->rows.rows && f->bottom > t->rows.top;
    return any;
}

/* Stores the pixels; with a table, `pixels` has indices into it. */
RC_INLINE void store_tile(const rc_image *target, const placed_tile *t, const uint32_t *table,
                          const tile pixels, int channels)
{
    const size_t stride = rc_image_stride(target);
    const size_t ahead = t->rows.top + t->rows.rows + BAND <= target->height ? BAND * stride : 0;
    uint8_t *out = t->out;
    if (table)
        for (int y = 0; y < t->rows.rows; y++, out += stride) {
            __builtin_prefetch(out + ahead, 1);
            rc_pixels_store(out, look_up(table, &pixels[y]), t->width, channels);
        }
    else
        for (int y = 0; y < t->rows.rows; y++, out += stride) {
            __builtin_prefetch(out + ahead, 1);
            rc_pixels_store(out, pixels[y], t->width, channels);
        }
}

RC_INLINE void draw_tile(const rc_texture_job *job, const rc_surface *plane, const placed_tile *t,
                         int channels)
{
    const column_group *group = t->group;
    const bool only_wall = is_only_wall(t), any_wall = has_wall(t),
               one_wall = only_wall && group->face_count == 1;
    if (!any_wall && rc_surface_is_flat(plane)) {
        const rc_uints flat = (rc_uints)rc_broadcast((int32_t)plane->texels[0]);
        const size_t stride = rc_image_stride(job->target);
        for (size_t y = 0; y < (size_t)t->rows.rows; y++)
            rc_pixels_store(t->out + y * stride, flat, t->width, channels);
        return;
    }
    tile pixels;
    const uint32_t *table = NULL;
    if (!one_wall)
        table = plane_layer(job, only_wall ? &job->surfaces->walls[0][0] : plane, group, t->rows, pixels);
    else if (group->faces[0].surface->filtered || !draw_magnified_wall(group, t->rows, pixels))
        table = wall_layer(job, group->faces[0].surface, group, t->rows, pixels);
    if (any_wall && !one_wall) {
        for (int y = 0; table && y < t->rows.rows; y++)
            pixels[y] = look_up(table, &pixels[y]);
        table = NULL;
        draw_walls(job, group, t->rows, pixels);
    }
    store_tile(job->target, t, table, pixels, channels);
}

/* A tile of the ceiling, and its mirror image in the horizon. Both show the same texel indices. */
RC_INLINE void draw_mirrored_tiles(const rc_texture_job *job, const placed_tile t[2], int channels)
{
    const uint32_t(*const table)[2] = job->surfaces->interleaved;
    const int rows = t->rows.rows;
    tile indices;
    plane_layer(job, &job->surfaces->ceiling, t->group, t->rows, indices);
    if (has_wall(&t[0]) || has_wall(&t[1])) {
        tile pixels[2];
        for (int y = 0; y < rows; y++) {
            rc_uints pair[2];
            rc_look_up_pairs(table, (const uint32_t *)&indices[y], pair);
            pixels[0][y] = pair[0];
            pixels[1][rows - 1 - y] = pair[1];
        }
        for (int i = 0; i < 2; i++) {
            draw_walls(job, t->group, t[i].rows, pixels[i]);
            store_tile(job->target, &t[i], NULL, pixels[i], channels);
        }
        return;
    }
    const size_t stride = rc_image_stride(job->target), ahead = (size_t)rows * stride;
    uint8_t *upper = t[0].out, *lower = t[1].out + ahead;
    for (int y = 0; y < rows; y++, upper += stride) {
        rc_uints pair[2];
        rc_look_up_pairs(table, (const uint32_t *)&indices[y], pair);
        lower -= stride;
        __builtin_prefetch(upper + ahead, 1);
        __builtin_prefetch(lower - ahead, 1);
        rc_pixels_store(upper, pair[0], RC_LANES, channels);
        rc_pixels_store(lower, pair[1], RC_LANES, channels);
    }
}

/* Gives the compiler the usual widths and channels as constants. */
RC_INLINE void draw_tile_of_any_size(const rc_texture_job *job, const rc_surface *plane, placed_tile t)
{
    if (t.width < RC_LANES)
        draw_tile(job, plane, &t, job->target->channels);
    else if (job->target->channels == 1)
        draw_tile(job, plane, &(placed_tile){t.group, t.rows, t.out, RC_LANES}, 1);
    else
        draw_tile(job, plane, &(placed_tile){t.group, t.rows, t.out, RC_LANES}, 3);
}

static placed_tile tile_at(const rc_texture_job *job, const column_group *groups, int x, band rows)
{
    return (placed_tile){&groups[x / RC_LANES], rows,
                         rc_image_at(job->target, job->strip->left + x, rows.top),
                         RC_MIN(RC_LANES, job->strip->width - x)};
}

static band band_from(const rc_texture_job *job, int top, int end)
{
    band rows = {top, RC_MIN(BAND, end - top), true};
    for (int y = 0; job->floor_depths && y < rows.rows; y++)
        rows.near &= job->floor_depths[top + y] < RC_Q24_ONE;
    return rows;
}

static void repeat_row_above(const rc_strip *strip, band rows, const rc_image *target)
{
    const size_t stride = rc_image_stride(target), bytes = (size_t)strip->width * (size_t)target->channels;
    uint8_t *above = rc_image_at(target, strip->left, rows.top - 1);
    for (size_t y = 1; y <= (size_t)rows.rows; y++)
        memcpy(above + y * stride, above, bytes);
}

/* Draws the rows from `top` to before `end`, which are on one side of the horizon. */
static void draw_rows(const rc_texture_job *job, const column_group *groups, const rc_surface *plane, int top,
                      int end)
{
    const rc_strip *strip = job->strip;
    int first_wall = job->target->height, last_wall = 0;
    for (int x = 0; x < strip->width; x++) {
        first_wall = RC_MIN(first_wall, strip->tops[x]);
        last_wall = RC_MAX(last_wall, strip->bottoms[x]);
    }
    for (int y = top; y < end; y += BAND) {
        const band rows = band_from(job, y, end);
        if (y > top && rc_surface_is_flat(plane) && (y + rows.rows <= first_wall || y > last_wall))
            repeat_row_above(strip, rows, job->target);
        else
            for (int x = 0; x < strip->width; x += RC_LANES)
                draw_tile_of_any_size(job, plane, tile_at(job, groups, x, rows));
    }
}

/* Distant walls miss the cache at almost every pixel. So each band of floor before them fetches the next
 * cache line of their texture columns. */
RC_INLINE void prefetch_walls(const column_group *group, uint32_t v)
{
    const rc_surface *wall = group->faces[0].surface;
    for (int i = 0; v < wall->height && i < RC_LANES; i++)
        __builtin_prefetch(&wall->texels[RC_MIN(group->u[i], wall->width - 1) * wall->stride + v], 0, 2);
}

/* Draws `count` rows of the ceiling from `top` down, and as many of the floor from before `end` up. */
static void draw_mirrored_rows(const rc_texture_job *job, const column_group *groups, int top, int end,
                               int count)
{
    /* The picture evicts the textures, which come back sooner in order than by gathers. */
    const size_t texels = (size_t)job->surfaces->floor.width * job->surfaces->floor.stride;
    if ((size_t)count * (size_t)job->strip->width > texels / 2)
        for (size_t i = 0; i < texels; i += CACHE_LINE / sizeof *job->surfaces->interleaved)
            __builtin_prefetch(job->surfaces->interleaved[i], 0, 2);
    for (int y = 0; y < count; y += BAND) {
        const band upper = band_from(job, top + y, top + count);
        const band lower = {end - y - upper.rows, upper.rows, upper.near};
        for (int x = 0; x < job->strip->width; x += RC_LANES) {
            const placed_tile t[2] = {tile_at(job, groups, x, upper), tile_at(job, groups, x, lower)};
            prefetch_walls(t->group, (uint32_t)y);
            if (t->width < RC_LANES || is_only_wall(&t[0]) || is_only_wall(&t[1])) {
                draw_tile_of_any_size(job, &job->surfaces->ceiling, t[0]);
                draw_tile_of_any_size(job, &job->surfaces->floor, t[1]);
            } else if (job->target->channels == 1)
                draw_mirrored_tiles(job, t, 1);
            else
                draw_mirrored_tiles(job, t, 3);
        }
    }
}

static void draw_tiles(const rc_texture_job *job)
{
    const rc_surfaces *surfaces = job->surfaces;
    column_group groups[RC_STRIP_COLUMNS / RC_LANES];
    for (int x = 0; x < job->strip->width; x += RC_LANES)
        load_group(job, x, &groups[x / RC_LANES]);
    const int height = job->target->height;
    const int horizon = (int)RC_CLAMP(rc_ceil_div(-job->view->first_row, RC_ROW_ONE), 0, height);
    /* With the eye at half height, rows as far above the horizon as below have one depth. A row on the
     * horizon has no mirror image. */
    const int below = horizon + (horizon < height && job->view->first_row == -horizon * RC_ROW_ONE);
    int mirrored = 0;
    while (surfaces->interleaved && mirrored < RC_MIN(horizon, height - below) &&
           job->floor_depths[horizon - 1 - mirrored] == job->floor_depths[below + mirrored])
        mirrored++;
    draw_rows(job, groups, &surfaces->ceiling, 0, horizon - mirrored);
    draw_mirrored_rows(job, groups, horizon - mirrored, below + mirrored, mirrored);
    draw_rows(job, groups, &surfaces->floor, horizon, below);
    draw_rows(job, groups, &surfaces->floor, below + mirrored, height);
}

/* Drawing by deltas costs about twice as much for each texel as tiles do for each pixel. A sample of columns
 * tells which is cheaper. */
static bool deltas_are_quicker(const rc_texture_job *job)
{
    const rc_strip *strip = job->strip;
    int64_t saved = 0;
    for (int x = 0; x < strip->width; x += 16) {
        const rc_column *column = &strip->columns[x];
        const int64_t pixels = strip->bottoms[x] - strip->tops[x];
        const int64_t texels = pixels * column->step * job->surfaces->walls[0][column->type].height >> 24;
        saved += pixels + job->target->height / 8 - 2 * texels - 32;
    }
    return saved > 0;
}

void RC_WITH_ISA(rc_texture_strip)(const rc_texture_job *job)
{
    if (!job->floor_depths && !job->surfaces->any_filtered && deltas_are_quicker(job))
        rc_strip_draw_by_deltas(job->strip, job->surfaces, job->view, RC_THIS_ISA, job->deltas, job->target);
    else
        draw_tiles(job);
}
