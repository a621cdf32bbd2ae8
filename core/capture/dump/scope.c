#include "core/capture/dump/scope.h"

#include "core/base/numbers.h"

#include <stdlib.h>
#include <strings.h>

enum { MAX_INDEX = 1 << 25, MAX_LISTED = 12, PATH_SIZE = 2 * RC_MAX_VCD_NAME + 2 };

void rc_dump_plain_name(const char *written, char *out)
{
    for (; *written; written++) {
        const size_t digits = *written == '(' ? strspn(written + 1, "-0123456789:") : 0;
        if (digits && written[digits + 1] == ')') {
            out += sprintf(out, "[%.*s]", (int)digits, written + 1);
            written += digits + 1;
        } else if (*written != '\\' && *written != ' ') {
            *out++ = *written;
        }
    }
    *out = 0;
}

/* Higher is nearer; 0 is no match. */
static int nearness(const char *written, const char *top)
{
    char path[PATH_SIZE];
    rc_dump_plain_name(written, path);
    const size_t length = strlen(path), own = strlen(top);
    if (length < own || (length > own && path[length - own - 1] != '.'))
        return 0;
    const char *end = path + length - own;
    return strcasecmp(end, top) != 0 ? 0 : 1 + (end == path) + 2 * (strcmp(end, top) == 0);
}

typedef struct search {
    rc_arena *arena;
    const char *top;
    const char *best, *rival;
    int nearness;
} search;

static rc_status consider(search *s, const char *path, rc_error *err)
{
    const int near = nearness(path, s->top);
    if (near == 0 || near < s->nearness || (near == s->nearness && (s->rival || strcmp(path, s->best) == 0)))
        return RC_OK;
    s->rival = NULL;
    const char **kept = near > s->nearness ? &s->best : &s->rival;
    s->nearness = near;
    return rc_arena_printf(s->arena, kept, err, "%s", path);
}

/* A scope may hold nothing but other scopes. */
static rc_status consider_with_parents(search *s, const char *scope, rc_error *err)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s", scope);
    for (char *end = path + strlen(path); end; end = strrchr(path, '.')) {
        *end = 0;
        RC_TRY(consider(s, path, err));
    }
    return RC_OK;
}

/* Does nothing once a scope has been found. */
static rc_status search_for(search *s, const rc_vcd_header *header, const char *top, rc_error *err)
{
    s->best = s->best || *top ? s->best : "";
    if (s->best)
        return RC_OK;
    s->top = top;
    for (size_t i = 0; i < header->variables.count; i++)
        if (i == 0 || header->variables.items[i].scope != header->variables.items[i - 1].scope)
            RC_TRY(consider_with_parents(s, header->variables.items[i].scope, err));
    return RC_OK;
}

int rc_dump_depth(const char *path)
{
    int depth = 0;
    for (; *path; path++)
        depth += *path == '.';
    return depth;
}

/* The outermost ones. */
static void list_scopes(const rc_vcd_header *header, rc_error *err)
{
    const char *listed[MAX_LISTED + 1] = {0};
    int count = 0;
    for (int depth = 0; depth < MAX_LISTED; depth++)
        for (size_t i = 0; i < header->variables.count && count < MAX_LISTED; i++) {
            const char *path = header->variables.items[i].scope;
            if (rc_dump_depth(path) == depth && *path && rc_word_index(listed, path) < 0)
                listed[count++] = path;
        }
    rc_error_append(err, count ? "; name one such as " : "; its variables are in none, so \"top\" is \"\"");
    rc_error_append_words(err, listed);
}

rc_status rc_dump_scope_find(rc_arena *arena, const rc_vcd_header *header, const char *top, const char **path,
                             rc_error *err)
{
    if (header->variables.count == 0)
        return rc_environment_error(err, "the dump has no variables");
    if (strlen(top) > RC_MAX_VCD_NAME)
        return rc_bad_input(err, "is longer than the limit of %d characters", RC_MAX_VCD_NAME);
    char typed[PATH_SIZE], dotted[PATH_SIZE];
    rc_dump_plain_name(top, typed);
    rc_dump_plain_name(top + (*top == '/'), dotted);
    for (char *slash = dotted; (slash = strchr(slash, '/'));)
        *slash = '.';
    search s = {.arena = arena};
    RC_TRY(search_for(&s, header, typed, err));
    RC_TRY(search_for(&s, header, dotted, err));
    if (header->is_ghdl_fst) {
        const char *below_top = strchr(dotted, '.');
        RC_TRY(search_for(&s, header, below_top ? below_top + 1 : "", err));
    }
    *path = s.best;
    if (s.rival)
        return rc_environment_error(err, "\"%s\" may be the scope %s or %s; give the whole path", top, s.best,
                                    s.rival);
    if (s.best)
        return RC_OK;
    rc_error_set(err, "the dump has no scope \"%s\"", top);
    list_scopes(header, err);
    return RC_ENVIRONMENT_ERROR;
}

/* Reads a last "[7:0]" or "[3]". Gives the place of its bracket, or NULL. */
static char *find_range(char *name, int *left, int *right, bool *is_index)
{
    char *bracket = strrchr(name, '['), *end;
    if (!bracket || bracket == name)
        return NULL;
    const long first = strtol(bracket + 1, &end, 10);
    *is_index = *end != ':';
    const long second = *is_index ? first : strtol(end + 1, &end, 10);
    if (end == bracket + 1 || strcmp(end, "]") != 0 || RC_MAX(first, second) > MAX_INDEX ||
        RC_MIN(first, second) < -MAX_INDEX)
        return NULL;
    *left = (int)first;
    *right = (int)second;
    return bracket;
}

/* Takes the range off a name. An index of a wider variable picks an element of an array, and stays. Several
 * packed dimensions are one flat vector. */
static void split_range(char *name, rc_dump_part *part)
{
    const int width = part->variable->width;
    part->left = width - 1;
    int left, right;
    bool is_index;
    for (char *bracket;
         (bracket = find_range(name, &left, &right, &is_index)) && (!is_index || width == 1);) {
        *bracket = 0;
        if (abs(left - right) + 1 == width) {
            part->left = left;
            part->right = right;
            return;
        }
    }
}

static int by_name(const void *a, const void *b)
{
    const rc_dump_part *first = a, *second = b;
    const int order = strcmp(first->name, second->name);
    return order ? order : (first->variable > second->variable) - (first->variable < second->variable);
}

static int low_of(const rc_dump_part *part)
{
    return RC_MIN(part->left, part->right);
}

/* Widest first where they start alike, and then as they were declared. */
static int by_bits(const void *a, const void *b)
{
    const rc_dump_part *first = a, *second = b;
    if (low_of(first) != low_of(second))
        return low_of(first) - low_of(second);
    const int wider = second->variable->width - first->variable->width;
    return wider ? wider : by_name(a, b);
}

static rc_status add_net(rc_arena *arena, rc_dump_scope *scope, rc_net net, rc_dump_part *parts, size_t count,
                         rc_error *err)
{
    for (rc_dump_part *part = parts; part < parts + count; part++) {
        part->position = net.ascending ? net.low + net.width - 1 - RC_MAX(part->left, part->right)
                                       : low_of(part) - net.low;
        part->net = part->net == SIZE_MAX ? SIZE_MAX : scope->nets.count;
    }
    RC_PUSH(arena, scope->nets, net, err);
    return RC_OK;
}

/* The parts of one name, as declared. They make one net if they leave no bit out; otherwise each keeps its
 * index in its name. */
static rc_status join_parts(rc_arena *arena, const rc_vcd_header *header, rc_dump_scope *scope,
                            rc_dump_part *parts, size_t count, bool is_port, rc_error *err)
{
    const bool listed_upwards = low_of(&parts[0]) < low_of(&parts[count - 1]);
    qsort(parts, count, sizeof *parts, by_bits);
    const bool has_range = parts->variable->width > 1;
    rc_net net = {parts->name, .low = low_of(parts), .is_port = is_port, .either_way = !has_range,
                  .ascending = has_range ? parts->left < parts->right
                                         : listed_upwards && header->lists_bits_as_declared};
    bool has_hole = false;
    for (size_t i = 0, end = 0; i < count; i++) {
        const size_t start = (size_t)(low_of(&parts[i]) - net.low);
        has_hole |= start > end;
        parts[i].net = start < end ? SIZE_MAX : 0;
        end = start < end ? end : start + (size_t)parts[i].variable->width;
        net.width = (int)end;
    }
    if (!has_hole)
        return add_net(arena, scope, net, parts, count, err);
    for (rc_dump_part *part = parts; part < parts + count; part++) {
        net = (rc_net){.width = part->variable->width,
                       .low = low_of(part),
                       .is_port = is_port,
                       .ascending = part->left < part->right};
        RC_TRY(rc_arena_printf(arena, &net.name, err, "%s[%d]", part->name, part->left));
        if (part->net != SIZE_MAX && net.width == 1)
            RC_TRY(add_net(arena, scope, net, part, 1, err));
        else
            part->net = SIZE_MAX;
    }
    return RC_OK;
}

/* The path of `variable`'s scope from `path` on, or NULL if it is elsewhere. */
static const char *path_inside(const rc_vcd_variable *variable, const char *path)
{
    const size_t length = strlen(path);
    if (strncmp(variable->scope, path, length) != 0)
        return NULL;
    const char *rest = variable->scope + length;
    return length == 0 || !*rest ? rest : *rest == '.' ? rest + 1 : NULL;
}

static rc_status add_nets(rc_arena *arena, const rc_vcd_header *header, bool ports, rc_dump_scope *out,
                          rc_error *err)
{
    const size_t first = out->parts.count;
    for (size_t i = 0; i < header->variables.count; i++) {
        rc_dump_part part = {.variable = &header->variables.items[i]};
        const char *inside = path_inside(part.variable, out->path);
        if (!inside || ports != !*inside)
            continue;
        char written[PATH_SIZE], name[PATH_SIZE];
        snprintf(written, sizeof written, "%s%s%s", inside, ports ? "" : ".", part.variable->reference);
        rc_dump_plain_name(written, name);
        split_range(name, &part);
        RC_TRY(rc_arena_printf(arena, &part.name, err, "%s", name));
        RC_PUSH(arena, out->parts, part, err);
    }
    rc_dump_part *parts = out->parts.items;
    if (out->parts.count > first)
        qsort(parts + first, out->parts.count - first, sizeof *parts, by_name);
    for (size_t start = first, end = first; start < out->parts.count; start = end) {
        while (end < out->parts.count && strcmp(parts[end].name, parts[start].name) == 0)
            end++;
        RC_TRY(join_parts(arena, header, out, parts + start, end - start, ports, err));
    }
    return RC_OK;
}

rc_status rc_dump_scope_read(rc_arena *arena, const rc_vcd_header *header, const char *path, bool below,
                             rc_dump_scope *out, rc_error *err)
{
    *out = (rc_dump_scope){path, .nets = {.top = *path ? path : NULL, .ignores_case = true}};
    RC_TRY(add_nets(arena, header, true, out, err));
    return below ? add_nets(arena, header, false, out, err) : RC_OK;
}
