#include "core/capture/framebuffer/framebuffer.h"

#include "core/base/numbers.h"
#include "core/capture/framebuffer/memory.h"

#include <inttypes.h>
#include <string.h>

/* In the order of FIELDS. */
enum { WRITE = RC_COLOR_SIGNALS, DONE, X, Y, ADDRESS, SIGNAL_COUNT };

static const rc_field FIELDS[] = {
    {"write", RC_SIGNAL_TYPE, RC_REQUIRED, "A pixel is written at each clock with this high."},
    {"done", RC_SIGNAL_TYPE, NULL,
     "A frame is the memory each time this rises, with that clock's write. Without it, a frame ends after "
     "each width x height writes."},
    {"x", RC_SIGNAL_TYPE, NULL, "The column. Writes outside the picture are dropped, with a warning."},
    {"y", RC_SIGNAL_TYPE, NULL, "The row."},
    {"address", RC_SIGNAL_TYPE, NULL, "In place of `x` and `y`: y x width + x."},
    {"size", RC_LIST_OF(RC_INTEGER(1, RC_MAX_IMAGE_SIDE), 2, 2), RC_REQUIRED,
     "Width and height of the picture."},
    {"background", RC_COLOR, "\"#000000\"",
     "What the memory starts as. It keeps its content between frames."},
    {0},
};

const rc_type rc_framebuffer_type = {RC_KIND_RECORD, .name = "framebuffer", .fields = rc_color_fields,
                                     .shared = FIELDS};

typedef struct settings {
    rc_signal signals[SIGNAL_COUNT];
    rc_color_format colors;
    rc_memory_settings memory;
} settings;

typedef struct framebuffer {
    rc_memory_decoder memory;
    rc_color_decoder colors;
    bool by_address;
    int widths[2];       /* of x and y */
    rc_logic last_write; /* the signal, at the latest clock */
} framebuffer;

static rc_status configure(rc_arena *arena, const rc_json *bench, const cJSON *object, rc_input_files *files,
                           rc_decoder_config *out, rc_error *err)
{
    settings *s;
    RC_NEW(arena, s, 1, err);
    *out = (rc_decoder_config){&rc_framebuffer_decoder_kind, {s->signals, SIGNAL_COUNT}, .settings = s};
    RC_TRY(rc_color_read_keys(arena, bench, object, files, s->signals, &s->colors, err));
    for (int i = WRITE; i < SIGNAL_COUNT; i++)
        RC_TRY(rc_signal_read(bench, object, FIELDS[i - WRITE].key, i < X ? 1 : 32, &s->signals[i], err));
    const int coordinates = !!s->signals[X].expression + !!s->signals[Y].expression;
    if (coordinates != (s->signals[ADDRESS].expression ? 0 : 2))
        return rc_bad_json(err, bench, object, "needs either \"x\" and \"y\", or \"address\"");
    s->memory = (rc_memory_settings){.depth = s->colors.depth,
                                     .background = rc_json_color(object, "background"),
                                     .strobe = &s->signals[WRITE],
                                     .done = &s->signals[DONE]};
    return rc_memory_read_settings(bench, object, &s->memory, err);
}

static rc_status create(rc_arena *arena, const rc_decoder_config *config, const rc_decoder_setup *setup,
                        rc_decoder **out, rc_error *err)
{
    const settings *s = config->settings;
    framebuffer *f;
    RC_NEW(arena, f, 1, err);
    *out = &f->memory.base;
    RC_TRY(rc_memory_init(arena, config, setup, &s->memory, &f->memory, err));
    RC_TRY(rc_color_decoder_init(arena, setup->widths, &s->colors, setup->unknown, setup->warnings,
                                 &f->colors, err));
    memcpy(f->memory.base.channel_bits, f->colors.channel_bits, sizeof f->colors.channel_bits);
    memcpy(f->widths, setup->widths + X, sizeof f->widths);
    f->by_address = s->signals[ADDRESS].expression;
    /* The place of a write has no time to settle. */
    f->memory.unknowns.settled = 1u << X | 1u << Y | 1u << ADDRESS;
    return RC_OK;
}

static int64_t safe_clocks(const rc_decoder *decoder)
{
    const rc_memory_decoder *memory = (const rc_memory_decoder *)decoder;
    return rc_memory_safe_clocks(memory, rc_memory_pixels(memory) - memory->writes);
}

/* Drawing engines have signed coordinates. One is taken as negative if its top bit is more than the picture
 * needs. */
static int64_t coordinate(const framebuffer *f, int axis, uint32_t value)
{
    const int64_t sign = INT64_C(1) << (f->widths[axis] - 1);
    return value >= sign && sign >= 2 * (int64_t)f->memory.settings.size[axis] ? value - 2 * sign : value;
}

static void write_pixel(framebuffer *f, const rc_samples *samples, size_t i)
{
    rc_memory_decoder *memory = &f->memory;
    const int *size = memory->settings.size;
    const uint32_t address = samples->values[ADDRESS][i].value;
    const int64_t x = f->by_address ? address % (uint32_t)size[0]
                                    : coordinate(f, 0, samples->values[X][i].value),
                  y = f->by_address ? address / (uint32_t)size[0]
                                    : coordinate(f, 1, samples->values[Y][i].value);
    if (!rc_memory_holds(memory, x, y)) {
        rc_memory_pass_over(memory);
        rc_memory_note_dropped(memory, x, y);
        return;
    }
    const rc_color_bits bits = rc_color_bits_at(&f->colors, samples, i);
    rc_memory_write(memory, (int)x, (int)y,
                    rc_decoder_pixel(&memory->base, &f->colors, bits, memory->base.cycle));
    if (!rc_memory_has_done(memory) && memory->writes == rc_memory_pixels(memory))
        rc_memory_end_frame(memory);
}

static rc_status feed(rc_decoder *decoder, const rc_samples *samples, size_t *next, rc_error *err)
{
    (void)err;
    framebuffer *f = (framebuffer *)decoder;
    rc_memory_decoder *memory = &f->memory;
    for (; *next < samples->count && !decoder->has_frame && !rc_memory_is_drained(memory);
         ++*next, decoder->cycle++) {
        f->last_write = samples->values[WRITE][*next];
        unsigned unknown = 0;
        for (int signal = WRITE; signal < (f->last_write.value ? SIGNAL_COUNT : X); signal++)
            unknown |= (unsigned)(samples->values[signal][*next].unknown != 0) << signal;
        rc_unknown_controls_check(&memory->unknowns, decoder, 1u << WRITE | 1u << DONE, unknown);
        if (f->last_write.value && (unknown >> X == 0 || memory->unknowns.rule == RC_UNKNOWN_ZERO))
            write_pixel(f, samples, *next);
        rc_memory_take_done(memory, samples->values[DONE][*next]);
    }
    decoder->progress = RC_MIN((double)memory->writes / (double)rc_memory_pixels(memory), 1);
    return RC_OK;
}

static rc_status check_alive(rc_decoder *decoder, double seconds, rc_error *err)
{
    framebuffer *f = (framebuffer *)decoder;
    rc_memory_decoder *memory = &f->memory;
    if (!rc_memory_is_still(memory, rc_usual_patience, seconds))
        return rc_memory_check_frame_ends(memory, seconds, err);
    rc_error_set(
        err, "no picture: write (%s) is %s, and has written nothing since clock %" PRId64 ", after %" PRId64,
        memory->settings.strobe->expression->valuestring,
        f->last_write.unknown ? "unknown"
        : f->last_write.value ? "high with an unknown place"
                              : "low",
        memory->last_active, memory->writes);
    if (rc_memory_has_done(memory))
        rc_error_append(err, " writes of frame %d, and done (%s) has not risen", decoder->frames_passed,
                        memory->settings.done->expression->valuestring);
    else
        rc_error_append(err, " of the %" PRId64 " writes of frame %d", rc_memory_pixels(memory),
                        decoder->frames_passed);
    return rc_memory_give_up(memory, err);
}

static rc_status conclude(rc_arena *arena, rc_decoder *decoder, rc_decoder_report *out, rc_error *err)
{
    (void)arena;
    return rc_memory_conclude((rc_memory_decoder *)decoder, "framebuffer", out) ? RC_OK
                                                                                : rc_out_of_memory(err);
}

const rc_decoder_kind rc_framebuffer_decoder_kind = {
    .configure = configure,
    .create = create,
    .safe_clocks = safe_clocks,
    .feed = feed,
    .frame = rc_memory_frame,
    .check_alive = check_alive,
    .conclude = conclude,
};
