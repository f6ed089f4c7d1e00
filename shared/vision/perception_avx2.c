/* Each cone against eight targets at a time, then each ray against eight rows at a time. They
 * are separate loops over a batch, in which no branch or address waits for an answer. */
#include "shared/physics/glance_avx2.h"
#include "shared/vision/perception_state.h"

#if SIMD_AVX2

enum { LANES = 8, BATCH = 256 };

/* Each test is one watcher against eight entries of the grid. */
typedef struct {
    int watchers[BATCH];
    int first_entries[BATCH];
    uint8_t inside[BATCH]; /* A bit for each entry. */
} Tests;

/* cone_contains, operation for operation. */
AVX2_FUNCTION static inline unsigned lanes_in_cone(const Cone *cone, const float *xs,
                                                   const float *ys)
{
    const __m256 dx = _mm256_sub_ps(_mm256_loadu_ps(xs), _mm256_broadcast_ss(&cone->eye.x));
    const __m256 dy = _mm256_sub_ps(_mm256_loadu_ps(ys), _mm256_broadcast_ss(&cone->eye.y));
    const __m256 squared = _mm256_add_ps(_mm256_mul_ps(dx, dx), _mm256_mul_ps(dy, dy));
    const __m256 range = _mm256_broadcast_ss(&cone->range_m);
    const __m256 in_range = _mm256_cmp_ps(squared, _mm256_mul_ps(range, range), _CMP_LT_OQ);
    if (cone_is_full_circle(*cone)) {
        return (unsigned)_mm256_movemask_ps(in_range);
    }
    const __m256 fx = _mm256_broadcast_ss(&cone->facing.x);
    const __m256 fy = _mm256_broadcast_ss(&cone->facing.y);
    const __m256 ahead = _mm256_add_ps(_mm256_mul_ps(fx, dx), _mm256_mul_ps(fy, dy));
    const __m256 aside = _mm256_andnot_ps(
        _mm256_set1_ps(-0.0F), _mm256_sub_ps(_mm256_mul_ps(fx, dy), _mm256_mul_ps(fy, dx)));
    const __m256 in_angle =
        _mm256_cmp_ps(_mm256_mul_ps(ahead, _mm256_broadcast_ss(&cone->sin_half_fov)),
                      _mm256_mul_ps(aside, _mm256_broadcast_ss(&cone->cos_half_fov)), _CMP_GT_OQ);
    const __m256 on_eye = _mm256_cmp_ps(squared, _mm256_setzero_ps(), _CMP_EQ_OQ);
    return (unsigned)_mm256_movemask_ps(_mm256_and_ps(in_range, _mm256_or_ps(in_angle, on_eye)));
}

/* target_grid_list, with both axes at once. */
AVX2_FUNCTION static inline int list_for(const TargetGrid *grid, const Cone *cone)
{
    const __m128 held = _mm_min_ps(_mm_max_ps(glance_load(&cone->eye), _mm_setzero_ps()),
                                   _mm_set1_ps(TARGET_GRID_EXTENT_M));
    const __m128i cell = _mm_cvttps_epi32(_mm_mul_ps(held, _mm_set1_ps(1 / TARGET_GRID_CELL_M)));
    const __m128i wrapped = _mm_and_si128(cell, _mm_set1_epi32(grid->side - 1));
    if (cone->range_m > grid->reach_m) {
        return grid->side * grid->side;
    }
    return _mm_extract_epi32(wrapped, 1) * grid->side + _mm_cvtsi128_si32(wrapped);
}

/* A bit for each of 64 bytes that is not zero. */
AVX2_FUNCTION static inline uint64_t nonzero_bytes(const uint8_t *bytes)
{
    const __m256i zero = _mm256_setzero_si256();
    const __m256i *halves = (const __m256i *)bytes;
    const uint32_t low = _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_loadu_si256(halves), zero));
    const uint32_t high =
        _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_loadu_si256(halves + 1), zero));
    return ~((uint64_t)high << 32 | low);
}

AVX2_FUNCTION static int list_pairs(const TargetGrid *grid, const Tests *tests, int count,
                                    SightPair *pairs)
{
    int pair_count = 0;
    for (int first = 0; first < count; first += 64) {
        uint64_t hits = _bzhi_u64(nonzero_bytes(&tests->inside[first]), min_int(count - first, 64));
        for (; hits != 0; hits &= hits - 1) {
            const int test = first + __builtin_ctzll(hits);
            const int *targets = &grid->targets[tests->first_entries[test]];
            for (unsigned lanes = tests->inside[test]; lanes != 0; lanes &= lanes - 1) {
                pairs[pair_count++] =
                    (SightPair){tests->watchers[test], targets[__builtin_ctz(lanes)]};
            }
        }
    }
    return pair_count;
}

AVX2_FUNCTION static SightPairs cast_rays(Perception *perception, const Terrain *terrain,
                                          const PerceptionQuery *query, const Tests *tests,
                                          int count, SightPairs result)
{
    SightPair pairs[BATCH * LANES];
    bool seen[BATCH * LANES];
    const int pair_count = list_pairs(&perception->grid, tests, count, pairs);
    const WallBits bits = *terrain_wall_bits(terrain);
    for (int i = 0; i < pair_count; i++) {
        const Vec2 *eye = &query->watchers[pairs[i].watcher].eye;
        seen[i] = !perception_bush_hides(perception, query, *eye, pairs[i].target) &&
                  glance_is_clear(terrain, &bits, eye, &query->targets[pairs[i].target]);
    }
    for (int i = 0; i < pair_count; i++) {
        perception_note(perception, &result, pairs[i], seen[i]);
    }
    return result;
}

SightPairs perception_scan_avx2(Perception *perception, const Terrain *terrain,
                                const PerceptionQuery *query)
{
    const TargetGrid grid = perception->grid;
    const Cone *cones = query->watchers;
    const int watcher_count = query->watcher_count;
    SightPairs result = {.pairs = perception->pairs};
    Tests tests = {0};
    int count = 0;
    for (int watcher = 0; watcher < watcher_count; watcher++) {
        const Cone *cone = &cones[watcher];
        const int *bounds = &grid.starts[list_for(&grid, cone)];
        const int end = bounds[1];
        int entry = bounds[0];
        do {
            const unsigned inside = lanes_in_cone(cone, &grid.xs[entry], &grid.ys[entry]);
            tests.watchers[count] = watcher;
            tests.first_entries[count] = entry;
            tests.inside[count] = (uint8_t)_bzhi_u32(inside, min_int(end - entry, LANES));
            if (++count == BATCH) {
                result = cast_rays(perception, terrain, query, &tests, count, result);
                count = 0;
            }
            entry += LANES;
        } while (entry < end);
    }
    return cast_rays(perception, terrain, query, &tests, count, result);
}

#endif
