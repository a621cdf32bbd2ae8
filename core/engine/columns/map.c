#include "core/engine/columns/map.h"

#include "core/base/numbers.h"

rc_map rc_map_from(const rc_scene *scene)
{
    const rc_overlay *overlay = scene->overlay;
    rc_map map = {.player_size = overlay->player_size,
                  .heading_size = (overlay->player_size + 1) / 2,
                  .late_bits = scene->fog ? scene->color_bits : 8,
                  .samples = scene->samples};
    for (int i = 0; i < 2; i++) {
        const double pixels = overlay->scale[i] * scene->level->cell_size.axis[2 * i];
        map.axes[i] = (rc_map_axis){overlay->offset[i], rc_fixed_from(1 / pixels, 24),
                                    rc_fixed_from(pixels, 16), pixels > 3.999};
    }
    return map;
}

rc_map_markers rc_map_place_markers(const rc_map *map, const rc_trig *trig, rc_player player)
{
    const int64_t position[2] = {player.x, player.z};
    const rc_signed heading[2] = {rc_cosine(trig, player.yaw), rc_sine(trig, player.yaw)};
    rc_map_markers markers = {0};
    for (int i = 0; i < 2; i++) {
        const rc_map_axis *axis = &map->axes[i];
        /* In half pixels, so that markers of odd and even size are both centred. */
        const int center = (int)rc_scale((uint32_t)(position[i] >> 8), axis->pixels_per_cell, 31);
        const int ahead = (int)rc_scale(heading[i].magnitude, (uint32_t)map->player_size, 23);
        markers.player[i] = axis->offset + ((center - map->player_size) >> 1);
        markers.heading[i] =
            axis->offset + ((center + (heading[i].negative ? -ahead : ahead) - map->heading_size) >> 1);
    }
    return markers;
}

/* Where the centre of a pixel is on the map: cells, with 24 fraction bits. */
static int64_t position_of(const rc_map_axis *axis, int pixel)
{
    return (int64_t)(pixel - axis->offset) * axis->cells_per_pixel + axis->cells_per_pixel / 2;
}

static bool on_grid_line(const rc_map_axis *axis, int64_t position)
{
    return axis->ruled && position % RC_Q24_ONE < axis->cells_per_pixel;
}

static uint32_t texel_of(int64_t position, uint32_t texels)
{
    return (uint32_t)(position >> 16 & 0xff) * texels >> 8;
}

static rc_map_color room_color(const rc_map *map, const rc_map_rooms *rooms, const rc_grid *grid, int64_t x,
                               int64_t z)
{
    const int64_t column = x >> 24, row = z >> 24;
    const uint32_t *room = &rooms->of_cell[row * grid->width + column];
    if ((on_grid_line(&map->axes[0], x) && rc_grid_is_air(grid, column - 1, row) && room[-1] != *room) ||
        (on_grid_line(&map->axes[1], z) && rc_grid_is_air(grid, column, row - 1) &&
         room[-grid->width] != *room))
        return RC_MAP_PORTAL;
    return rooms->last_visited[*room] == rooms->frame_number ? RC_MAP_VISITED : RC_MAP_AIR;
}

RC_INLINE uint32_t cell_pixel(const rc_map *map, const rc_map_rooms *rooms, const rc_grid *grid,
                              const rc_surfaces *surfaces, int64_t x, int64_t z)
{
    const uint8_t type = rc_grid_at(grid, x >> 24, z >> 24);
    if (rooms->of_cell && !type)
        return surfaces->map_colors[room_color(map, rooms, grid, x, z)];
    if (!rooms->of_cell && (on_grid_line(&map->axes[0], x) || on_grid_line(&map->axes[1], z)))
        return surfaces->map_colors[RC_MAP_GRID];
    const rc_surface *wall = &surfaces->walls[0][type];
    if (!type)
        return surfaces->map_colors[RC_MAP_AIR];
    const uint32_t texel = wall->texels[texel_of(x, wall->width) * wall->stride + texel_of(z, wall->height)];
    return map->late_bits < 8 ? rc_color_quantize(texel, map->late_bits) : texel;
}

static void draw_marker(const int corner[2], int size, int samples, uint32_t color, int left, int right,
                        const rc_image *target)
{
    for (int y = RC_MAX(corner[1] * samples, 0); y < RC_MIN((corner[1] + size) * samples, target->height);
         y++)
        for (int x = RC_MAX(corner[0] * samples, left); x < RC_MIN((corner[0] + size) * samples, right); x++)
            rc_pixel_store(rc_image_at(target, x, y), color, target->channels);
}

RC_INLINE void draw_cells(const rc_map *map, const rc_map_rooms *rooms, const rc_grid *grid,
                          const rc_surfaces *surfaces, int left, int right, const rc_image *target,
                          int samples)
{
    const rc_map_axis *across = &map->axes[0], *down = &map->axes[1];
    for (int y = RC_MAX(down->offset * samples, 0); y < target->height; y++) {
        const int64_t z = position_of(down, y / samples);
        if (z >> 24 >= grid->depth)
            return;
        for (int x = RC_MAX(across->offset * samples, left);
             x < right && position_of(across, x / samples) >> 24 < grid->width; x++)
            rc_pixel_store(rc_image_at(target, x, y),
                           cell_pixel(map, rooms, grid, surfaces, position_of(across, x / samples), z),
                           target->channels);
    }
}

void rc_map_draw(const rc_map *map, const rc_map_markers *markers, const rc_grid *grid,
                 const rc_surfaces *surfaces, int left, int right, const rc_image *target)
{
    if (map->samples == 1)
        draw_cells(map, &markers->rooms, grid, surfaces, left, right, target, 1);
    else
        draw_cells(map, &markers->rooms, grid, surfaces, left, right, target, map->samples);
    draw_marker(markers->heading, map->heading_size, map->samples, surfaces->map_colors[RC_MAP_HEADING], left,
                right, target);
    draw_marker(markers->player, map->player_size, map->samples, surfaces->map_colors[RC_MAP_PLAYER], left,
                right, target);
}
