/* Reads the types in what GHDL prints for --dump-rti. */
#ifndef RC_CAPTURE_SIMULATOR_GHDL_TYPES_H
#define RC_CAPTURE_SIMULATOR_GHDL_TYPES_H

#include "core/capture/vhdl/types.h"

typedef struct rc_named_type {
    const char *name;
    rc_vhdl_type *type;
} rc_named_type;

/* Those that are visible, the innermost last. Starts as {.arena = arena}. */
typedef struct rc_ghdl_types {
    rc_arena *arena;
    RC_LIST(rc_named_type) named;
    rc_text package; /* such as "work.types.", while its types are declared */
} rc_ghdl_types;

/* `kind` is such as "type_e8", and `text` such as "state is (idle, busy)". Other kinds are passed over. */
rc_status rc_ghdl_declare_type(rc_ghdl_types *types, const char *kind, const char *text, rc_error *err);
/* Reads such as "std_ulogic_vector (7 downto 0)" or "integer range 0 to 9". */
rc_status rc_ghdl_read_subtype(rc_ghdl_types *types, const char *text, rc_vhdl_type **out, rc_error *err);

#endif
