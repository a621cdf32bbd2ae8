#include "core/render/renderer.h"

#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/image/alpha.h"
#include "core/image/sample.h"

enum { CACHE_LINE = 64 };

rc_status rc_renderer_init(rc_arena *arena, const rc_world *world, int threads, rc_renderer *out,
                           rc_error *err)
{
    *out = (rc_renderer){.arena = arena, .world = world, .threads = RC_MIN(threads, world->parts)};
    const rc_scene *scene = world->scene;
    RC_TRY(rc_image_create(arena, scene->width, scene->height, world->palette ? 1 : 3, &out->canvas, err));
    out->canvas.palette = world->palette;
    out->image = out->canvas;
    if (scene->transparent)
        RC_NEW(arena, out->canvas.coverage, (size_t)scene->width * (size_t)scene->height, err);
    if (scene->samples > 1 || scene->transparent)
        RC_TRY(rc_image_create(arena, scene->width / scene->samples, scene->height / scene->samples,
                               scene->transparent ? 4 : 3, &out->image, err));
    char *memory;
    RC_NEW(arena, memory, world->frame_size, err);
    out->frame = memory;
    RC_NEW(arena, out->scratch, out->threads, err);
    for (int i = 0; i < out->threads; i++) {
        RC_NEW(arena, memory, world->scratch_size + CACHE_LINE, err);
        out->scratch[i] = memory + -(uintptr_t)memory % CACHE_LINE;
    }
    return RC_OK;
}

static void draw_part(void *context, int part, int thread)
{
    const rc_renderer *renderer = context;
    renderer->world->engine->draw(renderer->world, renderer->frame, part, renderer->scratch[thread],
                                  &renderer->canvas);
}

static void average_row(void *context, int row, int thread)
{
    (void)thread;
    const rc_renderer *renderer = context;
    const rc_cpu cpu = renderer->world->scene->cpu;
    (renderer->canvas.coverage ? RC_VARIANT(cpu, rc_resolve_alpha_row) : RC_VARIANT(cpu, rc_average_row))(
        &renderer->canvas, row, renderer->world->color_bits, &renderer->image);
}

rc_status rc_renderer_draw(rc_renderer *renderer, const rc_frame_state *state, rc_error *err)
{
    const rc_world *world = renderer->world;
    const double start = rc_thread_cpu_ms();
    RC_TRY(world->engine->setup(renderer->arena, world, state, renderer->frame, err));
    if (world->engine->count)
        world->engine->count(renderer->frame, &renderer->counters);
    renderer->cpu_ms += rc_thread_cpu_ms() - start;
    renderer->cpu_ms += rc_parallel(renderer->threads, world->parts, draw_part, renderer);
    if (renderer->image.pixels != renderer->canvas.pixels)
        renderer->cpu_ms += rc_parallel(renderer->threads, renderer->image.height, average_row, renderer);
    return RC_OK;
}
