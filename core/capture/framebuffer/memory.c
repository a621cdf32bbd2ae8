#include "core/capture/framebuffer/memory.h"

#include "core/base/numbers.h"

#include <inttypes.h>

enum {
    LEAST_DRAIN_CLOCKS = 256,
    MOST_DRAIN_CLOCKS = 1 << 16,
    PAUSE_MARGIN = 4, /* times the longest pause so far, before one is suspicious */
    LEAST_SECONDS = 5,
    ENDLESS_CLOCKS = 1 << 26, /* which are enough however quickly they pass */
    MOST_OVERDRAW = 16        /* writes for each pixel of a frame */
};

const rc_patience rc_usual_patience = {3000000, 15};

rc_status rc_memory_read_settings(const rc_json *bench, const cJSON *object, rc_memory_settings *out,
                                  rc_error *err)
{
    const cJSON *size = rc_json_get(object, "size");
    rc_json_ints(size, 2, out->size);
    RC_TRY_AT(bench, size, err, rc_image_check_size(out->size[0], out->size[1], err));
    return RC_OK;
}

rc_status rc_memory_init(rc_arena *arena, const rc_decoder_config *config, const rc_decoder_setup *setup,
                         const rc_memory_settings *settings, rc_memory_decoder *out, rc_error *err)
{
    *out = (rc_memory_decoder){.base = {config->kind, .cycle = setup->first_cycle},
                               .settings = *settings,
                               .warnings = setup->warnings,
                               .unknowns = {config->signals.items, .rule = setup->unknown},
                               .frame_start = setup->first_cycle,
                               .last_active = setup->first_cycle,
                               .last_write = -1};
    RC_TRY(rc_frame_buffer_create(arena, settings->size[0], settings->size[1], settings->depth, &out->frame,
                                  err));
    rc_pixel background = {0};
    for (int channel = 0; channel < 3; channel++)
        background.channels[channel] =
            rc_color_widen(rc_color_channel(settings->background, channel), 8, settings->depth);
    for (int y = 0; y < settings->size[1]; y++)
        for (int x = 0; x < settings->size[0]; x++)
            rc_frame_buffer_store(&out->frame, x, y, background);
    return rc_frame_buffer_add_pixel_cycles(arena, &out->frame, err);
}

void rc_memory_pass_over(rc_memory_decoder *memory)
{
    const int64_t cycle = memory->base.cycle;
    if (memory->last_write >= 0 && !memory->base.draining)
        memory->longest_pause = RC_MAX(memory->longest_pause, cycle - memory->last_write);
    memory->last_active = memory->last_write = cycle;
    memory->attempts++;
}

void rc_memory_write(rc_memory_decoder *memory, int x, int y, rc_pixel pixel)
{
    rc_memory_pass_over(memory);
    memory->writes++;
    if (memory->base.draining)
        rc_occurrences_add(&memory->surplus, memory->base.cycle);
    else
        rc_frame_buffer_store_at_cycle(&memory->frame, x, y, pixel, memory->base.cycle);
}

void rc_memory_note_dropped(rc_memory_decoder *memory, int64_t x, int64_t y)
{
    if (memory->base.draining)
        return;
    if (memory->dropped.count == 0) {
        memory->first_dropped[0] = x;
        memory->first_dropped[1] = y;
    }
    rc_occurrences_add(&memory->dropped, memory->base.cycle);
}

void rc_memory_end_frame(rc_memory_decoder *memory)
{
    if (memory->base.draining) {
        memory->frame_follows = true;
        return;
    }
    if (memory->writes == 0)
        rc_occurrences_add(&memory->unwritten_frames, memory->base.cycle);
    memory->all_writes += memory->writes;
    memory->writes = memory->attempts = 0;
    memory->last_active = memory->frame_start = memory->base.cycle + 1;
    memory->base.frames_passed++;
    memory->base.has_frame = true;
}

/* Long enough to tell a few writes too many from the start of another frame. */
static int64_t drain_end(const rc_memory_decoder *memory)
{
    return memory->frame_start +
           RC_CLAMP(memory->longest_pause * 4 * PAUSE_MARGIN, LEAST_DRAIN_CLOCKS, MOST_DRAIN_CLOCKS);
}

bool rc_memory_is_drained(const rc_memory_decoder *memory)
{
    return memory->base.draining && memory->base.cycle >= drain_end(memory);
}

int64_t rc_memory_safe_clocks(const rc_memory_decoder *memory, int64_t least)
{
    if (memory->base.draining)
        return RC_MAX(drain_end(memory) - memory->base.cycle, 0);
    return rc_memory_has_done(memory) ? 1 : least;
}

rc_captured rc_memory_frame(const rc_decoder *decoder)
{
    return rc_frame_buffer_finish(&((const rc_memory_decoder *)decoder)->frame, 0);
}

static bool is_used_up(rc_patience patience, int64_t clocks, double seconds)
{
    return (clocks >= patience.clocks && seconds >= LEAST_SECONDS) || clocks >= ENDLESS_CLOCKS ||
           seconds >= patience.seconds;
}

bool rc_memory_is_still(rc_memory_decoder *memory, rc_patience patience, double seconds)
{
    if (memory->watch.last_active != memory->last_active)
        memory->watch.active = seconds;
    if (memory->watch.frame_start != memory->frame_start)
        memory->watch.frame_started = seconds;
    memory->watch.last_active = memory->last_active;
    memory->watch.frame_start = memory->frame_start;
    const int64_t still = memory->base.cycle - memory->last_active;
    patience.clocks = RC_MAX(patience.clocks, PAUSE_MARGIN * memory->longest_pause);
    /* A run that has already failed is not waited for. */
    return (memory->base.violation.text[0] && still >= MOST_DRAIN_CLOCKS) ||
           is_used_up(patience, still, seconds - memory->watch.active);
}

bool rc_memory_is_overdue(const rc_memory_decoder *memory, double seconds)
{
    return is_used_up(rc_usual_patience, memory->base.cycle - memory->frame_start,
                      seconds - memory->watch.frame_started);
}

static void describe_dropped(const rc_memory_decoder *memory, rc_text *text)
{
    rc_text_append(text,
                   "%" PRId64
                   " of the writes fell outside the picture and were dropped, the first at (%" PRId64
                   ", %" PRId64 ") at clock %" PRId64,
                   memory->dropped.count, memory->first_dropped[0], memory->first_dropped[1],
                   memory->dropped.first_cycle);
}

rc_status rc_memory_give_up(const rc_memory_decoder *memory, rc_error *err)
{
    rc_text dropped = {"; "};
    describe_dropped(memory, &dropped);
    rc_error_append(err, "%s; %sallow more with --timeout", memory->dropped.count ? dropped.text : "",
                    memory->last_write < 0 ? "check the clock, the reset and what starts the design, or "
                                           : "");
    return RC_ENVIRONMENT_ERROR;
}

rc_status rc_memory_check_frame_ends(const rc_memory_decoder *memory, double seconds, rc_error *err)
{
    if (memory->attempts < MOST_OVERDRAW * rc_memory_pixels(memory) || !rc_memory_is_overdue(memory, seconds))
        return RC_OK;
    const rc_signal *strobe = memory->settings.strobe, *done = memory->settings.done;
    rc_error_set(err, "no picture: %s (%s) has made %" PRId64 " writes since clock %" PRId64 ", and ",
                 strobe->name, strobe->expression->valuestring, memory->attempts, memory->frame_start);
    if (done->expression)
        rc_error_append(err, "done (%s) has not risen", done->expression->valuestring);
    else
        rc_error_append(err, "they make no frame");
    return rc_memory_give_up(memory, err);
}

static bool has_stopped_in_a_frame(const rc_memory_decoder *memory)
{
    const int64_t still = memory->base.cycle - memory->last_active;
    return memory->surplus.count && !memory->frame_follows &&
           still > RC_MAX(PAUSE_MARGIN * memory->longest_pause, LEAST_DRAIN_CLOCKS / 2);
}

cJSON *rc_memory_conclude(const rc_memory_decoder *memory, const char *key, rc_decoder_report *out)
{
    const rc_signal *strobe = memory->settings.strobe;
    rc_unknown_controls_warn(&memory->unknowns, memory->warnings);
    if (memory->dropped.count) {
        rc_text text = {""};
        describe_dropped(memory, &text);
        rc_warn(memory->warnings, "%s", text.text);
    }
    if (memory->unwritten_frames.count)
        rc_warn(memory->warnings,
                "%s (%s) wrote no pixel of the picture in %" PRId64
                " of the frames, the first of which ends at clock %" PRId64,
                strobe->name, strobe->expression->valuestring, memory->unwritten_frames.count,
                memory->unwritten_frames.first_cycle);
    if (has_stopped_in_a_frame(memory))
        rc_warn(memory->warnings,
                "%s (%s) goes on after the last frame, from clock %" PRId64
                ", and then stops; writes that are in no frame: %" PRId64,
                strobe->name, strobe->expression->valuestring, memory->surplus.first_cycle,
                memory->surplus.count);
    rc_text_append(&out->summary, "%s: %" PRId64 " writes", key, memory->all_writes);
    if (memory->dropped.count)
        rc_text_append(&out->summary, ", and %" PRId64 " dropped", memory->dropped.count);
    cJSON *details = cJSON_AddObjectToObject(out->details, key);
    cJSON_AddNumberToObject(details, "writes", (double)memory->all_writes);
    cJSON_AddNumberToObject(details, "dropped", (double)memory->dropped.count);
    return details;
}
