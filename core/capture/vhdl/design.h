/* A VHDL design as GHDL has elaborated it: its instances, and their signals with their types. */
#ifndef RC_CAPTURE_VHDL_DESIGN_H
#define RC_CAPTURE_VHDL_DESIGN_H

#include "core/base/name_table.h"
#include "core/capture/vhdl/outline.h"
#include "core/capture/vhdl/types.h"

/* An instance, a block, or one body of a generate statement. */
typedef struct rc_vhdl_scope {
    const struct rc_vhdl_scope *parent; /* NULL for the top */
    const char *label;
    const char *path;      /* how the paths of its nets start: "", or such as "lane[2].fifo." */
    const char *path_name; /* the same, as the attribute 'path_name has it */
    const rc_vhdl_unit *entity, *architecture; /* that it is, or that it lies in */
    bool is_instance;
    bool is_in_case; /* a `case` generate statement of its own architecture holds it */
    int line;        /* of its label */
} rc_vhdl_scope;

typedef RC_LIST(struct rc_vhdl_signal *) rc_vhdl_signals;

/* See connections.h. */
typedef struct rc_vhdl_connections {
    rc_vhdl_signals sources;
    struct rc_vhdl_signal *copy_of; /* that it equals or inverts; or NULL */
    const rc_vhdl_token *stub_port; /* that it is connected to by name; or NULL */
    bool is_driven, is_register, is_clock;
    struct rc_vhdl_signal *namesake; /* the next of its name in its instance */
    const void *process;             /* that was last seen to assign it */
    bool is_traced;                  /* for the caller's use */
} rc_vhdl_connections;

typedef struct rc_vhdl_signal {
    const rc_vhdl_scope *scope;
    const char *name, *path;
    const rc_vhdl_type *type;
    const rc_vhdl_interface *port; /* NULL if it is not one */
    int line;
    bool has_nets;
    rc_vhdl_connections connections;
} rc_vhdl_signal;

typedef struct rc_vhdl_generic {
    const char *name;
    int64_t value;
} rc_vhdl_generic;

typedef struct rc_vhdl_design {
    rc_vhdl_outline outline;
    const rc_vhdl_unit *entity, *architecture; /* the top */
    const rc_vhdl_unit *configuration;         /* of the top, if the bench names one */
    bool is_2008;                              /* otherwise it compiles only as VHDL-93 */
    RC_LIST(rc_vhdl_scope *) scopes;
    rc_vhdl_signals signals; /* the top's ports first */
    rc_name_table by_path;
    RC_LIST(rc_vhdl_generic) generics; /* those of the top that are integers */
} rc_vhdl_design;

/* The signal that a net is all or a part of. */
rc_vhdl_signal *rc_vhdl_signal_of(const rc_vhdl_design *design, const char *net);
/* Of a port of the top. NULL before the design is elaborated, and for an extended name. */
const rc_vhdl_signal *rc_vhdl_port_signal(const rc_vhdl_design *design, const rc_vhdl_interface *port);
rc_vhdl_part rc_vhdl_whole(const rc_vhdl_signal *signal);
/* The part that is the net of that path. */
rc_vhdl_part rc_vhdl_part_of(const rc_vhdl_signal *signal, const char *net);

static inline bool rc_vhdl_is_top_port(const rc_vhdl_signal *signal)
{
    return signal->port && !signal->scope->parent;
}

/* Where it is declared. */
static inline bool rc_vhdl_is_readable(const rc_vhdl_design *design, const rc_vhdl_signal *signal)
{
    return design->is_2008 || !signal->port || !signal->port->mode || !rc_vhdl_is(signal->port->mode, "out");
}

#endif
