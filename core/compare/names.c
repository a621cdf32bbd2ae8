#include "core/compare/names.h"

#include "core/base/path.h"
#include "core/base/text.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

int rc_picture_frame(const char *name)
{
    static const char PREFIX[] = "frame_";
    if (strncmp(name, PREFIX, strlen(PREFIX)) != 0)
        return -1;
    const char *cursor = name + strlen(PREFIX);
    int64_t frame;
    return rc_scan_decimal(&cursor, INT32_MAX, &frame) && strcasecmp(cursor, ".png") == 0 ? (int)frame : -1;
}

static int subfolder_order(const char *a, int a_length, const char *b, int b_length)
{
    char first[PATH_MAX], second[PATH_MAX];
    snprintf(first, sizeof first, "%.*s", a_length, a);
    snprintf(second, sizeof second, "%.*s", b_length, b);
    return strverscmp(first, second);
}

int rc_picture_order(const char *a, const char *b)
{
    const char *a_name = rc_path_name(a), *b_name = rc_path_name(b);
    const int order =
        a_name == a && b_name == b ? 0 : subfolder_order(a, (int)(a_name - a), b, (int)(b_name - b));
    if (order)
        return order;
    const int first = rc_picture_frame(a_name), second = rc_picture_frame(b_name);
    if (first >= 0 && second >= 0)
        return first - second;
    return first >= 0 ? -1 : second >= 0 ? 1 : strverscmp(a_name, b_name);
}
