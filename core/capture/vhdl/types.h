/* VHDL's types, and how their values lie in nets. A scalar or a vector of one-bit scalars is one net. An
 * integer or an enumeration has the fewest bits that hold its range, as in synthesis. */
#ifndef RC_CAPTURE_VHDL_TYPES_H
#define RC_CAPTURE_VHDL_TYPES_H

#include "core/base/text.h"
#include "core/capture/signal/net.h"

typedef enum rc_vhdl_type_kind {
    RC_VHDL_OTHER, /* which no net can stand for, such as `real` */
    RC_VHDL_LOGIC, /* std_ulogic and its subtypes */
    RC_VHDL_ENUMERATION,
    RC_VHDL_INTEGER,
    RC_VHDL_ARRAY,
    RC_VHDL_RECORD
} rc_vhdl_type_kind;

typedef struct rc_vhdl_field {
    const char *name;
    const struct rc_vhdl_type *type;
} rc_vhdl_field;

typedef struct rc_vhdl_type {
    rc_vhdl_type_kind kind;
    const char *base;  /* the name of a scalar's base type */
    int64_t low, high; /* of a scalar's values or positions, or an array's indices */
    bool ascending;
    bool is_inner; /* a later dimension of the array whose element it is */
    const struct rc_vhdl_type *element;
    RC_LIST(rc_vhdl_field) fields;
} rc_vhdl_type;

/* A signal or a part of one. */
typedef struct rc_vhdl_part {
    const rc_vhdl_type *type;
    rc_text path; /* as a bench names it, such as "video.lanes[1].red" */
    rc_text name; /* as VHDL does where it is declared, such as "lanes(1).red" */
} rc_vhdl_part;

/* 0 unless it is one net. */
int rc_vhdl_width(const rc_vhdl_type *type);
rc_vhdl_part rc_vhdl_element(const rc_vhdl_part *array, int64_t index);
rc_vhdl_part rc_vhdl_member(const rc_vhdl_part *record, size_t index);
/* The scalar of a net that has the bit at `position`. Position 0 is a vector's rightmost. */
rc_vhdl_part rc_vhdl_scalar_at(const rc_vhdl_part *net, int position);
/* Adds a signal's nets. `like` says whether they are ports, and inputs. */
rc_status rc_vhdl_add_nets(rc_arena *arena, const rc_vhdl_part *signal, rc_net like, rc_nets *nets,
                           rc_error *err);

#endif
