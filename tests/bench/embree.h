/* What the two Embree peers share: the calls that differ between Embree 3 and 4. */
#ifndef BENCH_EMBREE_H
#define BENCH_EMBREE_H

#include <stdbool.h>

#ifdef EMBREE4
#include <embree4/rtcore.h>
#define QUERY(coherent)                                                                \
    .flags = (coherent) ? RTC_RAY_QUERY_FLAG_COHERENT : RTC_RAY_QUERY_FLAG_INCOHERENT, \
    .feature_mask = RTC_FEATURE_FLAG_ALL

static inline void intersect(const int *valid, RTCScene scene, struct RTCRayHit16 *rays, bool coherent)
{
    rtcIntersect16(valid, scene, rays, &(struct RTCIntersectArguments){QUERY(coherent)});
}

static inline void occlude(const int *valid, RTCScene scene, struct RTCRay16 *rays, bool coherent)
{
    rtcOccluded16(valid, scene, rays, &(struct RTCOccludedArguments){QUERY(coherent)});
}
#else
#include <embree3/rtcore.h>
#define QUERY(coherent)                                                                                \
    .flags = (coherent) ? RTC_INTERSECT_CONTEXT_FLAG_COHERENT : RTC_INTERSECT_CONTEXT_FLAG_INCOHERENT, \
    .instID = {RTC_INVALID_GEOMETRY_ID}

static inline void intersect(const int *valid, RTCScene scene, struct RTCRayHit16 *rays, bool coherent)
{
    rtcIntersect16(valid, scene, &(struct RTCIntersectContext){QUERY(coherent)}, rays);
}

static inline void occlude(const int *valid, RTCScene scene, struct RTCRay16 *rays, bool coherent)
{
    rtcOccluded16(valid, scene, &(struct RTCIntersectContext){QUERY(coherent)}, rays);
}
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
