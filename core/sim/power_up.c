#include "core/sim/power_up.h"

#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/capture/simulator/simulation.h"
#include "core/capture/video/timing.h"

#include <inttypes.h>
#include <string.h>

enum { OTHERS = RC_POWER_UP_KINDS - 1 };

typedef struct other_state {
    char name[32];
    rc_source *source;
    rc_capture *capture;
    rc_warnings listener;
    rc_strings warnings;
    rc_arena *arena;
    int64_t first_cycle; /* of its first pixel */
} other_state;

struct rc_power_up {
    rc_arena *arena;
    const rc_bench *bench;
    rc_capture_options options; /* the caller's */
    rc_progress quiet;
    rc_warnings listener;
    rc_strings warnings; /* that have been passed on */
    other_state others[OTHERS];
    int64_t first_cycle;
    rc_frame_buffer shown;
    rc_power_up_findings findings;
};

static rc_status keep_text(rc_arena *arena, const char *text, rc_strings *list, rc_error *err)
{
    RC_TRY(rc_arena_printf(arena, &text, err, "%s", text));
    RC_PUSH(arena, *list, text, err);
    return RC_OK;
}

static void hear_zeros(void *context, const char *message)
{
    rc_power_up *p = context;
    keep_text(p->arena, message, &p->warnings, &(rc_error){""});
    rc_warn(p->options.warnings, "%s", message);
}

static void hear_other(void *context, const char *message)
{
    other_state *other = context;
    keep_text(other->arena, message, &other->warnings, &(rc_error){""});
}

/* The caller's progress passes its stop on, so it is still called, and told that the frame is done. */
static void note_progress(void *context, double done, int total)
{
    (void)done, (void)total;
    rc_progress_report(((const rc_power_up *)context)->options.progress, 1, 1);
}

rc_status rc_power_up_start(rc_arena *arena, const rc_build *build, const rc_bench *bench,
                            rc_capture_options *options, rc_power_up **out, rc_error *err)
{
    rc_power_up *p;
    RC_NEW(arena, p, 1, err);
    *p = (rc_power_up){arena,           bench,
                       *options,        {note_progress, p, options->progress->stop},
                       {hear_zeros, p}, .findings.frame = -1};
    options->warnings = &p->listener;
    *out = p;
    for (int i = 0; i < OTHERS; i++) {
        other_state *other = &p->others[i];
        const rc_power_up_state state = {(rc_power_up_kind)(RC_ALL_ONES + i), .limit = SIZE_MAX};
        *other = (other_state){"all ones", .listener = {hear_other, other}, .arena = arena};
        if (state.kind == RC_SEEDED)
            snprintf(other->name, sizeof other->name, "seed %" PRIu64, bench->stimulus.seed);
        const rc_build *started;
        RC_TRY(rc_verilator_power_up(arena, build, &state, &started, err));
        RC_TRY(rc_simulation_start(arena, started, bench, true, &p->quiet, &other->source, err));
        RC_TRY(rc_capture_start(arena, bench, other->source,
                                &(rc_capture_options){p->options.timeout, &p->quiet, &other->listener},
                                &other->capture, err));
    }
    return RC_OK;
}

/* All zeros gave the frame, so a decoder that finds none has found a fault of the design. A complaint, a
 * crash or a timeout keeps its status. */
static rc_status blame(rc_power_up *p, const other_state *other, rc_status status, double started,
                       rc_error *err)
{
    if (status == RC_OK || rc_progress_cancelled(&p->quiet))
        return status;
    const rc_text *violation = &rc_capture_decoder(other->capture)->violation;
    const bool timed_out = p->options.timeout > 0 && rc_wall_seconds() - started > p->options.timeout;
    p->findings.failures++;
    rc_error_prepend(err, "power-up from %s: %s%s", other->name, violation->text,
                     violation->text[0] ? "; " : "");
    return other->source->failed_at < 0 && !timed_out ? RC_MISMATCH : status;
}

static bool differs_at(const rc_image *a, const rc_image *b, size_t at)
{
    return a->pixels16 ? memcmp(a->pixels16 + 3 * at, b->pixels16 + 3 * at, 3 * sizeof *a->pixels16) != 0
                       : memcmp(a->pixels + 3 * at, b->pixels + 3 * at, 3) != 0;
}

static bool is_same(const rc_image *a, const rc_image *b, size_t area)
{
    return a->pixels16 ? memcmp(a->pixels16, b->pixels16, 3 * area * sizeof *a->pixels16) == 0
                       : memcmp(a->pixels, b->pixels, 3 * area) == 0;
}

/* The decoder's own picture may be a memory that lasts, so it is not drawn on. */
static rc_status copy_shown(rc_power_up *p, rc_captured *shown, size_t area, rc_error *err)
{
    const rc_image *image = shown->image;
    if (!rc_image_same_size(&p->shown.image, image))
        RC_TRY(rc_frame_buffer_create(p->arena, image->width, image->height, image->pixels16 ? 16 : 8,
                                      &p->shown, err));
    memcpy(p->shown.image.pixels, image->pixels, 3 * area);
    if (image->pixels16)
        memcpy(p->shown.image.pixels16, image->pixels16, 3 * area * sizeof *image->pixels16);
    if (shown->facts.unknown)
        memcpy(p->shown.unknown, shown->facts.unknown, area);
    else
        memset(p->shown.unknown, 0, area);
    shown->image = &p->shown.image;
    shown->facts.unknown = p->shown.unknown;
    return RC_OK;
}

static rc_status mark_differences(rc_power_up *p, const rc_image *zeros, const rc_captured *others,
                                  rc_captured *shown, rc_error *err)
{
    const size_t width = (size_t)zeros->width, area = width * (size_t)zeros->height;
    if (is_same(zeros, others[0].image, area) && is_same(zeros, others[1].image, area))
        return RC_OK;
    /* Two simulators whose sizes differ fail for that. */
    const bool marks = p->bench->unknown != RC_UNKNOWN_ZERO && rc_image_same_size(zeros, shown->image);
    if (marks)
        RC_TRY(copy_shown(p, shown, area, err));
    const rc_pixel unknown = rc_unknown_pixel(zeros->pixels16 ? 16 : 8);
    for (size_t at = 0; at < area; at++) {
        if (!differs_at(zeros, others[0].image, at) && !differs_at(zeros, others[1].image, at))
            continue;
        p->findings.pixels++;
        if (marks)
            rc_frame_buffer_store(&p->shown, (int)(at % width), (int)(at / width), unknown);
    }
    return RC_OK;
}

rc_status rc_power_up_next(rc_power_up *p, const rc_captured *zeros, rc_captured *shown, rc_error *err)
{
    const rc_image *image = zeros->image;
    const bool is_first = ++p->findings.frame == 0;
    if (is_first)
        p->first_cycle = rc_capture_facts_cycle(&zeros->facts, image->width, 0, 0);
    rc_captured frames[OTHERS];
    for (int i = 0; i < OTHERS; i++) {
        other_state *other = &p->others[i];
        const double started = rc_wall_seconds();
        rc_status status = rc_capture_next(other->capture, &frames[i], err);
        if (status == RC_OK && !rc_image_same_size(frames[i].image, image))
            status = rc_environment_error(err, "the frame is %dx%d, but %dx%d from all zeros",
                                          frames[i].image->width, frames[i].image->height, image->width,
                                          image->height);
        RC_TRY(blame(p, other, status, started, err));
        if (is_first)
            other->first_cycle = rc_capture_facts_cycle(&frames[i].facts, image->width, 0, 0);
    }
    return shown ? mark_differences(p, image, frames, shown, err) : RC_OK;
}

bool rc_power_up_timing_differs(const cJSON *zeros, const cJSON *other, rc_text *out)
{
    for (int axis = 0; axis < RC_AXES; axis++)
        for (int figure = 0; figure < RC_FIGURES; figure++) {
            const cJSON *values[] = {zeros, other};
            for (size_t i = 0; i < 2; i++)
                values[i] = rc_json_get(rc_json_get(rc_json_get(values[i], "timing"), rc_axis_names[axis]),
                                        rc_figure_names[figure]);
            if (!values[0] || !values[1] || values[0]->type != values[1]->type ||
                cJSON_Compare(values[0], values[1], true))
                continue;
            rc_text_append(out, "timing.%s.%s is ", rc_axis_names[axis], rc_figure_names[figure]);
            if (cJSON_IsString(values[0]))
                rc_text_append(out, "%s, but %s", values[1]->valuestring, values[0]->valuestring);
            else
                rc_text_append(out, "%.0f, but %.0f", values[1]->valuedouble, values[0]->valuedouble);
            rc_text_append(out, " from all zeros");
            return true;
        }
    return false;
}

/* The same finding comes at other clocks in another state. */
static bool has_alike(const rc_strings *texts, const char *text)
{
    for (size_t i = 0; i < texts->count; i++)
        for (const char *a = texts->items[i], *b = text;; a++, b++) {
            a += strspn(a, "0123456789");
            b += strspn(b, "0123456789");
            if (*a != *b)
                break;
            if (!*a)
                return true;
        }
    return false;
}

static rc_status finish_other(rc_power_up *p, other_state *other, const rc_decoder_report *zeros,
                              rc_decoder_report *out, rc_error *err)
{
    rc_decoder_report report = {0};
    RC_TRY(rc_json_create(p->arena, &report.details, err));
    const double started = rc_wall_seconds();
    RC_TRY(blame(p, other, rc_capture_finish(other->capture, &report, err), started, err));
    rc_text timing = {""};
    if (rc_power_up_timing_differs(zeros->details, report.details, &timing))
        RC_PUSH(p->arena, report.mismatches, timing.text, err);
    for (size_t i = 0; i < report.mismatches.count; i++) {
        const char *text = report.mismatches.items[i];
        if (has_alike(&zeros->mismatches, text))
            continue;
        p->findings.failures++;
        RC_TRY(rc_arena_printf(p->arena, &text, err, "power-up from %s: %s", other->name, text));
        RC_PUSH(p->arena, out->mismatches, text, err);
    }
    for (size_t i = 0; i < other->warnings.count; i++) {
        if (has_alike(&p->warnings, other->warnings.items[i]))
            continue;
        RC_PUSH(p->arena, p->warnings, other->warnings.items[i], err);
        rc_warn(p->options.warnings, "power-up from %s: %s", other->name, other->warnings.items[i]);
    }
    return RC_OK;
}

rc_status rc_power_up_finish(rc_power_up *p, const rc_decoder_report *zeros, rc_decoder_report *out,
                             rc_error *err)
{
    p->findings.finished = true;
    for (int i = 0; i < OTHERS; i++)
        RC_TRY(finish_other(p, &p->others[i], zeros, out, err));
    const int64_t pixels = p->findings.pixels;
    const int64_t cycles[] = {p->first_cycle, p->others[0].first_cycle, p->others[1].first_cycle};
    rc_text_append(&out->summary, "%spower-up from all zeros, %s and %s: %" PRId64 " pixel%s",
                   out->summary.text[0] ? "\n" : "", p->others[0].name, p->others[1].name, pixels,
                   pixels == 1 ? " differs" : "s differ");
    if (cycles[0] != cycles[1] || cycles[0] != cycles[2])
        rc_text_append(&out->summary,
                       "; the first pixel comes at clock %" PRId64 ", %" PRId64 " and %" PRId64, cycles[0],
                       cycles[1], cycles[2]);
    cJSON *details = cJSON_AddObjectToObject(out->details, "power_up");
    cJSON_AddNumberToObject(details, "states", RC_POWER_UP_KINDS);
    return cJSON_AddNumberToObject(details, "seed", (double)p->bench->stimulus.seed) ? RC_OK
                                                                                     : rc_out_of_memory(err);
}

rc_power_up_findings rc_power_up_findings_of(const rc_power_up *p)
{
    return p->findings;
}
