#include "core/engine/columns/paint.h"

#include "core/engine/columns/filtered.h"
#include "core/engine/columns/floors.h"

void rc_paint(const rc_paint_job *job)
{
    rc_strip_draw(job->strip, job->surfaces, job->view, RC_CPU_SCALAR, job->changes, job->target);
    if (job->surfaces->any_filtered)
        rc_filtered_walls_draw(job->strip, job->surfaces, job->view, job->target);
    if (job->floor_depths)
        rc_floors_draw(job->strip, job->surfaces, job->view, job->floor_depths, job->target);
}
