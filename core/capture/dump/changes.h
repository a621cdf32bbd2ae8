/* The value changes of a VCD file, read one time step after another. */
#ifndef RC_CAPTURE_DUMP_CHANGES_H
#define RC_CAPTURE_DUMP_CHANGES_H

#include "core/capture/dump/scanner.h"

typedef struct rc_vcd_value {
    char kind; /* 'b' for one or more bits, 'r' for a real, 's' for a string */
    rc_vcd_word digits;
} rc_vcd_value;

/* Is given the place of the change's code in the list of codes. Returns what is wrong with the value, or
 * NULL. */
typedef const char *rc_vcd_listener(void *context, size_t index, rc_vcd_value value);

typedef struct rc_vcd_changes {
    rc_vcd_scanner *scanner;
    rc_vcd_listener *listener;
    void *context;
    struct rc_vcd_slot *slots; /* a hash table of the codes */
    int shift;

    double time, next_time; /* of the latest step, and of the one after it, in the dump's unit */
    bool whole;             /* all of the latest step has been read */
    bool ended;             /* and it is the last */
    bool off;               /* after $dumpoff, until $dumpon */
    bool in_comment;
} rc_vcd_changes;

/* Changes of other codes are passed over. A code may be listed more than once. */
rc_status rc_vcd_changes_start(rc_vcd_scanner *scanner, rc_strings codes, rc_vcd_listener *listener,
                               void *context, rc_vcd_changes *out, rc_error *err);
/* Reads on to the end of a step. If that needs more text, it waits a moment and leaves `whole` false. */
rc_status rc_vcd_read_step(rc_vcd_changes *changes, rc_error *err);

/* For each character of a value: 0 if it is none, else RC_VCD_VALID with the other two as they apply. VHDL's
 * L and H are 0 and 1, and its U, W and - are unknown. */
enum { RC_VCD_HIGH = 1, RC_VCD_UNKNOWN = 2, RC_VCD_VALID = 4 };
extern const uint8_t rc_vcd_digits[256];

#endif
