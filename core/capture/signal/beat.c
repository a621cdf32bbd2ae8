#include "core/capture/signal/beat.h"

#include "core/base/numbers.h"

#include <string.h>

rc_status rc_beat_signals(rc_arena *arena, const cJSON *object, rc_signals signals, rc_signals *out,
                          rc_error *err)
{
    const int further = rc_json_int(object, "pixels_per_beat") - 1;
    const cJSON *stride = rc_json_get(object, "pixel_stride");
    rc_signal *all;
    RC_NEW(arena, all, signals.count + 3 * further, err);
    memcpy(all, signals.items, (size_t)signals.count * sizeof *all);
    for (int i = 0; i < 3 * further; i++) {
        rc_signal *signal = &all[signals.count + i];
        *signal = all[i % 3];
        signal->pixel = 1 + i / 3;
        signal->pixel_stride = stride ? stride->valueint : 0;
    }
    *out = (rc_signals){all, signals.count + 3 * further};
    return RC_OK;
}

/* The bits of `net` from the lowest to the highest that the first pixel's colours use. */
static int span_in(const rc_expression colors[3], const rc_net *net)
{
    int low = net->width, end = 0;
    for (const rc_expression *color = colors; color < colors + 3; color++)
        for (size_t i = 0; i < color->slices.count; i++) {
            const rc_slice *slice = &color->slices.items[i];
            if (slice->net && strcmp(slice->net->name, net->name) == 0) {
                low = RC_MIN(low, slice->position);
                end = RC_MAX(end, slice->position + slice->width);
            }
        }
    return end - low;
}

static rc_status move_to_pixel(const rc_signal *signal, const rc_expression colors[3],
                               rc_expression *expression, rc_error *err)
{
    for (size_t i = 0; i < expression->slices.count; i++) {
        rc_slice *slice = &expression->slices.items[i];
        if (slice->operand)
            return rc_bad_input(err, "cannot have &, | or ! of several bits when a beat has several pixels");
        if (!slice->net)
            continue;
        const int stride = signal->pixel_stride ? signal->pixel_stride : span_in(colors, slice->net);
        slice->position += signal->pixel * stride;
        if (slice->position + slice->width > slice->net->width)
            return rc_environment_error(err,
                                        "\"%s\" has %d bits, too few for %d pixels that are %d bits apart; "
                                        "name the first pixel's bits only",
                                        slice->net->name, slice->net->width, signal->pixel + 1, stride);
    }
    return RC_OK;
}

static rc_status parse_signal(rc_arena *arena, const rc_signal *signal, const rc_nets *nets,
                              const rc_expression colors[3], rc_expression *out, rc_error *err)
{
    RC_TRY(rc_expression_parse(arena, signal->expression->valuestring, nets, out, err));
    if (out->width > signal->max_width)
        return rc_bad_input(err, "has %d bits; take a slice of at most %d", out->width, signal->max_width);
    return signal->pixel ? move_to_pixel(signal, colors, out, err) : RC_OK;
}

rc_status rc_signals_parse(rc_arena *arena, const rc_json *file, rc_signals signals, const rc_nets *nets,
                           rc_expression **out, rc_error *err)
{
    RC_NEW(arena, *out, signals.count, err);
    for (int i = 0; i < signals.count; i++)
        if (signals.items[i].expression)
            RC_TRY_AT(file, signals.items[i].expression, err,
                      parse_signal(arena, &signals.items[i], nets, *out, &(*out)[i], err));
    return RC_OK;
}
