/* A design's ports, and the expressions that a bench makes of them. Only what is parsed here reaches the
 * generated Verilog. */
#ifndef RC_CAPTURE_SIGNAL_EXPRESSION_H
#define RC_CAPTURE_SIGNAL_EXPRESSION_H

#include "core/base/arena.h"

#include <stdbool.h>
#include <stdio.h>

typedef struct rc_port {
    const char *name;
    bool input;
    bool ascending; /* declared as [low:high]; only Icarus tells */
    int width, low; /* `low` is the index of its lowest bit */
    int offset;     /* of an input, among all inputs side by side */
} rc_port;

typedef RC_LIST(rc_port) rc_ports;

/* The length of the Verilog identifier that `text` starts with; 0 if none. */
size_t rc_identifier_length(const char *text);
bool rc_is_identifier(const char *text);
/* Whether it names a register by its instances, such as "cpu.lane[2].count". */
bool rc_is_register_path(const char *text);

/* A failure lists the ports that exist. */
rc_status rc_ports_find(const rc_ports *ports, const char *name, size_t length, const rc_port **out,
                        rc_error *err);

/* Gives the expression's width, and writes it as Verilog on the instance `dut`. `verilog` may be NULL; with
 * no `ports`, only the syntax is checked. */
rc_status rc_signal_translate(const char *text, const rc_ports *ports, FILE *verilog, int *width,
                              rc_error *err);

enum { RC_MAX_SIGNAL_BITS = 10 };

/* With no port it is a constant, 1 if inverted. */
typedef struct rc_signal_bit {
    const rc_port *port;
    int position; /* 0 is the port's least significant bit */
    bool inverted;
} rc_signal_bit;

/* Where each bit comes from, the most significant first. False if only a simulator can tell. */
bool rc_signal_trace(const char *text, const rc_ports *ports, rc_signal_bit bits[RC_MAX_SIGNAL_BITS]);

#endif
