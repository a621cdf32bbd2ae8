/* The design units of VHDL sources, with the generics and ports of entities and the instances in
 * architectures. They are recognised by their patterns of tokens, with no full parse, so this works on a
 * design that does not compile. */
#ifndef RC_CAPTURE_VHDL_OUTLINE_H
#define RC_CAPTURE_VHDL_OUTLINE_H

#include "core/base/text.h"
#include "core/capture/vhdl/tokenizer.h"

typedef struct rc_vhdl_file {
    const char *path;
    const char *library; /* NULL for the one that has all other files */
    rc_vhdl_token *tokens;
} rc_vhdl_file;

/* A generic or a port. Its subtype lasts up to `value`, and that up to `end`. */
typedef struct rc_vhdl_interface {
    rc_vhdl_token *name;
    rc_vhdl_token *mode;                  /* NULL if none is written */
    rc_vhdl_token *subtype, *value, *end; /* `value` is the := of a default, or `end` */
} rc_vhdl_interface;

typedef RC_LIST(rc_vhdl_interface) rc_vhdl_interfaces;

typedef struct rc_vhdl_instance {
    rc_vhdl_token *label, *end; /* `end` is its semicolon */
    rc_vhdl_token *module;      /* the name of its entity or component */
    rc_vhdl_token *ports;       /* the parenthesis that opens its port map; may be NULL */
    bool is_stub;
} rc_vhdl_instance;

typedef struct rc_vhdl_unit {
    const rc_vhdl_file *file;
    rc_vhdl_token *context, *keyword, *end; /* `end` follows its last token */
    rc_vhdl_token *name;                    /* of the primary unit: an architecture has that of its entity */
    bool is_secondary;                      /* an architecture, or a package's body */
    bool is_stub;
    bool is_used;           /* for the caller to set */
    bool has_other_generic; /* a type, a subprogram or a package */
    rc_vhdl_interfaces generics, ports;
    RC_LIST(rc_vhdl_instance) instances;
} rc_vhdl_unit;

typedef struct rc_vhdl_outline {
    RC_LIST(rc_vhdl_file) files;
    RC_LIST(rc_vhdl_unit) units;
} rc_vhdl_outline;

/* `libraries` is empty, or has an entry for each path. */
rc_status rc_vhdl_outline_read(rc_arena *arena, const rc_strings *paths, const rc_strings *libraries,
                               rc_vhdl_outline *out, rc_error *err);
/* The last unit of that name that starts with one of `keywords`; or NULL. */
rc_vhdl_unit *rc_vhdl_find_unit(const rc_vhdl_outline *outline, const char *keywords,
                                const rc_vhdl_token *name);
const rc_vhdl_token *rc_vhdl_configured_entity(const rc_vhdl_unit *configuration);
/* NULL if there is none of that name. */
const rc_vhdl_interface *rc_vhdl_find_interface(const rc_vhdl_interfaces *list, const rc_vhdl_token *name);
bool rc_vhdl_is_input(const rc_vhdl_interface *port);
/* The `begin` that ends the declarations in which `token` lies, or the end of the file. */
rc_vhdl_token *rc_vhdl_find_begin(rc_vhdl_token *token);
/* A name as a token, to compare with others. */
rc_vhdl_token rc_vhdl_name(const char *name);

#endif
