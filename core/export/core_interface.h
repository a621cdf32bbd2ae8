/* What the export of one HDL core provides. hdl_core.c has the table of the cores. */
#ifndef RC_EXPORT_CORE_INTERFACE_H
#define RC_EXPORT_CORE_INTERFACE_H

#include "core/export/probe.h"
#include "core/export/writer.h"

typedef struct rc_hdl_core {
    const char *readme; /* under hdl/ */
    const char *const
        *sources;       /* under hdl/, in the order to compile; NULL or the top module's file ends them */
    bool draws_windows; /* it can draw the scene's `window` alone, which is quicker */
    /* The name of the top module, and of its file. */
    const char *(*top)(const rc_scene *scene);
    /* Refuses what the engine can draw but the core cannot, as "key: what is wrong". */
    rc_status (*accepts)(const rc_scene *scene, rc_error *err);
    /* Writes the ROM images, and gives the bench its parameters, inputs and video signals. */
    rc_status (*write)(rc_core_writer *writer, rc_error *err);
    /* Roughly how long a frame takes under Icarus. */
    double (*icarus_seconds)(const rc_scene *scene);
    /* Lists the steps of one pixel. A core that draws windows is run with that pixel as its window. */
    rc_status (*probe)(rc_arena *arena, const rc_probe_request *request, rc_pixel_probe *out, rc_error *err);
} rc_hdl_core;

#endif
