#include "core/engine/columns/texturing.h"

#include "core/engine/columns/deltas.h"
#include "core/engine/columns/filtered.h"
#include "core/engine/columns/floors.h"

void rc_texture_strip(const rc_texture_job *job)
{
    rc_strip_draw_by_deltas(job->strip, job->surfaces, job->view, RC_CPU_SCALAR, job->deltas, job->target);
    if (job->surfaces->any_filtered)
        rc_filtered_walls_draw(job->strip, job->surfaces, job->view, job->target);
    if (job->floor_depths)
        rc_floors_draw(job->strip, job->surfaces, job->view, job->floor_depths, job->target);
}
