#include "core/scene/model/ply_header.h"

enum { MAX_LINES = 1 << 16, MAX_TEXTURES = 4096 };

static const char *const FORMATS[] = {"ascii", "binary_little_endian", "binary_big_endian", NULL};
static const char *const KINDS[] = {"vertex", "face", "edge", "tristrips", NULL};
/* Twice in the order of rc_scalar. */
static const char *const TYPES[] = {"char",  "uchar",  "short",   "ushort",  "int",   "uint",
                                    "float", "double", "int8",    "uint8",   "int16", "uint16",
                                    "int32", "uint32", "float32", "float64", NULL};

static const struct {
    rc_ply_role first;
    const char *names[5];
} ROLES[] = {
    {RC_PLY_POSITION, {"x", "y", "z"}},
    {RC_PLY_NORMAL, {"nx", "ny", "nz"}},
    {RC_PLY_NORMAL, {"normal_x", "normal_y", "normal_z"}},
    {RC_PLY_UV, {"s", "t"}},
    {RC_PLY_UV, {"u", "v"}},
    {RC_PLY_UV, {"texture_u", "texture_v"}},
    {RC_PLY_UV, {"texture_s", "texture_t"}},
    {RC_PLY_COLOR, {"red", "green", "blue", "alpha"}},
    {RC_PLY_COLOR, {"r", "g", "b"}},
    {RC_PLY_COLOR, {"diffuse_red", "diffuse_green", "diffuse_blue", "diffuse_alpha"}},
    {RC_PLY_SPLAT_COLOR, {"f_dc_0", "f_dc_1", "f_dc_2"}},
    {RC_PLY_ENDS, {"vertex1", "vertex2"}},
    {RC_PLY_TEXTURE_NUMBER, {"texnumber"}},
    {RC_PLY_CORNERS, {"vertex_indices"}},
    {RC_PLY_CORNERS, {"vertex_index"}},
    {RC_PLY_CORNER_UVS, {"texcoord"}},
};

typedef struct parser {
    rc_arena *arena;
    rc_window *window;
    rc_ply_header *header;
    bool has_format;
} parser;

static rc_status read_word(parser *p, const char *what, const char **out)
{
    rc_window *window = p->window;
    if (!rc_window_has_word(window))
        return rc_bad_window(window, "expected %s, but the %s ends", what,
                             window->at == window->end ? "file" : "line");
    const int length = rc_window_word_length(window);
    window->at += length;
    return rc_arena_printf(p->arena, out, window->err, "%.*s", length, window->at - length);
}

static rc_status read_choice(parser *p, const char *what, const char *const *words, int *out)
{
    const char *word;
    RC_TRY(read_word(p, what, &word));
    *out = rc_word_index(words, word);
    if (*out >= 0)
        return RC_OK;
    rc_text choices = {""};
    rc_text_append_words(&choices, words);
    return rc_bad_window(p->window, "\"%.40s\" is not %s, which is %s", word, what, choices.text);
}

static rc_status read_type(parser *p, rc_scalar *out)
{
    int index;
    RC_TRY(read_choice(p, "a type", TYPES, &index));
    *out = (rc_scalar)(index % (RC_DOUBLE + 1));
    return RC_OK;
}

static rc_status read_element(parser *p)
{
    rc_ply_element element = {.line = p->window->line};
    const char *word, *end;
    int64_t count;
    RC_TRY(read_word(p, "the element's name", &element.name));
    RC_TRY(read_word(p, "the element's count", &word));
    if (!rc_scan_decimal((end = word, &end), INT64_MAX / 16, &count) || *end)
        return rc_bad_window(p->window, "\"%.40s\" is not a count that a file can hold", word);
    const int kind = rc_word_index(KINDS, element.name);
    element.kind = kind < 0 ? RC_PLY_OTHER : (rc_ply_kind)kind;
    element.count = (uint64_t)count;
    RC_PUSH(p->arena, p->header->elements, element, p->window->err);
    return RC_OK;
}

static rc_ply_role role_of(const rc_ply_element *element, const rc_ply_property *property)
{
    for (size_t i = 0; i < RC_COUNT(ROLES) && element->kind != RC_PLY_OTHER; i++) {
        const int index = rc_word_index(ROLES[i].names, property->name);
        const rc_ply_role role = (rc_ply_role)((int)ROLES[i].first + index);
        if (index >= 0 && property->is_list == (role >= RC_PLY_CORNERS) && !rc_ply_has(element, role, 1) &&
            !(property->is_list && element->kind == RC_PLY_VERTEX))
            return role;
    }
    return RC_PLY_SKIPPED;
}

static rc_status read_property(parser *p)
{
    if (p->header->elements.count == 0)
        return rc_bad_window(p->window, "this property comes before any element");
    rc_ply_element *element = &p->header->elements.items[p->header->elements.count - 1];
    rc_ply_property property = {.is_list =
                                    rc_window_has_word(p->window) && rc_window_accept(p->window, "list")};
    if (property.is_list)
        RC_TRY(read_type(p, &property.count_type));
    RC_TRY(read_type(p, &property.type));
    RC_TRY(read_word(p, "the property's name", &property.name));
    property.role = role_of(element, &property);
    element->roles |= 1u << property.role;
    element->types[property.role] = property.type;
    RC_PUSH(p->arena, element->properties, property, p->window->err);
    return RC_OK;
}

static rc_status read_comment(parser *p)
{
    rc_window *window = p->window;
    if (!rc_window_has_word(window) || !rc_window_accept(window, "TextureFile") ||
        !rc_window_has_word(window))
        return RC_OK;
    if (p->header->textures.count == MAX_TEXTURES)
        return rc_bad_window(window, "the file is past the limit of %d textures", MAX_TEXTURES);
    rc_window_has(window, PATH_MAX);
    int length = (int)RC_MIN(strcspn(window->at, "\r\n"), PATH_MAX);
    while ((unsigned char)window->at[length - 1] <= ' ')
        length--;
    const char *name;
    RC_TRY(rc_arena_printf(p->arena, &name, window->err, "%.*s", length, window->at));
    RC_PUSH(p->arena, p->header->textures, name, window->err);
    return RC_OK;
}

/* Some exporters leave out the word "comment", so any other line is skipped too. */
static rc_status read_line(parser *p, int64_t *stray)
{
    rc_window *window = p->window;
    if (rc_window_accept(window, "element"))
        return read_element(p);
    if (rc_window_accept(window, "property"))
        return read_property(p);
    if (rc_window_accept(window, "comment"))
        return read_comment(p);
    if (rc_window_accept(window, "format")) {
        int format;
        RC_TRY(read_choice(p, "a format", FORMATS, &format));
        p->header->format = (rc_ply_format)format;
        p->has_format = true;
        return RC_OK;
    }
    /* Without a mistyped element or property, the data would be misread. */
    const int length = rc_window_word_length(window);
    if (memmem(window->at, (size_t)length, "element", 7) || memmem(window->at, (size_t)length, "property", 8))
        return rc_bad_window(window, "\"%.*s\" is not a keyword; retype it, with a plain space after it",
                             RC_MIN(length, 40), window->at);
    if (!rc_window_accept(window, "obj_info") && !*stray)
        *stray = window->line;
    return RC_OK;
}

/* In text, each value that we need has at least a digit and a space. */
static uint64_t least_size(const rc_ply_header *header, const rc_ply_element *element)
{
    uint64_t size = 0, needed = 0;
    for (size_t i = 0; i < element->properties.count; i++) {
        const rc_ply_property *property = &element->properties.items[i];
        size += (uint64_t)rc_scalar_size(property->is_list ? property->count_type : property->type);
        needed += property->role != RC_PLY_SKIPPED;
    }
    return header->format == RC_PLY_TEXT ? 2 * RC_MAX(needed, size > 0) : size;
}

static rc_status check_counts(const rc_ply_header *header, const rc_window *window)
{
    uint64_t left = rc_window_left(window) + (header->format == RC_PLY_TEXT);
    for (size_t i = 0; i < header->elements.count; i++) {
        rc_ply_element *element = &header->elements.items[i];
        const uint64_t size = least_size(header, element);
        if (size == 0)
            element->count = 0;
        else if (element->count > left / size)
            return rc_bad_input(window->err,
                                "%s: line %" PRId64 ": the header counts %" PRIu64
                                " of \"%.40s\", but the file "
                                "has room for at most %" PRIu64 "; is it cut off?",
                                window->path, element->line, element->count, element->name, left / size);
        left -= element->count * size;
    }
    return RC_OK;
}

rc_status rc_ply_header_read(rc_arena *arena, rc_window *window, const rc_warnings *warnings,
                             rc_ply_header *out)
{
    *out = (rc_ply_header){0};
    parser p = {arena, window, out, false};
    RC_TRY(rc_window_start_text(window));
    if (!rc_window_find_word(window) || !rc_window_accept(window, "ply"))
        return rc_bad_window(window, "not a PLY file, which starts with \"ply\"");
    rc_window_has_word(window);
    const bool ends_with_cr = window->at[0] == '\r' && window->at[1] != '\n';
    int64_t stray = 0;
    for (;;) {
        rc_window_skip_line(window);
        if (!rc_window_find_word(window))
            return rc_bad_window(window, "the file ends with no \"end_header\"; is it cut off?");
        if (window->line > MAX_LINES)
            return rc_bad_window(window, "no \"end_header\" comes within the limit of %d lines", MAX_LINES);
        if (rc_window_accept(window, "end_header"))
            break;
        RC_TRY(read_line(&p, &stray));
    }
    if (!p.has_format)
        return rc_bad_window(window, "the header has no \"format\" line");
    if (stray)
        rc_warn(warnings, "%s: line %" PRId64 ": is not a line of a PLY header; such lines are skipped",
                window->path, stray);
    if (out->format != RC_PLY_TEXT) {
        if (ends_with_cr && window->at[0] == '\r') /* A line feed after it is data. */
            window->at++;
        else
            rc_window_skip_line(window);
        window->line = 0;
    }
    return check_counts(out, window);
}
