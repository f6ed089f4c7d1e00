#include "shared/ai/path.h"

void path_advance(Path *path, Vec2 position, float reach_m)
{
    while (!path_is_finished(path) && vec2_within(position, path->points[path->cursor], reach_m)) {
        path->cursor++;
    }
}

float path_remaining_m(const Path *path, Vec2 position)
{
    float length_m = 0;
    for (int i = path->cursor; i < path->count; i++) {
        length_m += vec2_distance(position, path->points[i]);
        position = path->points[i];
    }
    return length_m;
}
