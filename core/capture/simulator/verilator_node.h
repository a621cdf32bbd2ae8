/* Verilator's syntax tree of a design, in one form whether it was written as XML or as JSON. */
#ifndef RC_CAPTURE_SIMULATOR_VERILATOR_NODE_H
#define RC_CAPTURE_SIMULATOR_VERILATOR_NODE_H

#include <stdbool.h>

typedef enum rc_ast_node_kind {
    RC_AST_OTHER,
    RC_AST_MODULE, /* or interface */
    RC_AST_INSTANCE,
    RC_AST_PIN,
    RC_AST_BLOCK,
    RC_AST_SUBROUTINE,
    RC_AST_VARIABLE,
    RC_AST_REFERENCE,
    RC_AST_CONTINUOUS_ASSIGNMENT, /* its children are the value, and then the target */
    RC_AST_ASSIGNMENT,
    RC_AST_TRIGGERS,
    RC_AST_TRIGGER,
    RC_AST_SELECT,
    RC_AST_NOT,
    RC_AST_RANGE,
    RC_AST_CONSTANT,
    RC_AST_BASIC_TYPE, /* types come last */
    RC_AST_PACKED_ARRAY,
    RC_AST_UNPACKED_ARRAY,
    RC_AST_STRUCT,
    RC_AST_UNION,
    RC_AST_TYPE_ALIAS /* a member, an enum or a typedef's name */
} rc_ast_node_kind;

/* No text is NULL. */
typedef struct rc_ast_node {
    rc_ast_node_kind kind;
    const char *name;
    const char *id;     /* of a module, a port or a type */
    const char *target; /* the id of an instance's module, of a pin's port, of a variable's type, or of the
                           type within a type; the scope that a dotted reference names */
    const char *detail; /* a variable's direction; a trigger's edge; a basic type's range, such as "7:0" */
    bool is_constant;   /* a parameter or genvar */
    struct rc_ast_node *child, *next;
} rc_ast_node;

#endif
