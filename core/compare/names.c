#include "core/compare/names.h"

#include "core/base/path.h"
#include "core/base/text.h"
#include "core/imageio/endings.h"

#include <stdio.h>
#include <string.h>

rc_picture_name rc_picture_name_as_png(const char *name)
{
    rc_picture_name out;
    if (rc_format_replaces_png(rc_picture_format_of(name)))
        snprintf(out.text, sizeof out.text, "%.*s.png", (int)(strrchr(name, '.') - name), name);
    else
        snprintf(out.text, sizeof out.text, "%s", name);
    return out;
}

static bool is_ending_of_frame(const char *text)
{
    return strcasecmp(text, ".png") == 0 ||
           (strrchr(text, '.') == text && rc_format_replaces_png(rc_picture_format_of(text)));
}

int rc_picture_frame(const char *name)
{
    static const char PREFIX[] = "frame_";
    if (strncmp(name, PREFIX, strlen(PREFIX)) != 0)
        return -1;
    const char *cursor = name + strlen(PREFIX);
    int64_t frame;
    return rc_scan_decimal(&cursor, INT32_MAX, &frame) && is_ending_of_frame(cursor) ? (int)frame : -1;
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
    if (first >= 0 || second >= 0)
        return first >= 0 ? -1 : 1;
    const rc_picture_name a_png = rc_picture_name_as_png(a_name), b_png = rc_picture_name_as_png(b_name);
    return strverscmp(a_png.text, b_png.text);
}
