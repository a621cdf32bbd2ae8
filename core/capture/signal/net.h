/* The nets and variables of a design that a source can sample: the top module's ports, and all below it. */
#ifndef RC_CAPTURE_SIGNAL_NET_H
#define RC_CAPTURE_SIGNAL_NET_H

#include "core/base/arena.h"

#include <stdbool.h>

enum { RC_MAX_DIMENSIONS = 8 };

/* The indices of an unpacked array. */
typedef struct rc_array_shape {
    int dimensions;
    struct {
        int low, high;
    } bounds[RC_MAX_DIMENSIONS];
} rc_array_shape;

typedef struct rc_net {
    const char *name;           /* as Verilog writes it inside the top module, such as "lane[2].fifo.full" */
    bool input;                 /* of the top module */
    bool ascending;             /* declared as [low:high] */
    bool either_way;            /* `ascending` is a guess, so a slice may run in the other direction */
    int width, low;             /* `low` is its lowest index */
    bool is_port;               /* of the top module */
    struct rc_net_array *array; /* if it is an unpacked array; the range is then that of an element */
} rc_net;

/* An RC_LIST, with the ports first. */
typedef struct rc_nets {
    rc_net *items;
    size_t count, capacity;
    const char *top;   /* the top module's name, which a path may start with; may be NULL */
    bool ignores_case; /* as VHDL does, where no name matches exactly */
} rc_nets;

/* The length of the Verilog identifier that `text` starts with; 0 if none. */
size_t rc_identifier_length(const char *text);
bool rc_is_identifier(const char *text);
/* The length of the path that `text` starts with, such as "cpu.lane[2].count[3]"; 0 if none. A name in
 * it may be escaped, from a backslash to a space. */
size_t rc_net_path_length(const char *text);
/* Whether all of it is such a path, with no escaped name. */
bool rc_is_register_path(const char *text);

rc_status rc_net_make_array(rc_arena *arena, rc_net *net, const rc_array_shape *shape, rc_error *err);
rc_nets rc_nets_ports(const rc_nets *nets);

/* Finds a net, or an element of an array. An element is not among the list's items, but is the same rc_net
 * each time. Threads may call this at once. A failure offers the nearest names. */
rc_status rc_nets_find(const rc_nets *nets, const char *name, size_t length, const rc_net **out,
                       rc_error *err);
/* The same for a path that may go on to select bits. Shortens *length to the part that names the net. */
rc_status rc_nets_find_start(const rc_nets *nets, const char *path, size_t *length, const rc_net **out,
                             rc_error *err);

#endif
