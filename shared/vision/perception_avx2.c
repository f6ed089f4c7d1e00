#include "shared/physics/glance_avx2.h"
#include "shared/vision/perception_scan.h"

#if SIMD_AVX2

/* cone_contains, operation for operation. */
AVX2_FUNCTION static inline unsigned in_cone(const Cone *cone, const float *xs, const float *ys)
{
    const __m256 dx = _mm256_loadu_ps(xs) - cone->eye.x;
    const __m256 dy = _mm256_loadu_ps(ys) - cone->eye.y;
    const __m256 squared = dx * dx + dy * dy;
    const __m256 range = _mm256_broadcast_ss(&cone->range_m);
    const __m256 in_range = _mm256_cmp_ps(squared, range * range, _CMP_LT_OQ);
    if (cone_is_full_circle(*cone)) {
        return (unsigned)_mm256_movemask_ps(in_range);
    }
    const __m256 ahead = cone->facing.x * dx + cone->facing.y * dy;
    const __m256 aside =
        _mm256_andnot_ps(_mm256_set1_ps(-0.0F), cone->facing.x * dy - cone->facing.y * dx);
    const __m256 in_angle =
        _mm256_cmp_ps(ahead * cone->sin_half_fov, aside * cone->cos_half_fov, _CMP_GT_OQ);
    const __m256 on_eye = _mm256_cmp_ps(squared, _mm256_setzero_ps(), _CMP_EQ_OQ);
    return (unsigned)_mm256_movemask_ps(_mm256_and_ps(in_range, _mm256_or_ps(in_angle, on_eye)));
}

AVX2_FUNCTION __attribute__((flatten, noinline)) static void
test_cones(const TargetGrid *grid, const Cone *cones, int count, int *lists, uint8_t *inside)
{
    scan_cones(grid, cones, count, lists, inside, in_cone);
}

AVX2_FUNCTION __attribute__((flatten, noinline)) static void cast_rays(Scan *scan, int count)
{
    scan_rays(scan, count, glance_avx2);
}

SightPairs perception_scan_avx2(const Perception *perception, const Terrain *terrain,
                                const PerceptionQuery *query, int first_watcher)
{
    return scan_all(perception, terrain, query, first_watcher,
                    (ScanKernels){in_cone, test_cones, cast_rays});
}

#endif
