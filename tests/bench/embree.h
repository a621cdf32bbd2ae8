/* What the two Embree peers share: the calls that differ between Embree 3 and 4. */
#ifndef BENCH_EMBREE_H
#define BENCH_EMBREE_H

/* All queries are coherent, which is the quicker kind on every scene here. Embree 4 has no streams. */
#ifdef EMBREE4
#include <embree4/rtcore.h>
#define COHERENT .flags = RTC_RAY_QUERY_FLAG_COHERENT, .feature_mask = RTC_FEATURE_FLAG_ALL
#define INTERSECT(valid, scene, rays) \
    rtcIntersect16(valid, scene, rays, &(struct RTCIntersectArguments){COHERENT})
#define OCCLUDE(valid, scene, rays) \
    rtcOccluded16(valid, scene, rays, &(struct RTCOccludedArguments){COHERENT})
#else
#include <embree3/rtcore.h>
static struct RTCIntersectContext context = {.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT,
                                             .instID = {RTC_INVALID_GEOMETRY_ID}};
#define INTERSECT(valid, scene, rays) rtcIntersect16(valid, scene, &context, rays)
#define OCCLUDE(valid, scene, rays) rtcOccluded16(valid, scene, &context, rays)
#endif

/* Embree reads past the last position. */
static inline RTCGeometry triangle_geometry(RTCDevice device, const void *positions, int position_count,
                                            const void *faces, int face_count)
{
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, positions, 0, 12,
                               position_count);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, faces, 0, 12,
                               face_count);
    return geometry;
}

#endif
