/* The declarations at the start of a VCD file: its scopes, its variables and its unit of time. */
#ifndef RC_CAPTURE_DUMP_HEADER_H
#define RC_CAPTURE_DUMP_HEADER_H

#include "core/capture/dump/scanner.h"

#include <stdio.h>

enum { RC_MAX_VCD_VARIABLES = 1 << 20, RC_MAX_VCD_NAME = 4096 };

typedef struct rc_vcd_variable {
    const char *scope;     /* its path, with dots; the variables of one $scope share the pointer */
    const char *reference; /* its name and any indices, as written but for spaces */
    const char *code;      /* by which its changes name it; aliases share one */
    int width;
    bool is_real, is_register, is_constant;
    bool is_cut; /* GHDL 2 writes only one bit of an integer to an FST file */
} rc_vcd_variable;

typedef struct rc_vcd_header {
    RC_LIST(rc_vcd_variable) variables;
    int64_t left_out;            /* variables that were not kept */
    double nanoseconds;          /* of one unit of time */
    bool two_state;              /* its writer has no X or Z */
    bool is_ghdl_fst;            /* which has no scope for the top entity */
    bool lists_bits_as_declared; /* so a split bus that starts at its lowest index is [low:high] */
} rc_vcd_header;

/* A netlist's dump may declare millions of variables, so after the first 100,000 only those are kept whose
 * name is in the text `wanted`. The header is also written to `copy`. Either may be NULL. */
rc_status rc_vcd_read_header(rc_vcd_scanner *scanner, const char *wanted, FILE *copy, rc_vcd_header *out,
                             rc_error *err);
/* Appends a time such as "1.25 us". */
void rc_append_nanoseconds(rc_text *text, double nanoseconds);

#endif
