/* The nets of a design that a source can sample. Today these are the top module's ports. */
#ifndef RC_CAPTURE_SIGNAL_NET_H
#define RC_CAPTURE_SIGNAL_NET_H

#include "core/base/arena.h"

#include <stdbool.h>

typedef struct rc_net {
    const char *name;
    bool input;
    bool ascending; /* declared as [low:high] */
    int width, low; /* `low` is its lowest index */
    bool is_port;   /* of the top module */
} rc_net;

typedef RC_LIST(rc_net) rc_nets;

/* The length of the Verilog identifier that `text` starts with; 0 if none. */
size_t rc_identifier_length(const char *text);
bool rc_is_identifier(const char *text);
/* Whether it names a register by its instances, such as "cpu.lane[2].count". */
bool rc_is_register_path(const char *text);

/* A failure lists the nets that exist. */
rc_status rc_nets_find(const rc_nets *nets, const char *name, size_t length, const rc_net **out,
                       rc_error *err);

#endif
