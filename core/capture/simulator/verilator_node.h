/* Verilator's syntax tree of a design, in one form whether it was written as XML or as JSON. */
#ifndef RC_CAPTURE_SIMULATOR_VERILATOR_NODE_H
#define RC_CAPTURE_SIMULATOR_VERILATOR_NODE_H

#include <stdbool.h>

typedef enum rc_node_kind {
    RC_NODE_OTHER,
    RC_NODE_MODULE, /* or interface */
    RC_NODE_INSTANCE,
    RC_NODE_PIN,
    RC_NODE_BLOCK,
    RC_NODE_SUBROUTINE,
    RC_NODE_VARIABLE,
    RC_NODE_REFERENCE,
    RC_NODE_CONTINUOUS_ASSIGNMENT, /* its children are the value, and then the target */
    RC_NODE_ASSIGNMENT,
    RC_NODE_TRIGGERS,
    RC_NODE_TRIGGER,
    RC_NODE_SELECT,
    RC_NODE_NOT,
    RC_NODE_RANGE,
    RC_NODE_CONSTANT,
    RC_NODE_BASIC_TYPE, /* types come last */
    RC_NODE_PACKED_ARRAY,
    RC_NODE_UNPACKED_ARRAY,
    RC_NODE_STRUCT,
    RC_NODE_UNION,
    RC_NODE_TYPE_ALIAS /* a member, an enum or a typedef's name */
} rc_node_kind;

/* No text is NULL. */
typedef struct rc_node {
    rc_node_kind kind;
    const char *name;
    const char *id;     /* of a module, a port or a type */
    const char *target; /* the id of an instance's module, of a pin's port, of a variable's type, or of the
                           type within a type; the scope that a dotted reference names */
    const char *detail; /* a variable's direction; a trigger's edge; a basic type's range, such as "7:0" */
    bool is_constant;   /* a parameter or genvar */
    struct rc_node *child, *next;
} rc_node;

#endif
