/* A program has declarations, `LABEL .kind "name", INPUTS;`, and the code of a stack machine. In the code,
 * what is stored depends on what has just been loaded, and on the tests of the branches round it. */
#include "core/sim/debug/netlist.h"

#include "core/base/checksum.h"
#include "core/base/numbers.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { MAX_WORD = 4096 };

/* A jump whose label has not come yet. */
typedef struct branch {
    const rc_node *label;
    size_t tests;
} branch;

typedef struct reader {
    rc_netlist *netlist;
    rc_node *scope;
    rc_nodes operands, loaded, tests;
    RC_LIST(branch) branches;
    bool stored, clocked;
} reader;

static bool starts(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static uint64_t hash(const char *text)
{
    rc_checksum checksum = {0};
    rc_checksum_add(&checksum, text, strlen(text));
    return checksum.low;
}

static rc_node **slot_of(const rc_netlist *netlist, uint64_t key)
{
    size_t at = key % netlist->capacity;
    while (netlist->table[at] && netlist->table[at]->key != key)
        at = (at + 1) % netlist->capacity;
    return &netlist->table[at];
}

static rc_status intern(rc_netlist *netlist, const char *text, size_t length, rc_node **out, rc_error *err)
{
    char word[MAX_WORD];
    snprintf(word, sizeof word, "%.*s", (int)RC_MIN(length, sizeof word - 1), text);
    const uint64_t key = hash(word);
    rc_node **slot = slot_of(netlist, key);
    if (!*slot) {
        if (++netlist->count == netlist->capacity)
            return rc_environment_error(err, "cannot read what Icarus compiled");
        RC_NEW(netlist->arena, *slot, 1, err);
        (*slot)->key = key;
    }
    *out = *slot;
    return RC_OK;
}

/* The parts of a wide label, such as L_0x5e/0, count as the whole. */
static size_t label_length(const char *text)
{
    return strcspn(text, " ,;/()<>\n");
}

static rc_status link_all(rc_netlist *netlist, rc_node *node, const rc_nodes *sources, rc_error *err)
{
    for (size_t i = 0; i < sources->count; i++) {
        RC_PUSH(netlist->arena, netlist->links, ((rc_link){sources->items[i], node->last_link}), err);
        node->last_link = netlist->links.count;
    }
    return RC_OK;
}

static rc_status add_all(rc_arena *arena, rc_nodes *list, const rc_nodes *more, rc_error *err)
{
    for (size_t i = 0; i < more->count; i++)
        RC_PUSH(arena, *list, more->items[i], err);
    return RC_OK;
}

/* Labels of things are letters and an address, such as v0x5e_0; labels in code are such as T_1.2. */
static rc_status read_operands(reader *r, const char *at, rc_error *err)
{
    r->operands.count = 0;
    while (*at && *at != ';' && *at != '\n') {
        const size_t length = *at == '"' ? 1 + strcspn(at + 1, "\"\n") : label_length(at);
        if (isalpha((uint8_t)*at) && (memmem(at, length, "0x", 2) || starts(at, "T_"))) {
            rc_node *node;
            RC_TRY(intern(r->netlist, at, length, &node, err));
            RC_PUSH(r->netlist->arena, r->operands, node, err);
        }
        at += length + (length == 0 || (*at == '"' && at[length] == '"'));
    }
    return RC_OK;
}

static rc_status name_node(reader *r, rc_node *node, const rc_node *parent, const char *kind, rc_error *err)
{
    const char *quote = kind + strcspn(kind, "\"\n"), *above = parent ? parent->path : NULL;
    if (*quote != '"' || quote[-1] == '*') /* the star marks the compiler's own */
        return RC_OK;
    node->local = parent && parent->local;
    RC_TRY(rc_arena_printf(r->netlist->arena, &node->path, err, "%s%s%.*s", above ? above : "",
                           above ? "." : "", (int)strcspn(quote + 1, "\"\n"), quote + 1));
    rc_node *entry;
    RC_TRY(intern(r->netlist, node->path, strlen(node->path), &entry, err));
    entry->named = node;
    return RC_OK;
}

static rc_status declare(reader *r, rc_node *node, const char *line, const char *kind, rc_error *err)
{
    if (starts(kind, ".scope ")) {
        RC_TRY(name_node(r, node, r->operands.count ? r->operands.items[0] : NULL, kind, err));
        node->local |=
            starts(kind, ".scope function") || starts(kind, ".scope task") || starts(kind, ".scope auto");
        r->scope = node;
        return RC_OK;
    }
    node->clocked |= starts(kind, ".event posedge") || starts(kind, ".event negedge");
    if (starts(kind, ".var"))
        node->kind = RC_NODE_VARIABLE;
    const bool array = starts(kind, ".array ") || starts(kind, ".array/s ") || starts(kind, ".array/i ");
    if (array || starts(kind, ".var") || starts(kind, ".net"))
        RC_TRY(name_node(r, node, r->scope, kind, err));
    /* An array of nets has no range for its words. They are declared after it, with its label for a name. */
    const char *range = array ? strstr(kind, "\", ") : NULL;
    if (range && range[3 + strcspn(range + 3, ",;")] == ',' && node->path && !node->local) {
        node->kind = RC_NODE_MEMORY;
        RC_TRY(rc_arena_printf(r->netlist->arena, &node->label, err, "%.*s", (int)label_length(line), line));
        RC_PUSH(r->netlist->arena, r->netlist->memories, node, err);
    }
    if (starts(kind, ".net") && starts(kind + strcspn(kind, " "), " v") && r->operands.count > 0)
        RC_TRY(link_all(r->netlist, r->operands.items[0], &(rc_nodes){.items = &node, .count = 1}, err));
    return link_all(r->netlist, node, &r->operands, err);
}

static void reach_label(reader *r, const rc_node *label)
{
    size_t kept = 0, tests = 0;
    for (size_t i = 0; i < r->branches.count; i++)
        if (r->branches.items[i].label != label) {
            tests = RC_MAX(tests, r->branches.items[i].tests);
            r->branches.items[kept++] = r->branches.items[i];
        }
    r->branches.count = kept;
    r->tests.count = RC_MIN(r->tests.count, tests);
}

static rc_status store(reader *r, rc_node *node, bool nonblocking, rc_error *err)
{
    node->written = true;
    node->clocked |= r->clocked || nonblocking;
    r->stored |= !node->local; /* passing an argument ends no statement */
    RC_TRY(link_all(r->netlist, node, &r->loaded, err));
    return link_all(r->netlist, node, &r->tests, err);
}

static rc_status execute(reader *r, const char *code, rc_error *err)
{
    rc_arena *arena = r->netlist->arena;
    if (starts(code, "%ret/") && r->scope)
        return store(r, r->scope, false, err);
    if (r->operands.count == 0)
        return RC_OK;
    rc_node *operand = r->operands.items[0];
    if (starts(code, "%store") || starts(code, "%assign"))
        return store(r, operand, starts(code, "%assign"), err);
    if (starts(code, "%wait")) {
        r->clocked = operand->clocked;
        return RC_OK;
    }
    if (starts(code, "%jmp")) {
        if (starts(code, "%jmp/") && !r->stored)
            RC_TRY(add_all(arena, &r->tests, &r->loaded, err));
        RC_PUSH(arena, r->branches, ((branch){operand, r->tests.count}), err);
        return RC_OK;
    }
    if (r->stored)
        r->loaded.count = 0;
    r->stored = false;
    return add_all(arena, &r->loaded, &r->operands, err);
}

static rc_status read_line(reader *r, const char *line, rc_error *err)
{
    const char *rest = line + strcspn(line, " \n");
    rest += strspn(rest, " ");
    if (starts(rest, ".thread") || starts(line, "TD_")) {
        r->loaded.count = r->tests.count = r->branches.count = 0;
        r->clocked = false;
        return RC_OK;
    }
    RC_TRY(read_operands(r, rest, err));
    if (*rest == '%')
        return execute(r, rest, err);
    if (!isalpha((uint8_t)*line))
        return RC_OK;
    rc_node *node;
    RC_TRY(intern(r->netlist, line, label_length(line), &node, err));
    if (*rest == '.')
        return declare(r, node, line, rest, err);
    reach_label(r, node);
    return RC_OK;
}

rc_status rc_netlist_read(rc_arena *arena, const char *program, rc_netlist *out, rc_error *err)
{
    size_t lines = 1;
    for (const char *at = program; (at = strchr(at, '\n')); at++)
        lines++;
    /* A line defines a label and a path at most. */
    *out = (rc_netlist){.arena = arena, .capacity = 4 * lines + 1};
    RC_NEW(arena, out->table, out->capacity, err);
    reader r = {.netlist = out};
    for (const char *line = program; *(line += strspn(line, "\n")); line = strchrnul(line, '\n'))
        RC_TRY(read_line(&r, line, err));
    return RC_OK;
}

rc_node *rc_netlist_find(const rc_netlist *netlist, const char *path)
{
    const rc_node *entry = *slot_of(netlist, hash(path));
    return entry ? entry->named : NULL;
}

/* Depth first, using up the links. */
rc_status rc_netlist_trace(rc_netlist *netlist, rc_node *end, rc_error *err)
{
    rc_nodes trail = {0};
    if (!end->feeds)
        RC_PUSH(netlist->arena, trail, end, err);
    end->feeds = true;
    while (trail.count > 0) {
        rc_node *node = trail.items[trail.count - 1];
        if (!node->last_link) {
            RC_PUSH(netlist->arena, netlist->feeders, node, err);
            trail.count--;
            continue;
        }
        const rc_link link = netlist->links.items[node->last_link - 1];
        node->last_link = link.previous;
        if (!link.source->feeds)
            RC_PUSH(netlist->arena, trail, link.source, err);
        link.source->feeds = true;
    }
    return RC_OK;
}
