#include "core/sim/scoreboard.h"

#include "core/compare/folder_frames.h"
#include "core/compare/pixels.h"
#include "core/imageio/ppm.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static rc_status prepare(rc_scoreboard *scoreboard, const rc_image *like, rc_error *err)
{
    const rc_world *world = scoreboard->sim->world;
    scoreboard->prepared = true;
    if (world) {
        scoreboard->playback.camera = &world->scene->camera;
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
        const rc_path_buffer path = rc_output_path(sim->output, frame);
        return rc_png_writer_save(&scoreboard->writer, image, path.text, err);
    }
    if (!rc_ppm_write(image, sim->stream))
        return rc_environment_error(err, "standard output: cannot write: %s", strerror(errno));
    return RC_OK;
}

static bool has_unknown(const rc_captured *captured)
{
    return rc_count_set(captured->facts.unknown, captured->image) > 0;
}

/* A frame with no unknown pixels has no mask, so that of an earlier run goes. */
static rc_status write_mask(const rc_scoreboard *scoreboard, rc_arena *arena, int frame,
                            const rc_captured *captured, rc_error *err)
{
    const rc_sim *sim = scoreboard->sim;
    if (!sim->output || rc_output_is_ordered(sim->output))
        return RC_OK;
    const rc_path_buffer beside = rc_output_path(sim->output, frame);
    const char *path;
    RC_TRY(rc_mask_path(arena, beside.text, &path, err));
    rc_input_files *inputs = sim->bench ? sim->bench->files : sim->world->scene->files;
    if (!has_unknown(captured)) {
        if (!rc_input_files_has(inputs, path))
            unlink(path);
        return RC_OK;
    }
    RC_TRY(rc_input_files_guard(inputs, path, err));
    return rc_mask_save(arena, captured->image, captured->facts.unknown,
                        scoreboard->unknown_rule == RC_UNKNOWN_IGNORE, path, err);
}

/* Leaves the pair alone if there is nothing to compare with. A golden that is not there is NULL. */
static rc_status find_expected(rc_scoreboard *scoreboard, rc_arena *arena, int frame, rc_pair *pair,
                               rc_error *err)
{
    const rc_sim *sim = scoreboard->sim;
    if (sim->golden) {
        const rc_folder_entry *entry = rc_folder_find(sim->golden, frame);
        pair->expected = NULL;
        return entry ? rc_folder_read_expected(arena, sim->golden, entry, pair, err) : RC_OK;
    }
    if (!sim->world)
        return RC_OK;
    const rc_frame_state state = rc_playback_state(&scoreboard->playback, frame);
    pair->expected = &scoreboard->renderer.image;
    return rc_renderer_draw(&scoreboard->renderer, &state, err);
}

/* Crops a picture of the scene's whole size to the window that was simulated. */
static rc_status crop_to_window(rc_arena *arena, const rc_scene *scene, const rc_image **picture,
                                rc_error *err)
{
    const rc_image *whole = *picture;
    const int *window = scene->window;
    if (!whole || whole->width != scene->width || whole->height != scene->height ||
        (window[2] == scene->width && window[3] == scene->height))
        return RC_OK;
    rc_image *part;
    RC_NEW(arena, part, 1, err);
    *picture = part;
    return rc_image_crop(arena, whole, window[0], window[1], window[2], window[3], part, err);
}

static rc_status crop_expected(rc_arena *arena, const rc_scene *scene, rc_pair *pair, rc_error *err)
{
    if (pair->expected && pair->expected_unknown) {
        const rc_image *mask = &(rc_image){pair->expected->width, pair->expected->height, 1,
                                           .pixels = (uint8_t *)pair->expected_unknown};
        RC_TRY(crop_to_window(arena, scene, &mask, err));
        pair->expected_unknown = mask->pixels;
    }
    return crop_to_window(arena, scene, &pair->expected, err);
}

static rc_status draw_neighbour(rc_scoreboard *scoreboard, int frame, rc_error *err)
{
    if (!scoreboard->neighbour.world) {
        rc_renderer renderer;
        RC_TRY(rc_renderer_init(scoreboard->arena, scoreboard->sim->world, 1, &renderer, err));
        scoreboard->neighbour = renderer;
    }
    rc_playback playback = scoreboard->playback;
    const rc_frame_state state = rc_playback_state(&playback, frame);
    return rc_renderer_draw(&scoreboard->neighbour, &state, err);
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
    return !sim->world || crop_to_window(arena, sim->world->scene, &picture, &ignored) == RC_OK ? picture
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

/* Verilator has no unknown pixels, and those of Icarus count in the frame's own result. */
static rc_status compare_simulators(const rc_scoreboard *scoreboard, rc_arena *arena, const char *name,
                                    const rc_captured *icarus, const rc_captured *verilator,
                                    rc_frame_result *out, rc_error *err)
{
    const bool same_size = rc_image_same_size(icarus->image, verilator->image);
    rc_pair pair = {.expected = icarus->image,
                    .actual = verilator->image,
                    .facts = &verilator->facts,
                    .ignored = same_size ? icarus->facts.unknown : NULL};
    RC_TRY(rc_arena_printf(arena, &pair.name, err, "%s (verilator against icarus)", name));
    return rc_results_compare(scoreboard->sim->results, &pair, out, err);
}

static rc_status try_without_stalls(const rc_scoreboard *scoreboard, rc_arena *arena, const rc_pair *failed,
                                    rc_cause *cause, rc_error *err)
{
    const rc_compare_rules *rules = rc_results_rules(scoreboard->sim->results);
    rc_pair pair = {.expected = failed->expected,
                    .actual = scoreboard->without_stalls(scoreboard->stall_context, scoreboard->frame),
                    .ignored = failed->ignored,
                    .expected_unknown = failed->expected_unknown};
    rc_frame_result result;
    RC_TRY(rc_rules_compare(arena, rules, &pair, &result, err));
    cause->only_with_stalls = result.status == RC_FRAME_MATCH;
    return RC_OK;
}

static rc_status note_first_unknown(rc_scoreboard *scoreboard, rc_arena *arena, int frame,
                                    const rc_captured *captured, rc_error *err)
{
    if (scoreboard->unknown_rule != RC_UNKNOWN_FAIL || scoreboard->first_unknown.found ||
        !has_unknown(captured))
        return RC_OK;
    const rc_image *image = captured->image;
    const uint8_t *ignored = NULL;
    RC_TRY(rc_regions_mark(arena, rc_results_rules(scoreboard->sim->results)->regions, image, &ignored, err));
    const int first = rc_first_set_outside(captured->facts.unknown, ignored, image);
    const int pixel[] = {first % image->width, first / image->width};
    return first < 0 ? RC_OK : rc_pixel_cycle_at(captured, frame, pixel, &scoreboard->first_unknown, err);
}

static rc_status compare(rc_scoreboard *scoreboard, rc_arena *arena, int frame, const rc_captured *first,
                         const rc_captured *second, rc_error *err)
{
    const rc_sim *sim = scoreboard->sim;
    rc_pair pair = {.expected = first->image,
                    .actual = first->image,
                    .facts = &first->facts,
                    .neighbours = {fetch_expected, fetch_actual, scoreboard},
                    .alone = !sim->golden && !sim->world,
                    .ignored = scoreboard->unknown_rule == RC_UNKNOWN_IGNORE ? first->facts.unknown : NULL};
    pair.caveats[RC_CAVEAT_NO_MASK_WRITTEN] =
        sim->output && rc_output_is_ordered(sim->output) && has_unknown(first);
    memcpy(pair.channel_bits, scoreboard->channel_bits, sizeof pair.channel_bits);
    scoreboard->frame = frame;
    RC_TRY(rc_arena_printf(arena, &pair.name, err, "frame_%0*d.png", rc_frame_digits(sim->frames->total),
                           frame));
    RC_TRY(find_expected(scoreboard, arena, frame, &pair, err));
    if (sim->world)
        RC_TRY(crop_expected(arena, sim->world->scene, &pair, err));
    rc_frame_result result, between = {.status = RC_FRAME_MATCH};
    RC_TRY(rc_results_compare(sim->results, &pair, &result, err));
    if (result.cause.kind == RC_CAUSE_FRAME_OFFSET && result.cause.offset == 1)
        scoreboard->shown_early = frame + 1;
    if (scoreboard->without_stalls && result.status == RC_FRAME_MISMATCH && result.pixels && !pair.alone)
        RC_TRY(try_without_stalls(scoreboard, arena, &pair, &result.cause, err));
    /* A frame with no known pixel left has failed already. */
    const int area = first->image->width * first->image->height;
    if (second && result.unknown < area && result.ignored + result.failing_unknown < area)
        RC_TRY(compare_simulators(scoreboard, arena, pair.name, first, second, &between, err));
    if (pair.alone) {
        result.compared = between.compared;
        result.caveats[RC_CAVEAT_CANNOT_FAIL] = between.caveats[RC_CAVEAT_CANNOT_FAIL];
    }
    RC_TRY(rc_results_record(sim->results, &result, err));
    /* Only a difference between the simulators is recorded, so that each frame counts once. */
    return between.status == RC_FRAME_MATCH ? RC_OK : rc_results_record(sim->results, &between, err);
}

rc_status rc_scoreboard_add(rc_scoreboard *scoreboard, int frame, const rc_captured *first,
                            const rc_captured *second, rc_error *err)
{
    if (!scoreboard->prepared)
        RC_TRY(prepare(scoreboard, first->image, err));
    RC_TRY(write_frame(scoreboard, frame, first->image, err));
    rc_arena arena = {0};
    rc_status status = write_mask(scoreboard, &arena, frame, first, err);
    if (status == RC_OK)
        status = note_first_unknown(scoreboard, &arena, frame, first, err);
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
        rc_status status = rc_folder_read(&arena, sim->golden, entry, &image, err);
        if (status == RC_OK)
            status = rc_results_add(sim->results, &(rc_pair){.name = entry->name, .expected = &image}, err);
        rc_arena_free(&arena);
        RC_TRY(status);
    }
    return RC_OK;
}
