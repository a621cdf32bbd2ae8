/* spots.c, step for step. Short loops let the processor overlap their rounds. */
#include "core/engine/solid/batch_lanes.h"

typedef struct levels {
    _Alignas(64) uint32_t channels[3][RC_BATCH_ROOM];
} levels;

RC_INLINE rc_ints newton_step(rc_ints square, rc_ints root)
{
    return root * ((3 << 14) - (square * (root * root >> 14) >> 14)) >> 15;
}

void RC_AT_LEVEL(rc_normalise)(rc_vectors *v, int count)
{
    _Alignas(64) int32_t squares[RC_BATCH_ROOM], roots[RC_BATCH_ROOM];
    for (int i = 0; i < count; i += RC_LANES) {
        rc_ints cut[3] = {RC_INTS(v->axis[0], i), RC_INTS(v->axis[1], i), RC_INTS(v->axis[2], i)};
        RC_INTS(squares, i) = rc_cut_direction(cut);
        for (int axis = 0; axis < 3; axis++)
            RC_INTS(v->axis[axis], i) = cut[axis];
    }
    for (int i = 0; i < count; i += RC_LANES) {
        const rc_ints square = RC_INTS(squares, i);
        const rc_ints flatter = rc_max(26500 - (square * 5 >> 3), 17000 - (square * 5 >> 5));
        RC_INTS(roots, i) = newton_step(square, rc_max(40500 - 2 * square, flatter));
    }
    for (int i = 0; i < count; i += RC_LANES) {
        const rc_ints root = newton_step(RC_INTS(squares, i), RC_INTS(roots, i));
        for (int axis = 0; axis < 3; axis++)
            RC_INTS(v->axis[axis], i) = RC_INTS(v->axis[axis], i) * root >> 14;
    }
}

void RC_AT_LEVEL(rc_directions_to)(rc_ivec point, const rc_vectors *from, int count, rc_vectors *out)
{
    const int dropped = RC_MAX(rc_ivec_bit_length(point) - 30, 0);
    for (int i = 0; i < count; i += RC_LANES)
        for (int axis = 0; axis < 3; axis++)
            RC_INTS(out->axis[axis], i) =
                (int32_t)(point.axis[axis] >> dropped) - (RC_INTS(from->axis[axis], i) >> dropped);
    RC_AT_LEVEL(rc_normalise)(out, count);
}

RC_INLINE rc_ints dot(const rc_vectors *a, const rc_vectors *b, int i)
{
    return RC_INTS(a->axis[0], i) * RC_INTS(b->axis[0], i) + RC_INTS(a->axis[1], i) * RC_INTS(b->axis[1], i) +
           RC_INTS(a->axis[2], i) * RC_INTS(b->axis[2], i);
}

static void find_shines(const rc_batch *batch, const rc_vectors *to_light, const rc_vectors *to_viewer,
                        uint32_t *restrict shines)
{
    const rc_response *response = &batch->look->response;
    const int count = batch->count;
    rc_vectors halfway;
    for (int i = 0; i < count; i += RC_LANES)
        for (int axis = 0; axis < 3; axis++)
            RC_INTS(halfway.axis[axis], i) =
                RC_INTS(to_light->axis[axis], i) + RC_INTS(to_viewer->axis[axis], i);
    if (!response->phong)
        RC_AT_LEVEL(rc_normalise)(&halfway, count);
    for (int i = 0; i < count; i += RC_LANES) {
        const rc_ints scale = response->phong ? dot(&batch->normals, to_light, i) >> 15 : rc_each(1 << 14);
        rc_uints gap = {0};
        for (int axis = 0; axis < 3; axis++) {
            const rc_ints normal = RC_INTS(batch->normals.axis[axis], i);
            const rc_ints apart = (normal * scale >> 14) - RC_INTS(halfway.axis[axis], i);
            const rc_ints held = rc_min(rc_max(apart, -apart), rc_each(RC_MOST_APART));
            gap += (rc_uints)(held * held) >> 1;
        }
        RC_UINTS(shines, i) =
            rc_uints_min(gap >> response->highlight_shift, (rc_uints)rc_each(RC_HIGHLIGHT_STEPS));
    }
    const uint16_t *table = response->highlight;
    for (int i = 0; i < count; i += RC_LANES)
        RC_UINTS(shines, i) = rc_gather(table, RC_UINTS(shines, i) * 2) & UINT16_MAX;
}

static void add_light(levels *sums, const uint32_t *amounts, const uint64_t gains[3], int count)
{
    for (int channel = 0; channel < 3; channel++) {
        const rc_factor factor = rc_factor_of(gains[channel]);
        for (int i = 0; i < count; i += RC_LANES)
            RC_UINTS(sums->channels[channel], i) +=
                rc_uints_min(RC_UINTS(amounts, i), factor.most + (rc_uints){0}) * factor.value >> 12;
    }
}

static void add_lamp(const rc_batch *batch, int index, const rc_vectors *to_viewer, levels *diffuse,
                     levels *glints)
{
    const rc_response *response = &batch->look->response;
    const rc_lamp *lamp = &batch->frame->lamps[index];
    const int count = batch->count;
    rc_vectors to_light;
    _Alignas(64) uint32_t cosines[RC_BATCH_ROOM], shines[RC_BATCH_ROOM] = {0};
    RC_AT_LEVEL(rc_directions_to)(lamp->position, &batch->positions, count, &to_light);
    if (response->highlight)
        find_shines(batch, &to_light, to_viewer, shines);
    for (int i = 0; i < count; i += RC_LANES) {
        const rc_ints cosine = dot(&batch->normals, &to_light, i) >> 14;
        const rc_uints lit =
            (rc_uints)((-cosine & (rc_ints)(RC_UINTS(batch->lamps, i) << (31 - index))) >> 31);
        RC_UINTS(cosines, i) = (rc_uints)(cosine + 8) >> 4 & lit;
        RC_UINTS(shines, i) &= lit;
    }
    for (int i = 0; lamp->inverse_square && i < count; i++) {
        const uint32_t reach =
            rc_lamp_falloff(lamp, rc_ivec_of(batch->positions.axis[0][i], batch->positions.axis[1][i],
                                             batch->positions.axis[2][i]));
        cosines[i] = rc_scale(cosines[i], reach, 16);
        shines[i] = rc_scale(shines[i], reach, 16);
    }
    add_light(diffuse, cosines, response->gains[index].diffuse, count);
    if (response->highlight)
        add_light(glints, shines, response->gains[index].specular, count);
}

void RC_AT_LEVEL(rc_light_batch)(rc_batch *batch)
{
    const rc_response *response = &batch->look->response;
    const int count = batch->count;
    rc_vectors to_viewer;
    levels diffuse, glints;
    for (int i = 0; i < count; i += RC_LANES)
        for (int channel = 0; channel < 3; channel++) {
            RC_INTS(diffuse.channels[channel], i) = rc_each((int32_t)response->ambient);
            RC_INTS(glints.channels[channel], i) = rc_each(0);
        }
    RC_AT_LEVEL(rc_normalise)(&batch->normals, count);
    if (response->highlight)
        RC_AT_LEVEL(rc_directions_to)(batch->frame->eye, &batch->positions, count, &to_viewer);
    for (int lamp = 0; lamp < batch->stage->scene->light_count; lamp++)
        add_lamp(batch, lamp, &to_viewer, &diffuse, &glints);

    const rc_uints most = (rc_uints)rc_each(2 * RC_MOST_LEVEL);
    for (int i = 0; i < count; i += RC_LANES) {
        rc_uints color = {0};
        for (int channel = 0; channel < 3; channel++) {
            const rc_uints sum = (RC_UINTS(batch->bases, i) >> 8 * channel & 0xff) *
                                     rc_uints_min(RC_UINTS(diffuse.channels[channel], i), most) +
                                 255 * rc_uints_min(RC_UINTS(glints.channels[channel], i), most) +
                                 RC_LEVEL_ONE / 2;
            color |= rc_uints_min(sum >> 12, (rc_uints)rc_each(255)) << 8 * channel;
        }
        RC_UINTS(batch->bases, i) = color;
    }
}
