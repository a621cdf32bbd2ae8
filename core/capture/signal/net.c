#include "core/capture/signal/net.h"

#include "core/base/name_table.h"
#include "core/base/numbers.h"
#include "core/base/text.h"

#include <ctype.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"

enum { MAX_OFFERS = 4, MAX_COMPARED = 256 };

/* A memory may have millions of elements, so each is made when it is first named. */
struct rc_net_array {
    rc_array_shape shape;
    pthread_mutex_t lock;
    rc_arena arena;
    rc_name_table elements;
};

size_t rc_identifier_length(const char *text)
{
    return strspn(text, LETTERS) ? strspn(text, LETTERS "0123456789$") : 0;
}

bool rc_is_identifier(const char *text)
{
    return text[0] && !text[rc_identifier_length(text)];
}

/* Reads "[2]" or "[-2]", and moves *cursor past it. */
static bool scan_index(const char **cursor, int64_t *out)
{
    if (**cursor != '[')
        return false;
    const bool negative = (*cursor)[1] == '-';
    const char *at = *cursor + 1 + negative;
    if (!rc_scan_decimal(&at, INT32_MAX, out) || *at != ']')
        return false;
    *out = negative ? -*out : *out;
    *cursor = at + 1;
    return true;
}

static size_t name_length(const char *text)
{
    if (*text != '\\')
        return rc_identifier_length(text);
    size_t length = 1;
    while (text[length] > ' ' && text[length] <= '~')
        length++;
    return length > 1 ? length + (text[length] == ' ') : 0;
}

size_t rc_net_path_length(const char *text)
{
    const char *end = text;
    for (const char *name = text; name_length(name); name = end + 1) {
        int64_t index;
        for (end = name + name_length(name); scan_index(&end, &index);)
            continue;
        if (*end != '.')
            break;
    }
    return (size_t)(end - text);
}

bool rc_is_register_path(const char *text)
{
    return text[0] && !text[rc_net_path_length(text)] && !strchr(text, '\\');
}

static void free_elements(void *array)
{
    rc_arena_free(&((struct rc_net_array *)array)->arena);
}

rc_status rc_net_make_array(rc_arena *arena, rc_net *net, const rc_array_shape *shape, rc_error *err)
{
    RC_NEW(arena, net->array, 1, err);
    *net->array = (struct rc_net_array){.shape = *shape, .lock = PTHREAD_MUTEX_INITIALIZER};
    return rc_arena_defer(arena, free_elements, net->array, err);
}

rc_nets rc_nets_ports(const rc_nets *nets)
{
    rc_nets ports = {.items = nets->items};
    while (ports.count < nets->count && nets->items[ports.count].is_port)
        ports.capacity = ++ports.count;
    return ports;
}

static const char *leaf_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot ? dot + 1 : path;
}

static int distance_between(const char *typed, const char *known)
{
    rc_suggestion nearest = {.typed = typed};
    rc_suggestion_consider(&nearest, known);
    return nearest.distance;
}

/* Less for a net that is more likely meant; -1 if it is not near. The last name of a path counts most, as the
 * scope is what users get wrong. rc_suggestion counts two for each edit. */
static int remoteness(const char *typed, const char *known)
{
    const char *leaf = leaf_of(typed), *known_leaf = leaf_of(known);
    const size_t length = strlen(leaf), known_length = strlen(known_leaf), edits = (length >= 3) + length / 5;
    const size_t shorter = RC_MIN(length, known_length);
    const bool contained = (shorter >= 2 && strncasecmp(leaf, known_leaf, shorter) == 0) ||
                           (length >= 3 && strcasestr(known_leaf, leaf));
    if (!contained && RC_MAX(length, known_length) - shorter > edits)
        return -1;
    const int distance = strcasecmp(leaf, known_leaf) == 0 ? 0 : distance_between(leaf, known_leaf);
    return contained || (size_t)distance / 2 <= edits ? 4 * distance + distance_between(typed, known) : -1;
}

static rc_status missing(const rc_nets *nets, const char *name, size_t length, rc_error *err)
{
    char typed[MAX_COMPARED];
    const char *offers[MAX_OFFERS + 2] = {0};
    int scores[MAX_OFFERS + 1] = {0}, count = 0;
    snprintf(typed, sizeof typed, "%.*s", (int)length, name);
    for (size_t i = 0; i < nets->count; i++) {
        const int score = remoteness(typed, nets->items[i].name);
        if (score < 0)
            continue;
        int at = count;
        for (; at > 0 && scores[at - 1] > score; at--) {
            scores[at] = scores[at - 1];
            offers[at] = offers[at - 1];
        }
        scores[at] = score;
        offers[at] = nets->items[i].name;
        count = RC_MIN(count + 1, MAX_OFFERS);
    }
    offers[count] = NULL;
    rc_error_set(err, "the design has no port or signal \"%.*s\"; ", (int)length, name);
    if (count > 0) {
        rc_error_append(err, "did you mean ");
        rc_error_append_words(err, offers);
        rc_error_append(err, "?");
        return RC_ENVIRONMENT_ERROR;
    }
    const rc_nets ports = rc_nets_ports(nets);
    rc_error_append(err, ports.count ? "its ports are " : "it has no ports");
    for (size_t i = 0; i < ports.count; i++)
        rc_error_append(err, "%s%s", i ? ", " : "", ports.items[i].name);
    return RC_ENVIRONMENT_ERROR;
}

static rc_status intern_element(const rc_net *whole, const char *name, const rc_net **out, rc_error *err)
{
    struct rc_net_array *array = whole->array;
    *out = rc_name_table_find(&array->elements, name, strlen(name));
    if (*out)
        return RC_OK;
    rc_net *element;
    RC_NEW(&array->arena, element, 1, err);
    *element = (rc_net){.ascending = whole->ascending, .width = whole->width, .low = whole->low};
    *out = element;
    RC_TRY(rc_arena_printf(&array->arena, &element->name, err, "%s", name));
    return rc_name_table_add(&array->arena, &array->elements, element->name, strlen(name), element, err);
}

/* Moves *cursor past the indices. */
static rc_status find_element(const rc_net *whole, const char **cursor, const char *end, const rc_net **out,
                              rc_error *err)
{
    const rc_array_shape *shape = &whole->array->shape;
    rc_text name = {""};
    rc_text_append(&name, "%s", whole->name);
    for (int i = 0; i < shape->dimensions; i++) {
        int64_t index;
        if (*cursor == end || !scan_index(cursor, &index)) {
            for (; i < shape->dimensions; i++)
                rc_text_append(&name, "[%d]", shape->bounds[i].low);
            return rc_environment_error(err, "\"%s\" is an array; name one element, such as %s", whole->name,
                                        name.text);
        }
        if (index < shape->bounds[i].low || index > shape->bounds[i].high)
            return rc_environment_error(err, "\"%s\" has only the elements %d to %d", name.text,
                                        shape->bounds[i].low, shape->bounds[i].high);
        rc_text_append(&name, "[%d]", (int)index);
    }
    pthread_mutex_lock(&whole->array->lock);
    const rc_status status = intern_element(whole, name.text, out, err);
    pthread_mutex_unlock(&whole->array->lock);
    return status;
}

/* Skips `scope` and its dot, unless the design has an instance of that name. */
static const char *skip_scope(const rc_nets *nets, const char *path, const char *end, const char *scope)
{
    const size_t length = scope ? strlen(scope) : 0;
    if (!scope || (size_t)(end - path) <= length || strncmp(path, scope, length) != 0 || path[length] != '.')
        return path;
    for (size_t i = 0; i < nets->count; i++)
        if (strncmp(nets->items[i].name, path, length + 1) == 0)
            return path;
    return path + length + 1;
}

/* The end of `name` in a path that starts with it, or NULL. Nets' names have no escapes, and [2] for (2). */
static const char *skip_name(const char *name, const char *path, const char *end, bool any_case)
{
    for (;; name++, path++) {
        while (path < end && (*path == '\\' || *path == ' '))
            path++;
        if (!*name)
            return path == end || (*path == '[' && !memchr(path, '.', (size_t)(end - path))) ? path : NULL;
        const int typed = path == end                    ? 0
                          : *path == '(' && *name == '[' ? '['
                          : *path == ')' && *name == ']' ? ']'
                                                         : *path;
        if (any_case ? tolower(typed) != tolower(*name) : typed != *name)
            return NULL;
    }
}

/* A dump may have both `mem` and `mem[3]`, so the longest name counts. */
static const char *find_longest(const rc_nets *nets, const char *path, const char *end, bool any_case,
                                const rc_net **out)
{
    const char *longest = NULL;
    for (size_t i = 0; i < nets->count && longest != end; i++) {
        const char *after = skip_name(nets->items[i].name, path, end, any_case);
        if (after && (!longest || after > longest)) {
            longest = after;
            *out = &nets->items[i];
        }
    }
    return longest;
}

rc_status rc_nets_find_start(const rc_nets *nets, const char *path, size_t *length, const rc_net **out,
                             rc_error *err)
{
    const char *end = path + *length;
    /* Verilator's waveforms put TOP above the top module. */
    const char *name = skip_scope(nets, skip_scope(nets, path, end, "TOP"), end, nets->top);
    const char *at = find_longest(nets, name, end, false, out);
    if (!at && nets->ignores_case)
        at = find_longest(nets, name, end, true, out);
    if (!at) {
        const char *dot = memrchr(name, '.', (size_t)(end - name));
        for (at = dot ? dot : name; at < end && *at != '[';)
            at++;
        return missing(nets, name, (size_t)(at - name), err);
    }
    if ((*out)->array)
        RC_TRY(find_element(*out, &at, end, out, err));
    *length = (size_t)(at - path);
    return RC_OK;
}

rc_status rc_nets_find(const rc_nets *nets, const char *name, size_t length, const rc_net **out,
                       rc_error *err)
{
    size_t used = length;
    RC_TRY(rc_nets_find_start(nets, name, &used, out, err));
    if (used < length)
        return rc_environment_error(err, "\"%.*s\" is only a part of \"%s\"; name all of it", (int)length,
                                    name, (*out)->name);
    return RC_OK;
}
