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

static bool face_is_exposed(const rc_grid *grid, int x, int z, const struct side *side)
{
    return rc_grid_at(grid, x, z) &&
           (!rc_grid_holds(grid, x + side->x, z + side->z) || !rc_grid_at(grid, x + side->x, z + side->z));
}

size_t rc_level_triangle_count(const rc_level *level)
{
    /* Each run of walls, along either axis, has a face at both ends. */
    const int width = level->grid.width;
    size_t runs = 0;
    for (int z = 0; z < level->grid.depth; z++) {
        const uint8_t *row = level->grid.cells + z * width;
        unsigned starts = row[0] != 0;
        for (int x = 1; x < width; x++)
            starts += (row[x] != 0) & (row[x - 1] == 0);
        for (int x = 0; x < width; x++)
            starts += (row[x] != 0) & (z == 0 || row[x - width] == 0);
        runs += starts;
    }
    return 2 * (2 + 2 * runs);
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

static rc_status add_face(builder *b, int x, int z, const struct side *side)
{
    uint32_t bottoms[2];
    for (int end = 0; end < 2; end++) {
        const int corner_x = x + side->ends[end][0], corner_z = z + side->ends[end][1];
        uint32_t *corner = &b->corners[corner_z % 2][corner_x];
        if (!*corner) {
            *corner = (uint32_t)b->mesh->positions.count + 1;
            RC_TRY(add_vertical_edge(b, corner_x, corner_z));
        }
        bottoms[end] = *corner - 1;
    }
    const uint8_t type = rc_grid_at(&b->level->grid, x, z);
    const bool shaded = b->level->side_shade && side->x != 0;
    uint32_t *instance = &b->instances[type][shaded];
    if (!*instance) {
        RC_TRY(add_material_instance(b, &b->level->walls[type], shaded, true));
        *instance = (uint32_t)b->mesh->material_instances.count;
    }
    return add_quad(b, (uint32_t[]){bottoms[0], bottoms[1], bottoms[1] + 1, bottoms[0] + 1}, b->wall_uvs,
                    *instance - 1, false);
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
    for (uint32_t top = 0; top < 2; top++) {
        const uint32_t at = first + top, instance = (uint32_t)b->mesh->material_instances.count;
        RC_TRY(add_material_instance(b, top ? &b->level->ceiling : &b->level->floor, false, false));
        RC_TRY(add_quad(b, (uint32_t[]){at, at + 2, at + 4, at + 6}, uvs, instance, top));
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
            for (int side = 0; side < 4; side++)
                if (face_is_exposed(&level->grid, x, z, &SIDES[side]))
                    RC_TRY(add_face(&b, x, z, &SIDES[side]));
    }
    RC_TRY(add_floor_and_ceiling(&b));
    return mesh->colors.count ? rc_mesh_pad_colors(arena, mesh, err) : RC_OK;
}
