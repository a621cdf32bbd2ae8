#include "core/scene/model/gltf/nodes.h"

typedef struct node {
    const cJSON *item;
    const struct node *parent;
    rc_affine world;
    bool reached, in_scene, hidden;
} node;

typedef struct hierarchy {
    rc_gltf *gltf;
    node *nodes;
    size_t count;
    rc_gltf_skin *skins; /* each is posed when it is first needed */
} hierarchy;

static rc_affine local_transform(const cJSON *item)
{
    double matrix[16], rotation[4] = {0, 0, 0, 1};
    rc_vec3 translation = {0}, scale = rc_vec(1, 1, 1);
    if (rc_json_get(item, "matrix")) {
        rc_json_numbers(rc_json_get(item, "matrix"), 16, matrix);
        return rc_affine_of_matrix(matrix);
    }
    rc_json_numbers(rc_json_get(item, "translation"), 3, translation.axis);
    rc_json_numbers(rc_json_get(item, "rotation"), 4, rotation);
    rc_json_numbers(rc_json_get(item, "scale"), 3, scale.axis);
    return rc_affine_of_parts(translation, rotation, scale);
}

static rc_status find_parents(hierarchy *h)
{
    for (size_t i = 0; i < h->count; i++) {
        h->nodes[i].item = h->gltf->lists[RC_GLTF_NODES].items[i];
        const cJSON *children = rc_json_get(h->nodes[i].item, "children"), *index;
        cJSON_ArrayForEach (index, children) {
            node *child = &h->nodes[index->valueint];
            if (child->parent)
                return rc_bad_gltf(h->gltf, index,
                                   "nodes[%d] is a child of nodes[%td] already; nodes form trees, with no "
                                   "cycle and one parent each",
                                   index->valueint, child->parent - h->nodes);
            child->parent = &h->nodes[i];
        }
    }
    return RC_OK;
}

/* With no `scene` the first is shown, and with no scenes every node. */
static rc_status mark_scene(hierarchy *h)
{
    rc_gltf *gltf = h->gltf;
    const size_t scenes = gltf->lists[RC_GLTF_SCENES].count;
    const cJSON *chosen = rc_json_get(gltf->json.root, "scene"), *index;
    const cJSON *roots =
        scenes ? rc_json_get(gltf->lists[RC_GLTF_SCENES].items[chosen ? chosen->valueint : 0], "nodes")
               : NULL;
    cJSON_ArrayForEach (index, roots)
        h->nodes[index->valueint].in_scene = true;
    for (size_t i = 0; !scenes && i < h->count; i++)
        h->nodes[i].in_scene = true;
    return scenes > 1 ? rc_gltf_leave_out(gltf, "scenes other than the default") : RC_OK;
}

/* Breadth first, as a hierarchy may be too deep for recursion. */
static rc_status walk(hierarchy *h)
{
    size_t *queue, queued = 0;
    RC_NEW(h->gltf->scratch, queue, h->count, h->gltf->err);
    for (size_t i = 0; i < h->count; i++)
        if (!h->nodes[i].parent)
            queue[queued++] = i;
    for (size_t i = 0; i < queued; i++) {
        node *at = &h->nodes[queue[i]];
        at->reached = true;
        at->world = local_transform(at->item);
        at->hidden =
            cJSON_IsFalse(rc_json_get(rc_gltf_extension(at->item, "KHR_node_visibility"), "visible"));
        if (at->parent) {
            at->world = rc_affine_product(&at->parent->world, &at->world);
            at->in_scene |= at->parent->in_scene;
            at->hidden |= at->parent->hidden;
        }
        const cJSON *children = rc_json_get(at->item, "children"), *index;
        cJSON_ArrayForEach (index, children)
            queue[queued++] = (size_t)index->valueint;
    }
    if (queued == h->count)
        return RC_OK;
    const node *lost = h->nodes;
    while (lost->reached)
        lost++;
    for (size_t i = 0; i < h->count; i++) /* So many steps up end within the cycle. */
        lost = lost->parent;
    return rc_bad_gltf(h->gltf, lost->item, "is its own ancestor; nodes form trees, with no cycle");
}

static rc_status pose_skin(hierarchy *h, const cJSON *item, rc_gltf_skin *skin)
{
    const cJSON *joints = rc_json_get(item, "joints"), *named = rc_json_get(item, "inverseBindMatrices"),
                *index;
    const rc_accessor *inverses;
    RC_TRY(rc_accessor_open(h->gltf, named, 16, 16, &inverses));
    RC_RESERVE(h->gltf->scratch, *skin, (size_t)cJSON_GetArraySize(joints), h->gltf->err);
    if (inverses && inverses->count < skin->capacity)
        return rc_bad_gltf(h->gltf, named, "has %zu matrices for %zu joints", inverses->count,
                           skin->capacity);
    cJSON_ArrayForEach (index, joints) {
        double matrix[16] = {[0] = 1, [5] = 1, [10] = 1};
        for (int i = 0; inverses && i < 16; i++)
            matrix[i] = rc_accessor_number(inverses, skin->count, i);
        const rc_affine inverse = rc_affine_of_matrix(matrix);
        skin->items[skin->count++] = rc_affine_product(&h->nodes[index->valueint].world, &inverse);
    }
    return RC_OK;
}

static rc_status open_copies(rc_gltf *gltf, rc_gltf_placement *placement)
{
    static const char *const NAMES[] = {"TRANSLATION", "ROTATION", "SCALE"};
    const cJSON *attributes =
        rc_json_get(rc_gltf_extension(placement->node, "EXT_mesh_gpu_instancing"), "attributes");
    const rc_accessor **parts[] = {&placement->translations, &placement->rotations, &placement->scales};
    for (int i = 0, found = 0; i < 3; i++) {
        const int components = i == 1 ? 4 : 3;
        RC_TRY(rc_accessor_open(gltf, rc_json_get(attributes, NAMES[i]), components, components, parts[i]));
        if (!*parts[i])
            continue;
        if (found++ && (*parts[i])->count != placement->copies)
            return rc_bad_gltf(gltf, attributes, "%s has %zu elements, and the attribute before it %zu",
                               NAMES[i], (*parts[i])->count, placement->copies);
        placement->copies = (*parts[i])->count;
    }
    return RC_OK;
}

static rc_status place(hierarchy *h, const node *at, rc_gltf_placements *out)
{
    rc_gltf *gltf = h->gltf;
    if (rc_json_get(at->item, "camera"))
        RC_TRY(rc_gltf_leave_out(gltf, "its cameras"));
    if (!rc_json_get(at->item, "mesh"))
        return RC_OK;
    const cJSON *skin = rc_json_get(at->item, "skin");
    rc_gltf_placement placement = {at->item, &at->world, skin ? &h->skins[skin->valueint] : NULL,
                                   .copies = 1};
    if (skin && !placement.skin->items)
        RC_TRY(pose_skin(h, rc_gltf_item(gltf, RC_GLTF_SKINS, skin), &h->skins[skin->valueint]));
    RC_TRY(open_copies(gltf, &placement));
    RC_PUSH(gltf->scratch, *out, placement, gltf->err);
    return RC_OK;
}

rc_status rc_gltf_place_meshes(rc_gltf *gltf, rc_gltf_placements *out)
{
    hierarchy h = {gltf, .count = gltf->lists[RC_GLTF_NODES].count};
    *out = (rc_gltf_placements){0};
    RC_NEW(gltf->scratch, h.nodes, h.count, gltf->err);
    RC_NEW(gltf->scratch, h.skins, gltf->lists[RC_GLTF_SKINS].count, gltf->err);
    RC_TRY(find_parents(&h));
    RC_TRY(mark_scene(&h));
    RC_TRY(walk(&h));
    for (size_t i = 0; i < h.count; i++)
        if (h.nodes[i].in_scene && !h.nodes[i].hidden)
            RC_TRY(place(&h, &h.nodes[i], out));
    return RC_OK;
}

rc_affine rc_gltf_transform_of_copy(const rc_gltf_placement *placement, size_t copy)
{
    double rotation[4] = {0, 0, 0, 1};
    for (int i = 0; placement->rotations && i < 4; i++)
        rotation[i] = rc_accessor_number(placement->rotations, copy, i);
    const rc_affine own = rc_affine_of_parts(
        placement->translations ? rc_accessor_vector(placement->translations, copy) : rc_vec(0, 0, 0),
        rotation, placement->scales ? rc_accessor_vector(placement->scales, copy) : rc_vec(1, 1, 1));
    return rc_affine_product(placement->world, &own);
}
