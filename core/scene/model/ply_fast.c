#include "core/scene/model/ply_fast.h"

enum { LOOKAHEAD = 64 };

/* These return the record's end, or NULL. */

/* From the end of the line before. */
RC_INLINE const char *read_line(const char *at, uint32_t corners[3])
{
    at += *at == '\r';
    if (memcmp(at, "\n3", 2) != 0)
        return NULL;
    at += 2;
    for (int i = 0; i < 3; i++) {
        const unsigned length = rc_read_digits(at + 1, &corners[i]);
        if (*at != ' ' || length == 0)
            return NULL;
        at += 1 + length;
    }
    at += *at == ' ';
    return *at == '\n' || *at == '\r' ? at : NULL;
}

RC_INLINE const char *read_bytes(const char *at, bool swapped, uint32_t corners[3])
{
    memcpy(corners, at + 1, 3 * sizeof *corners);
    for (int i = 0; swapped && i < 3; i++)
        corners[i] = __builtin_bswap32(corners[i]);
    return *at == 3 ? at + 1 + 3 * sizeof *corners : NULL;
}

size_t rc_ply_read_fast(rc_window *window, rc_ply_format format, const rc_ply_element *element,
                        uint64_t vertices, uint32_t material_instance, rc_triangle *out, size_t most)
{
    const rc_ply_property *list = element->properties.items;
    if (element->properties.count != 1 || rc_scalar_size(list->count_type) != 1 ||
        (list->type != RC_INT32 && list->type != RC_UINT32))
        return 0;
    const char *at = window->at, *const end = window->end;
    size_t count = 0;
    for (; count < most && end - at >= LOOKAHEAD; count++) {
        uint32_t corners[3];
        const char *next = format == RC_PLY_TEXT ? read_line(at, corners)
                                                 : read_bytes(at, format == RC_PLY_BIG_ENDIAN, corners);
        if (!next || RC_MAX(corners[0], RC_MAX(corners[1], corners[2])) >= vertices)
            break;
        out[count] = (rc_triangle){
            {corners[0], corners[1], corners[2]}, RC_NO_INDICES, RC_NO_INDICES, material_instance};
        at = next;
    }
    window->at = at;
    window->line += format == RC_PLY_TEXT ? (int64_t)count : 0;
    return count;
}
