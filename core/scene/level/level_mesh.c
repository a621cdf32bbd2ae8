#include "core/scene/level/level_mesh.h"

#include <string.h>

/* A cell's faces: the outward normal of each, and its left and right ends as seen from outside. */
static const struct side {
    int x, z, ends[2][2];
} SIDES[4] = {
    {0, -1, {{1, 0}, {0, 0}}},
    {0, 1, {{0, 1}, {1, 1}}},
    {-1, 0, {{0, 0}, {0, 1}}},
    {1, 0, {{1, 1}, {1, 0}}},
};

typedef struct builder {
    rc_arena *arena;
    const rc_level *level;
    rc_mesh *mesh;
    /* Both hold index + 1, or 0 for not made yet. */
    uint32_t corners[2][RC_MAX_GRID_SIDE + 1]; /* by z % 2 and x: the floor vertex; the ceiling one is next */
    uint32_t instances[RC_CELL_TYPES][2];      /* material instances, without and with side_shade */
    uint32_t wall_uvs;
    rc_error *err;
} builder;

static bool is_cut_out(const rc_level *level, int type)
{
    return level->walls[type].texture && level->walls[type].alpha_cutoff;
}

/* A solid wall shows through the holes of the one next to it. */
static bool shows_through(const rc_level *level, int type, int next)
{
    return type && next && is_cut_out(level, next) && !is_cut_out(level, type);
}

static int type_beside(const rc_grid *grid, int x, int z, const struct side *side)
{
    return rc_grid_holds(grid, x + side->x, z + side->z) ? rc_grid_at(grid, x + side->x, z + side->z) : 0;
}

static bool face_is_exposed(const rc_level *level, int x, int z, const struct side *side)
{
    const int next = type_beside(&level->grid, x, z, side);
    return !next || shows_through(level, rc_grid_at(&level->grid, x, z), next);
}

static size_t faces_behind_holes(const rc_level *level)
{
    bool any = false;
    for (int type = 1; type < RC_CELL_TYPES; type++)
        any |= is_cut_out(level, type);
    size_t faces = 0;
    for (int z = 0; any && z < level->grid.depth; z++)
        for (int x = 0; x < level->grid.width; x++)
            for (int side = 0; side < 4; side++)
                faces += shows_through(level, rc_grid_at(&level->grid, x, z),
                                       type_beside(&level->grid, x, z, &SIDES[side]));
    return faces;
}

size_t rc_level_triangle_count(const rc_level *level)
{
    /* Each run of walls, along either axis, has a face at both ends. */
    const int width = level->grid.width;
    size_t runs = 0, tops = 0;
    for (int z = 0; z < level->grid.depth; z++) {
        const uint8_t *row = level->grid.cells + z * width;
        unsigned starts = row[0] != 0;
        for (int x = 1; x < width; x++)
            starts += (row[x] != 0) & (row[x - 1] == 0);
        for (int x = 0; x < width; x++)
            starts += (row[x] != 0) & (z == 0 || row[x - width] == 0);
        runs += starts;
        for (int x = 0; !level->roof && x < width; x++)
            tops += row[x] != 0;
    }
    return 2 * (1 + level->roof + 2 * runs + tops + faces_behind_holes(level) + level->doors.count);
}

rc_status rc_level_check_triangles(const rc_level *level, size_t others, rc_error *err)
{
    const size_t triangles = others + rc_level_triangle_count(level);
    if (triangles > RC_MAX_TRIANGLES)
        return rc_bad_input(err,
                            "level: makes the scene %zu triangles, past the limit of %d; draw it with "
                            "raycast, or make it smaller",
                            triangles, RC_MAX_TRIANGLES);
    return RC_OK;
}

static rc_status add_vertical_edge(builder *b, int x, int z)
{
    const rc_vec3 size = b->level->cell_size;
    RC_PUSH(b->arena, b->mesh->positions, rc_vec(x * size.x, 0, z * size.z), b->err);
    RC_PUSH(b->arena, b->mesh->positions, rc_vec(x * size.x, size.y, z * size.z), b->err);
    return RC_OK;
}

static rc_status add_material_instance(builder *b, const rc_material *material, bool shaded, bool wall)
{
    rc_material_instance instance = {
        .material = *material, .place = "level", .side_shaded = shaded && material->texture, .clamped = wall};
    if (shaded)
        instance.material.color = rc_color_halved(material->color);
    RC_PUSH(b->arena, b->mesh->material_instances, instance, b->err);
    return RC_OK;
}

/* Four corners, counter-clockwise from the texture's bottom left. */
static rc_status add_uvs(builder *b, double width, double height)
{
    const rc_uv corners[] = {{0, 0}, {width, 0}, {width, height}, {0, height}};
    for (int i = 0; i < 4; i++)
        RC_PUSH(b->arena, b->mesh->uvs, corners[i], b->err);
    return RC_OK;
}

static rc_status add_quad(builder *b, const uint32_t at[4], uint32_t uvs, uint32_t instance, bool reversed)
{
    for (uint32_t i = 1; i < 3; i++) {
        const uint32_t second = i + reversed, third = i + !reversed;
        const rc_triangle triangle = {
            {at[0], at[second], at[third]}, RC_NO_INDICES, {uvs, uvs + second, uvs + third}, instance};
        RC_PUSH(b->arena, b->mesh->triangles, triangle, b->err);
    }
    return RC_OK;
}

/* The floor vertex at a corner of the grid. */
static rc_status find_corner(builder *b, int x, int z, uint32_t *out)
{
    uint32_t *corner = &b->corners[z % 2][x];
    if (!*corner) {
        *corner = (uint32_t)b->mesh->positions.count + 1;
        RC_TRY(add_vertical_edge(b, x, z));
    }
    *out = *corner - 1;
    return RC_OK;
}

static rc_status add_wall_quad(builder *b, int x, int z, const uint32_t at[4], bool shaded)
{
    const uint8_t type = rc_grid_at(&b->level->grid, x, z);
    uint32_t *instance = &b->instances[type][shaded];
    if (!*instance) {
        RC_TRY(add_material_instance(b, &b->level->walls[type], shaded, true));
        *instance = (uint32_t)b->mesh->material_instances.count;
    }
    return add_quad(b, at, b->wall_uvs, *instance - 1, false);
}

static rc_status add_face(builder *b, int x, int z, const struct side *side)
{
    uint32_t bottoms[2];
    for (int end = 0; end < 2; end++)
        RC_TRY(find_corner(b, x + side->ends[end][0], z + side->ends[end][1], &bottoms[end]));
    return add_wall_quad(b, x, z, (uint32_t[]){bottoms[0], bottoms[1], bottoms[1] + 1, bottoms[0] + 1},
                         b->level->side_shade && side->x != 0);
}

/* The wall's texture lies on it as the floor's does on a cell. */
static rc_status add_top(builder *b, int x, int z)
{
    uint32_t at[4];
    for (int i = 0; i < 4; i++) {
        RC_TRY(find_corner(b, x + (i == 1 || i == 2), z + (i < 2), &at[i]));
        at[i]++;
    }
    return add_wall_quad(b, x, z, at, false);
}

static rc_status add_cell(builder *b, int x, int z)
{
    for (int side = 0; side < 4; side++)
        if (face_is_exposed(b->level, x, z, &SIDES[side]))
            RC_TRY(add_face(b, x, z, &SIDES[side]));
    return b->level->roof ? RC_OK : add_top(b, x, z);
}

static rc_status add_floor_and_ceiling(builder *b)
{
    const int width = b->level->grid.width, depth = b->level->grid.depth;
    const uint32_t first = (uint32_t)b->mesh->positions.count, uvs = (uint32_t)b->mesh->uvs.count;
    /* A texture's rows run along +z, so its bottom is at the far end. */
    const int corners[4][2] = {{0, depth}, {width, depth}, {width, 0}, {0, 0}};
    for (int i = 0; i < 4; i++)
        RC_TRY(add_vertical_edge(b, corners[i][0], corners[i][1]));
    RC_TRY(add_uvs(b, width, depth));
    for (uint32_t top = 0; top <= b->level->roof; top++) {
        const uint32_t at = first + top, instance = (uint32_t)b->mesh->material_instances.count;
        RC_TRY(add_material_instance(b, top ? &b->level->ceiling : &b->level->floor, false, false));
        RC_TRY(add_quad(b, (uint32_t[]){at, at + 2, at + 4, at + 6}, uvs, instance, top));
    }
    return RC_OK;
}

void rc_level_slide_door(const rc_level *level, size_t index, double open, rc_mesh *mesh)
{
    const rc_door *door = &level->doors.items[index];
    const size_t from_end = 4 * (level->doors.count - index);
    for (size_t i = 0; i < 4; i++) {
        const double along = i == 1 || i == 2 ? 1 : open, up = i >= 2;
        mesh->positions.items[mesh->positions.count - from_end + i] = rc_vec(
            (door->cell[0] + (door->x_face ? 0.5 : along)) * level->cell_size.x, up * level->cell_size.y,
            (door->cell[1] + (door->x_face ? along : 0.5)) * level->cell_size.z);
        mesh->uvs.items[mesh->uvs.count - from_end + i] = (rc_uv){along - open, up};
    }
}

static rc_status add_doors(builder *b)
{
    const rc_level *level = b->level;
    rc_mesh *mesh = b->mesh;
    for (size_t i = 0; i < level->doors.count; i++) {
        const rc_door *door = &level->doors.items[i];
        const uint32_t at = (uint32_t)mesh->positions.count;
        RC_TRY(add_quad(b, (uint32_t[]){at, at + 1, at + 2, at + 3}, (uint32_t)mesh->uvs.count,
                        (uint32_t)mesh->material_instances.count, false));
        RC_TRY(add_material_instance(b, &door->material, level->side_shade && door->x_face, true));
        RC_TRY(add_uvs(b, 1, 1));
        for (int corner = 0; corner < 4; corner++)
            RC_PUSH(b->arena, mesh->positions, rc_vec(0, 0, 0), b->err);
    }
    for (size_t i = 0; i < level->doors.count; i++) {
        const rc_door_keyframe *first = level->doors.items[i].track.keyframes;
        rc_level_slide_door(level, i, first->open, mesh);
    }
    return RC_OK;
}

rc_status rc_level_add_triangles(rc_arena *arena, const rc_level *level, rc_mesh *mesh, rc_error *err)
{
    builder b = {
        .arena = arena, .level = level, .mesh = mesh, .wall_uvs = (uint32_t)mesh->uvs.count, .err = err};
    RC_TRY(add_uvs(&b, 1, 1));
    for (int z = 0; z < level->grid.depth; z++) {
        memset(b.corners[(z + 1) % 2], 0, sizeof b.corners[0]);
        for (int x = 0; x < level->grid.width; x++)
            if (rc_grid_at(&level->grid, x, z))
                RC_TRY(add_cell(&b, x, z));
    }
    RC_TRY(add_floor_and_ceiling(&b));
    RC_TRY(add_doors(&b));
    return mesh->colors.count ? rc_mesh_pad_colors(arena, mesh, err) : RC_OK;
}
