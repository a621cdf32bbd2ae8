/* The modules that a design's text defines, and the instances in them. They are recognised by their patterns
 * of tokens, with no full parse, so this works on a design that does not compile. Numbers such as `first` and
 * `close` are places in the list of tokens. */
#ifndef RC_CAPTURE_VERILOG_OUTLINE_H
#define RC_CAPTURE_VERILOG_OUTLINE_H

#include "core/capture/bench.h"
#include "core/capture/signal/net.h"
#include "core/capture/verilog/preprocessor.h"

/* Or an interface, a program or a primitive. */
typedef struct rc_module {
    const char *name;
    size_t first, body, last; /* its keyword, what follows its header, and its closing keyword */
    bool has_ansi_header, has_parameter_list;
} rc_module;

/* Of a port or a parameter. */
typedef struct rc_connection {
    const char *name;       /* NULL if it goes by position; "*" for `.*` */
    const char *expression; /* without spaces, such as "clocks[0]"; "" if it is left open */
    size_t first;
} rc_connection;

typedef RC_LIST(rc_connection) rc_connections;

typedef struct rc_instance {
    const char *module, *name;
    const char *parent; /* the module that it is in */
    rc_connections parameters, ports;
    size_t range, open, close; /* an array's range lasts from `range` up to the ports' parentheses */
} rc_instance;

typedef struct rc_defparam {
    const char *instance, *parameter; /* the last two names of its path */
} rc_defparam;

/* An escaped name keeps its backslash and a space after it, unless it needs none. */
typedef struct rc_outline {
    rc_preprocessor text;
    RC_LIST(rc_module) modules;
    RC_LIST(rc_instance) instances;
    RC_LIST(rc_defparam) defparams;
} rc_outline;

/* Where simulators are told to look for included files, in order. */
rc_status rc_include_folders(rc_arena *arena, const rc_bench *bench, rc_strings *out, rc_error *err);
/* Of the bench it reads the files, folders and defines. With `as_verilator` it has that simulator's macros,
 * and like it looks for a missing module in a file of the module's name. */
rc_status rc_outline_read(rc_arena *arena, const rc_bench *bench, bool as_verilator, rc_outline *out,
                          rc_error *err);
/* NULL if no source defines it. */
const rc_module *rc_outline_find_module(const rc_outline *outline, const char *name);
/* The modules that are instantiated in `top` or below it, but not defined. With NULL, those anywhere. */
rc_status rc_outline_missing_modules(const rc_outline *outline, const char *top, rc_strings *out,
                                     rc_error *err);
/* The dimensions with which a module declares an array; none if it does not. A bound that is no plain number
 * is taken to be as wide as can be. */
rc_array_shape rc_outline_array_shape(const rc_outline *outline, const rc_module *module, const char *name);
/* What is connected to a port by name, as it is written in the instance's parent; NULL if nothing is. */
const char *rc_instance_connection(const rc_instance *instance, const char *port);

#endif
