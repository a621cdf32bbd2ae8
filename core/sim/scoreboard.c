#include "core/sim/scoreboard.h"

#include "core/compare/pixels.h"
#include "core/imageio/ppm.h"
#include "core/imageio/read.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static rc_status prepare(rc_scoreboard *scoreboard, const rc_image *like, rc_error *err)
{
    const rc_world *world = scoreboard->sim->world;
    scoreboard->prepared = true;
    if (world) {
        scoreboard->playhead.camera = &world->scene->camera;
        RC_TRY(rc_renderer_init(scoreboard->arena, world, 1, &scoreboard->renderer, err));
    }
    return rc_png_writer_init(scoreboard->arena, like, 1, &scoreboard->writer, err);
}

static rc_status write_frame(rc_scoreboard *scoreboard, int frame, const rc_image *image, rc_error *err)
{
    const rc_sim *sim = scoreboard->sim;
    if (!sim->output)
        return RC_OK;
    if (sim->output->kind == RC_TO_ANIMATION) {
        rc_bytes png;
        RC_TRY(rc_png_writer_encode(&scoreboard->writer, image, &png, err));
        return rc_apng_add(sim->output->animation, png, err);
    }
    if (sim->output->kind != RC_TO_STREAM) {
        const rc_path path = rc_output_path(sim->output, frame);
        return rc_png_writer_save(&scoreboard->writer, image, path.text, err);
    }
    if (!rc_ppm_write(image, sim->stream))
        return rc_environment_error(err, "standard output: cannot write: %s", strerror(errno));
    return RC_OK;
}

static bool has_unknown(const rc_captured *captured)
{
    const uint8_t *unknown = captured->facts.unknown;
    for (int i = 0; unknown && i < captured->image->width * captured->image->height; i++)
        if (unknown[i])
            return true;
    return false;
}

/* A frame with no unknown pixels has no mask, so that of an earlier run goes. */
static rc_status write_mask(const rc_sim *sim, rc_arena *arena, int frame, const rc_captured *captured,
                            rc_error *err)
{
    if (!sim->output || rc_output_is_ordered(sim->output))
        return RC_OK;
    const rc_path beside = rc_output_path(sim->output, frame);
    const char *path;
    RC_TRY(rc_arena_printf(arena, &path, err, "%.*s" RC_MASK_ENDING,
                           (int)(strlen(beside.text) - strlen(".png")), beside.text));
    const rc_status guarded = sim->bench ? rc_input_files_guard(sim->bench->files, path, err)
                                         : rc_input_files_guard(sim->world->scene->files, path, err);
    if (!has_unknown(captured)) {
        if (guarded == RC_OK)
            unlink(path);
        return RC_OK;
    }
    RC_TRY(guarded);
    rc_image mask;
    RC_TRY(rc_draw_unknown_mask(arena, captured->image, captured->facts.unknown, &mask, err));
    return rc_png_save(&mask, path, err);
}

/* Leaves *out alone if there is nothing to compare with, and sets it to NULL if the golden is not there. */
static rc_status find_expected(rc_scoreboard *scoreboard, rc_arena *arena, int frame, const rc_image **out,
                               rc_error *err)
{
    const rc_sim *sim = scoreboard->sim;
    if (sim->golden) {
        const rc_folder_entry *entry = rc_folder_find(sim->golden, frame);
        rc_image *image;
        RC_NEW(arena, image, 1, err);
        *out = entry ? image : NULL;
        return entry ? rc_png_read(arena, entry->path, image, err) : RC_OK;
    }
    if (!sim->world)
        return RC_OK;
    const rc_pose pose = rc_playhead_seek(&scoreboard->playhead, frame);
    *out = &scoreboard->renderer.image;
    return rc_renderer_draw(&scoreboard->renderer, &pose, err);
}

/* Cuts a picture of the scene's whole size down to the window that was simulated. */
static rc_status cut_to_window(rc_arena *arena, const rc_scene *scene, const rc_image **picture,
                               rc_error *err)
{
    const rc_image *whole = *picture;
    const int *window = scene->window;
    if (!whole || whole->width != scene->width || whole->height != scene->height ||
        (window[2] == scene->width && window[3] == scene->height))
        return RC_OK;
    rc_image *part;
    RC_NEW(arena, part, 1, err);
    RC_TRY(rc_image_create(arena, window[2], window[3], whole->channels, part, err));
    part->palette = whole->palette;
    for (int y = 0; y < part->height; y++)
        memcpy(rc_image_at(part, 0, y), rc_image_at(whole, window[0], window[1] + y), rc_image_stride(part));
    *picture = part;
    return RC_OK;
}

static rc_status draw_neighbour(rc_scoreboard *scoreboard, int frame, rc_error *err)
{
    if (!scoreboard->neighbour.world) {
        rc_renderer renderer;
        RC_TRY(rc_renderer_init(scoreboard->arena, scoreboard->sim->world, 1, &renderer, err));
        scoreboard->neighbour = renderer;
    }
    rc_playhead playhead = scoreboard->playhead;
    const rc_pose pose = rc_playhead_seek(&playhead, frame);
    return rc_renderer_draw(&scoreboard->neighbour, &pose, err);
}

static const rc_image *fetch_expected(void *context, rc_arena *arena, int offset)
{
    rc_scoreboard *scoreboard = context;
    const rc_sim *sim = scoreboard->sim;
    const int frame = scoreboard->frame + offset;
    const rc_image *picture = NULL;
    rc_error ignored;
    if (sim->golden)
        picture = rc_folder_neighbour(arena, sim->golden, scoreboard->frame, offset);
    else if (!offset)
        picture = &scoreboard->renderer.image;
    else if (sim->world && frame >= 0 && frame < sim->frames->total &&
             draw_neighbour(scoreboard, frame, &ignored) == RC_OK)
        picture = &scoreboard->neighbour.image;
    return !sim->world || cut_to_window(arena, sim->world->scene, &picture, &ignored) == RC_OK ? picture
                                                                                               : NULL;
}

/* Captured frames are not kept, but one that came a frame early is known to be this frame's expected one. */
static const rc_image *fetch_actual(void *context, rc_arena *arena, int offset)
{
    const rc_scoreboard *scoreboard = context;
    return offset == -1 && scoreboard->frame > 0 && scoreboard->frame == scoreboard->shown_early
               ? fetch_expected(context, arena, 0)
               : NULL;
}

/* Gives the unknown pixels of `captured` the colours that `other` has there. */
static rc_status borrow_unknown(rc_arena *arena, const rc_image *other, rc_captured *captured, rc_error *err)
{
    const rc_image *own = captured->image;
    const uint8_t *unknown = captured->facts.unknown;
    if (!unknown || !other || other->width != own->width || other->height != own->height)
        return RC_OK;
    rc_image *copy;
    RC_NEW(arena, copy, 1, err);
    RC_TRY(rc_image_create(arena, own->width, own->height, 3, copy, err));
    for (int y = 0; y < own->height; y++)
        for (int x = 0; x < own->width; x++)
            rc_pixel_store(rc_image_at(copy, x, y), rc_image_color(*unknown++ ? other : own, x, y), 3);
    captured->image = copy;
    captured->facts.unknown = NULL;
    return RC_OK;
}

/* Only a difference is recorded, so that each frame counts once. Verilator has no unknown pixels, and those
 * of Icarus have been judged already. */
static rc_status compare_simulators(const rc_scoreboard *scoreboard, rc_arena *arena, const char *name,
                                    rc_captured icarus, const rc_captured *verilator, rc_error *err)
{
    RC_TRY(borrow_unknown(arena, verilator->image, &icarus, err));
    rc_pair pair = {.expected = icarus.image, .actual = verilator->image, .facts = &verilator->facts};
    RC_TRY(rc_arena_printf(arena, &pair.name, err, "%s (verilator against icarus)", name));
    rc_frame_result result;
    RC_TRY(rc_results_compare(scoreboard->sim->results, &pair, &result, err));
    return result.status == RC_FRAME_MATCH ? RC_OK
                                           : rc_results_record(scoreboard->sim->results, &result, err);
}

static rc_status compare(rc_scoreboard *scoreboard, rc_arena *arena, int frame, const rc_captured *first,
                         const rc_captured *second, rc_error *err)
{
    rc_captured actual = *first;
    rc_pair pair = {.expected = first->image,
                    .facts = &actual.facts,
                    .neighbours = {fetch_expected, fetch_actual, scoreboard},
                    .alone = !scoreboard->sim->golden && !scoreboard->sim->world};
    memcpy(pair.channel_bits, scoreboard->channel_bits, sizeof pair.channel_bits);
    scoreboard->frame = frame;
    RC_TRY(rc_arena_printf(arena, &pair.name, err, "frame_%0*d.png",
                           rc_frame_digits(scoreboard->sim->frames->total), frame));
    RC_TRY(find_expected(scoreboard, arena, frame, &pair.expected, err));
    if (scoreboard->sim->world)
        RC_TRY(cut_to_window(arena, scoreboard->sim->world->scene, &pair.expected, err));
    if (scoreboard->unknown_rule == RC_UNKNOWN_IGNORE)
        RC_TRY(borrow_unknown(arena, pair.expected, &actual, err));
    pair.actual = actual.image;
    rc_frame_result result;
    RC_TRY(rc_results_compare(scoreboard->sim->results, &pair, &result, err));
    if (result.cause.kind == RC_CAUSE_FRAME_OFFSET && result.cause.offset == 1)
        scoreboard->shown_early = frame + 1;
    RC_TRY(rc_results_record(scoreboard->sim->results, &result, err));
    return second ? compare_simulators(scoreboard, arena, pair.name, *first, second, err) : RC_OK;
}

rc_status rc_scoreboard_add(rc_scoreboard *scoreboard, int frame, const rc_captured *first,
                            const rc_captured *second, rc_error *err)
{
    if (!scoreboard->prepared)
        RC_TRY(prepare(scoreboard, first->image, err));
    RC_TRY(write_frame(scoreboard, frame, first->image, err));
    rc_arena arena = {0};
    rc_status status = write_mask(scoreboard->sim, &arena, frame, first, err);
    if (status == RC_OK)
        status = compare(scoreboard, &arena, frame, first, second, err);
    rc_arena_free(&arena);
    return status;
}

rc_status rc_scoreboard_add_missing(const rc_sim *sim, rc_error *err)
{
    for (int i = 0; i < sim->golden->count; i++) {
        const rc_folder_entry *entry = &sim->golden->entries[i];
        if (entry->frame >= 0 && entry->frame < sim->frames->total)
            continue;
        rc_arena arena = {0};
        rc_image image;
        rc_status status = rc_png_read(&arena, entry->path, &image, err);
        if (status == RC_OK)
            status = rc_results_add(sim->results, &(rc_pair){.name = entry->name, .expected = &image}, err);
        rc_arena_free(&arena);
        RC_TRY(status);
    }
    return RC_OK;
}
