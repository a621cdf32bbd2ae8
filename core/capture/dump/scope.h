/* One scope of a dump, with all below it, as the nets that a bench can name. */
#ifndef RC_CAPTURE_DUMP_SCOPE_H
#define RC_CAPTURE_DUMP_SCOPE_H

#include "core/capture/dump/header.h"
#include "core/capture/signal/net.h"

/* A variable, and its place in a net. Some simulators dump a bus bit by bit. */
typedef struct rc_dump_part {
    const rc_vcd_variable *variable;
    const char *name; /* the net's */
    int left, right;  /* its range */
    int position;     /* of its rightmost bit */
    size_t net;       /* the index among the scope's nets; SIZE_MAX if it only repeats other parts */
} rc_dump_part;

typedef struct rc_dump_scope {
    const char *path;
    rc_nets nets; /* the scope's own come first, and count as ports */
    RC_LIST(rc_dump_part) parts;
} rc_dump_scope;

/* `top` is a scope's path, or the end of just one. It may have slashes for dots, and another letter case. */
rc_status rc_dump_scope_find(rc_arena *arena, const rc_vcd_header *header, const char *top, const char **path,
                             rc_error *err);
/* `path` is as the header has it. With `below` false, the scopes inside it are left out. */
rc_status rc_dump_scope_read(rc_arena *arena, const rc_vcd_header *header, const char *path, bool below,
                             rc_dump_scope *out, rc_error *err);
/* The number of scopes that the one at `path` is inside. */
int rc_dump_depth(const char *path);
/* A path as a bench writes it: with no backslashes, and with [2] for VHDL's (2). */
void rc_dump_plain_name(const char *written, char *out);

#endif
