#include "core/scene/model/ply_record.h"

#include <math.h>

enum { MAX_LIST = 1 << 25 }; /* one record may hold every strip */

typedef struct place {
    rc_ply_record *record;
    rc_window *window;
    const rc_ply_element *element;
    const rc_ply_property *property;
    uint64_t index;
} place;

static void explain_missing(place at)
{
    if (at.window->line && rc_window_left(at.window) > 0)
        rc_error_set(at.window->err, "%.40s %" PRIu64 " lacks a value for \"%.40s\"", at.element->name,
                     at.index, at.property->name);
    else
        rc_error_set(at.window->err,
                     "the file ends at %.40s %" PRIu64 " of the header's %" PRIu64 "; is it cut off?",
                     at.element->name, at.index, at.element->count);
    rc_window_locate(at.window);
}

#define missing(at) (explain_missing(at), RC_BAD_INPUT)

RC_INLINE rc_status read_value(const place *at, rc_ply_format format, rc_scalar type, double *out)
{
    rc_window *window = at->window;
    if (format == RC_PLY_TEXT) {
        if (!rc_window_has_word(window))
            return missing(*at);
        RC_TRY(rc_window_read_number(window, out));
        if (type == RC_FLOAT) /* as in a binary file, so that both give one picture */
            *out = (float)*out;
        return RC_OK;
    }
    const int size = rc_scalar_size(type);
    if (!rc_window_has(window, size))
        return missing(*at);
    char swapped[sizeof(double)] = "";
    for (int i = 0; format == RC_PLY_BIG_ENDIAN && i < size; i++)
        swapped[i] = window->at[size - 1 - i];
    *out = rc_scalar_load(format == RC_PLY_BIG_ENDIAN ? swapped : window->at, type);
    window->at += size;
    return RC_OK;
}

static rc_status bad_length(place at, double length)
{
    return rc_bad_window(at.window, "%.40s %" PRIu64 " has a \"%.40s\" of %.15g values, %s", at.element->name,
                         at.index, at.property->name, length,
                         length > (double)rc_window_left(at.window) ? "more than the file has; is it cut off?"
                         : length > MAX_LIST                        ? "past the limit of 33554432"
                                                                    : "which is no count");
}

RC_INLINE rc_status read_list(const place *at, rc_ply_format format)
{
    const rc_ply_property *property = at->property;
    rc_ply_record *record = at->record;
    double length, value;
    RC_TRY(read_value(at, format, property->count_type, &length));
    if (!(length >= 0 && length <= MAX_LIST) || length != (int)length ||
        (uint64_t)(int)length > rc_window_left(at->window))
        return bad_length(*at, length);
    rc_ply_list *list = property->role == RC_PLY_CORNERS ? &record->corners : &record->corner_uvs;
    for (int i = 0; i < (int)length; i++) {
        RC_TRY(read_value(at, format, property->type, &value));
        if (property->role != RC_PLY_SKIPPED)
            RC_PUSH(record->arena, *list, value, at->window->err);
    }
    return RC_OK;
}

RC_INLINE rc_status read_record(place *at, rc_ply_format format)
{
    rc_ply_record *record = at->record;
    rc_window *window = at->window;
    const rc_ply_property *end = at->property + at->element->properties.count;
    record->corners.count = record->corner_uvs.count = 0;
    if (format == RC_PLY_TEXT && !rc_window_find_word(window))
        return missing(*at);
    bool uneven = false;
    for (; at->property < end; at->property++) {
        if (format == RC_PLY_TEXT && at->property->role == RC_PLY_SKIPPED && !rc_window_has_word(window))
            uneven = true;
        else if (at->property->is_list)
            RC_TRY(read_list(at, format));
        else
            RC_TRY(read_value(at, format, at->property->type, &record->values[at->property->role]));
    }
    if (format == RC_PLY_TEXT && (uneven || rc_window_has_word(window))) {
        record->uneven_line = record->uneven_line ? record->uneven_line : window->line;
        while (rc_window_has_word(window))
            window->at += rc_window_word_length(window);
    }
    return RC_OK;
}

rc_status rc_ply_record_read(rc_ply_record *record, const rc_ply_element *element, uint64_t index)
{
    place at = {record, record->window, element, element->properties.items, index};
    return record->format == RC_PLY_TEXT            ? read_record(&at, RC_PLY_TEXT)
           : record->format == RC_PLY_LITTLE_ENDIAN ? read_record(&at, RC_PLY_LITTLE_ENDIAN)
                                                    : read_record(&at, RC_PLY_BIG_ENDIAN);
}
