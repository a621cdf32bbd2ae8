#include "core/capture/video/findings.h"

#include "core/base/numbers.h"

#include <inttypes.h>

typedef struct findings {
    const rc_measured *measured;
    const rc_video *video;
    cJSON *timing, *warnings, *differences;
    bool incomplete; /* memory ran out */
} findings;

static void add_sentence(findings *f, cJSON *list, const rc_text *text)
{
    cJSON *item = cJSON_CreateString(text->text);
    if (cJSON_AddItemToArray(list, item))
        return;
    cJSON_Delete(item);
    f->incomplete = true;
}

static void append_value(rc_text *text, rc_figure figure, int64_t value)
{
    if (value < 0)
        rc_text_append(text, "not measured");
    else if (figure == RC_POLARITY)
        rc_text_append(text, "%s", rc_polarity_names[value]);
    else
        rc_text_append(text, "%" PRId64, value);
}

static void append_place(rc_text *text, rc_axis axis, const rc_raster_place *place)
{
    if (place->frame < 0)
        rc_text_append(text, "before frame 0");
    else if (axis == RC_HORIZONTAL)
        rc_text_append(text, "in line %" PRId64 " of frame %d", place->line, place->frame);
    else
        rc_text_append(text, "in frame %d", place->frame);
    rc_text_append(text, ", from clock %" PRId64, place->cycle);
}

/* The earliest of all figures is kept. */
static void note_first_odd(findings *f, rc_axis axis, rc_figure figure, const rc_histogram_bin *odd)
{
    const cJSON *earlier = rc_json_get(f->timing, "first_odd");
    if (earlier && rc_json_number(earlier, "cycle") <= (double)odd->first.cycle)
        return;
    cJSON_DeleteItemFromObjectCaseSensitive(f->timing, "first_odd");
    cJSON *object = cJSON_AddObjectToObject(f->timing, "first_odd");
    cJSON_AddStringToObject(object, "axis", rc_axis_names[axis]);
    cJSON_AddStringToObject(object, "figure", rc_figure_names[figure]);
    cJSON_AddNumberToObject(object, "value", (double)odd->value);
    cJSON_AddNumberToObject(object, "cycle", (double)odd->first.cycle);
    if (odd->first.frame >= 0)
        cJSON_AddNumberToObject(object, "frame", odd->first.frame);
    if (odd->first.frame >= 0 && axis == RC_HORIZONTAL)
        cJSON_AddNumberToObject(object, "line", (double)odd->first.line);
}

/* -1 if nothing is expected. A mode asks nothing of pins that the design lacks. */
static int64_t expected_value(const findings *f, rc_axis axis, rc_figure figure)
{
    const rc_video_timing *seen = &f->measured->timing;
    const int64_t stated = rc_video_stated_figure(f->video, axis, figure);
    const int mode = rc_video_stated_mode(f->video);
    const bool has_sync = rc_video_has(f->video, axis == RC_VERTICAL ? RC_PIN_VSYNC : RC_PIN_HSYNC);
    if (stated < 0 && mode < 0 && f->video->timing && axis == RC_HORIZONTAL && figure == RC_VISIBLE)
        return seen->across.visible;
    if (stated >= 0 || mode < 0 || (rc_timing_figure(seen, axis, figure) < 0 && !has_sync))
        return stated;
    const bool in_pixels = axis == RC_HORIZONTAL && figure != RC_POLARITY &&
                           seen->across.visible != rc_modes[mode].across.visible;
    return rc_timing_figure(&rc_modes[mode], axis, figure) * (in_pixels ? f->video->clocks_per_pixel : 1);
}

static void compare_figure(findings *f, rc_axis axis, rc_figure figure, int64_t wanted)
{
    const rc_histogram *histogram = &f->measured->meter->histograms[axis][figure];
    const rc_histogram_bin *odd = rc_histogram_first_other(histogram, wanted, 0);
    const int64_t usual = rc_timing_figure(&f->measured->timing, axis, figure);
    if (!odd && usual == wanted)
        return;
    rc_text text = {""};
    rc_text_append(&text, "timing.%s.%s is ", rc_axis_names[axis], rc_figure_names[figure]);
    if (odd)
        rc_text_append(&text, "%" PRId64, odd->value);
    else
        append_value(&text, figure, usual);
    rc_text_append(&text, ", but the bench expects ");
    append_value(&text, figure, wanted);
    if (odd && histogram->bin_count > 1) {
        rc_text_append(&text, "; first ");
        append_place(&text, axis, &odd->first);
        rc_text_append(&text, ", and wrong in %" PRId64 " of %" PRId64 " measurements",
                       histogram->total - rc_histogram_count_of(histogram, wanted), histogram->total);
        note_first_odd(f, axis, figure, odd);
    }
    add_sentence(f, f->differences, &text);
}

/* Without syncs a design may pause as it likes. The front porch is left out, as it follows from the rest. */
static void check_steady(findings *f, rc_axis axis, rc_figure figure)
{
    const rc_histogram *histogram = &f->measured->meter->histograms[axis][figure];
    const rc_histogram_bin *usual = rc_histogram_usual(histogram);
    const bool has_syncs = rc_video_has(f->video, RC_PIN_HSYNC) &&
                           (axis == RC_HORIZONTAL || rc_video_has(f->video, RC_PIN_VSYNC));
    if (!usual || !has_syncs || figure == RC_FRONT_PORCH)
        return;
    const rc_histogram_bin *odd = rc_histogram_first_other(
        histogram, usual->value, axis == RC_HORIZONTAL ? f->video->clocks_per_pixel - 1 : 0);
    if (!odd)
        return;
    rc_text text = {""};
    rc_text_append(&text, "timing.%s.%s is usually %" PRId64 ", but %" PRId64 " ", rc_axis_names[axis],
                   rc_figure_names[figure], usual->value, odd->value);
    append_place(&text, axis, &odd->first);
    rc_text_append(&text, "; stating \"timing\" in the bench makes this a mismatch");
    note_first_odd(f, axis, figure, odd);
    add_sentence(f, f->warnings, &text);
}

static void check_polarity(findings *f, rc_axis axis)
{
    const int mode = f->measured->mode;
    const int64_t seen = rc_timing_figure(&f->measured->timing, axis, RC_POLARITY);
    if (mode < 0 || seen < 0 || seen == rc_timing_figure(&rc_modes[mode], axis, RC_POLARITY))
        return;
    rc_text text = {""};
    rc_text_append(&text, "%s is active %s, but %s has it active %s", rc_pin_names[RC_PIN_HSYNC + axis],
                   seen ? "high" : "low", rc_mode_names[mode], seen ? "low" : "high");
    add_sentence(f, f->warnings, &text);
}

/* These cost no pixel here, and may cost all of them on a monitor. */
static void check_controls(findings *f, rc_unknown_rule rule)
{
    const rc_meter *meter = f->measured->meter;
    const rc_video_timing *timing = &f->measured->timing;
    if (rc_video_has(f->video, RC_PIN_HSYNC) && timing->across.sync < 0 && timing->down.visible > 2)
        add_sentence(f, f->warnings, &(rc_text){"hsync made no whole pulse"});
    for (int i = 0; i < 3; i++) {
        const rc_pin pin = (rc_pin)(RC_PIN_HSYNC + i);
        if (meter->went_unknown[i] < 0)
            continue;
        rc_text text = {""};
        rc_text_append(&text, "%s (%s) is unknown (X or Z) at clock %" PRId64, rc_pin_names[pin],
                       rc_video_source_of(f->video, pin), meter->went_unknown[i]);
        add_sentence(f, rule == RC_UNKNOWN_FAIL ? f->differences : f->warnings, &text);
    }
    if (meter->stray_line >= 0) {
        rc_text text = {""};
        rc_text_append(
            &text, "enable (%s) rises during vsync, at clock %" PRId64 ", and those pixels are in no frame",
            rc_video_source_of(f->video, RC_PIN_ENABLE), meter->stray_line);
        add_sentence(f, f->video->timing ? f->differences : f->warnings, &text);
    }
}

/* `late` is how far the colour lies beyond the picture. */
static void advise_on_color(findings *f, rc_axis axis, int64_t late, rc_text *text)
{
    if (axis == RC_HORIZONTAL) {
        rc_text_append(text, "\"color_delay\": %" PRId64 " fits", f->video->color_delay + late);
        cJSON_AddNumberToObject(f->timing, "fitting_color_delay", (double)(f->video->color_delay + late));
        return;
    }
    const int porch[2] = {f->video->back_porch[0], (int)(f->measured->meter->porch_pulses + late)};
    rc_text_append(text, "a vertical back porch of %d fits: \"back_porch\": [%d, %d]", porch[1], porch[0],
                   porch[1]);
    cJSON_AddItemToObjectCS(f->timing, "fitting_back_porch", cJSON_CreateIntArray(porch, 2));
}

static void check_color(findings *f, rc_axis axis)
{
    const rc_extent color = f->measured->meter->color[axis];
    const int64_t visible = rc_timing_figure(&f->measured->timing, axis, RC_VISIBLE);
    if (color.first > color.last)
        return;
    cJSON_AddNumberToObject(rc_json_get(f->timing, rc_axis_names[axis]), "color_first", (double)color.first);
    cJSON_AddNumberToObject(rc_json_get(f->timing, rc_axis_names[axis]), "color_last", (double)color.last);
    const bool fits = color.last - color.first < visible, has_enable = rc_video_has(f->video, RC_PIN_ENABLE);
    /* While `enable` is low, the colour pins may show anything. So may an index, which no monitor sees. */
    if ((color.first >= 0 && color.last < visible) || (has_enable && (!fits || axis == RC_VERTICAL)) ||
        (!fits && f->video->colors.form == RC_COLOR_INDEXED))
        return;
    rc_text text = {""};
    rc_text_append(&text,
                   "colour falls outside the visible area: it is in %s %" PRId64 " to %" PRId64
                   ", and the picture in 0 to %" PRId64 "; ",
                   axis == RC_VERTICAL ? "lines" : "clocks", color.first, color.last, visible - 1);
    if (fits)
        advise_on_color(f, axis, color.first < 0 ? color.first : color.last - visible + 1, &text);
    else
        rc_text_append(&text, "a monitor needs black in the blanking");
    add_sentence(f, f->warnings, &text);
}

static void summarise(const rc_measured *m, rc_text *text)
{
    const rc_extent *color = m->meter->color;
    rc_text_append(text, "timing: ");
    rc_timing_describe(&m->timing, text);
    for (int axis = 0, shown = 0; axis < RC_AXES; axis++)
        if (color[axis].first <= color[axis].last)
            rc_text_append(text, "%s %s %" PRId64 " to %" PRId64,
                           shown++ ? "," : "; colour:", axis == RC_VERTICAL ? "lines" : "clocks",
                           color[axis].first, color[axis].last);
    if (m->mode >= 0)
        rc_text_append(text, "; mode %s", rc_mode_names[m->mode]);
}

static void check_axis(findings *f, rc_axis axis)
{
    check_color(f, axis);
    for (rc_figure figure = 0; figure < RC_FIGURES; figure++) {
        const int64_t wanted = expected_value(f, axis, figure);
        if (wanted >= 0)
            compare_figure(f, axis, figure, wanted);
        else if (figure == RC_POLARITY)
            check_polarity(f, axis);
        else
            check_steady(f, axis, figure);
    }
}

rc_status rc_findings_report(rc_arena *arena, const rc_measured *measured, const rc_decoder_setup *setup,
                             rc_decoder_report *out, rc_error *err)
{
    findings f = {measured, measured->video, .timing = cJSON_AddObjectToObject(out->details, "timing")};
    summarise(measured, &out->summary);
    rc_timing_to_json(&measured->timing, f.timing);
    if (measured->mode >= 0)
        cJSON_AddStringToObject(f.timing, "mode", rc_mode_names[measured->mode]);
    f.warnings = cJSON_AddArrayToObject(f.timing, "warnings");
    f.differences = cJSON_AddArrayToObject(f.timing, "differences");
    check_controls(&f, setup->unknown);
    check_axis(&f, RC_HORIZONTAL);
    check_axis(&f, RC_VERTICAL);
    const cJSON *item;
    cJSON_ArrayForEach (item, f.warnings)
        rc_warn(setup->warnings, "%s", item->valuestring);
    cJSON_ArrayForEach (item, f.differences)
        RC_PUSH(arena, out->mismatches, item->valuestring, err);
    return f.incomplete ? rc_out_of_memory(err) : RC_OK;
}
