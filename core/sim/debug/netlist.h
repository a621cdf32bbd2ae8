/* What feeds what in a design, read from the program that Icarus compiled. It errs towards too many links. */
#ifndef RC_SIM_DEBUG_NETLIST_H
#define RC_SIM_DEBUG_NETLIST_H

#include "core/base/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum rc_node_kind { RC_NODE_OTHER, RC_NODE_VARIABLE, RC_NODE_MEMORY } rc_node_kind;

typedef struct rc_node {
    uint64_t key;
    const char *path;  /* NULL if the design has no name for it */
    const char *label; /* of a memory, in the program */
    rc_node_kind kind;
    bool local;            /* to a function or task */
    bool written, clocked; /* `clocked`: it is an edge, or is written on one */
    bool feeds;            /* set by rc_netlist_trace() */
    bool unknown;          /* for the caller's use */
    struct rc_node *named; /* for the entry of a path: its node */
    size_t last_link;      /* counted from 1 */
} rc_node;

typedef struct rc_link {
    rc_node *source;
    size_t previous; /* of the same node */
} rc_link;

typedef RC_LIST(rc_node *) rc_nodes;

typedef struct rc_netlist {
    rc_arena *arena;
    rc_node **table;
    size_t capacity, count;
    RC_LIST(rc_link) links;
    rc_nodes memories;
    rc_nodes feeders; /* that have `feeds`; outside loops, each comes after its sources */
} rc_netlist;

rc_status rc_netlist_read(rc_arena *arena, const char *program, rc_netlist *out, rc_error *err);
/* A variable, net or memory by its full path; or NULL. */
rc_node *rc_netlist_find(const rc_netlist *netlist, const char *path);
/* Sets `feeds` in all that leads to `end`, through any number of registers. */
rc_status rc_netlist_trace(rc_netlist *netlist, rc_node *end, rc_error *err);

/* Whether it holds a value from clock to clock, unlike the result of an `always @*`. */
static inline bool rc_node_is_register(const rc_node *node)
{
    return node->kind == RC_NODE_VARIABLE && !node->local && (node->clocked || !node->written);
}

#endif
