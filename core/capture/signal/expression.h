/* The expressions that a bench makes of nets: slices, concatenations, inversions, binary constants, and the
 * AND or OR of single bits. Only what is parsed here reaches generated Verilog. */
#ifndef RC_CAPTURE_SIGNAL_EXPRESSION_H
#define RC_CAPTURE_SIGNAL_EXPRESSION_H

#include "core/capture/signal/net.h"

#include <stdio.h>

/* Neighbouring bits of an expression. They come from `net`; or they are one bit, the OR of all bits of
 * `operand`; or with neither they are zeros. */
typedef struct rc_slice {
    const rc_net *net;
    const struct rc_expression *operand;
    int position, width; /* position 0 is the net's least significant bit */
    bool inverted;
} rc_slice;

typedef struct rc_expression {
    RC_LIST(rc_slice) slices; /* the most significant first */
    int width;
} rc_expression;

rc_status rc_expression_parse(rc_arena *arena, const char *text, const rc_nets *nets, rc_expression *out,
                              rc_error *err);
/* For a bench whose design has not been read yet. */
rc_status rc_expression_check_syntax(const char *text, rc_error *err);
/* Writes the expression as Verilog, on the instance `dut`. */
rc_status rc_expression_write_verilog(const char *text, FILE *verilog, rc_error *err);
/* The same with the nets' own names, for a path may start with the top module's. */
rc_status rc_expression_write_resolved(const char *text, const rc_nets *nets, FILE *verilog, rc_error *err);

#endif
