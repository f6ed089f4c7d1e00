/* A frame's triangles, in pixels. Its memory is kept from frame to frame. */
#pragma once

#include <SDL.h>

typedef struct {
    SDL_Vertex *vertices; /* Texture coordinates of zero mean a plain colour. */
    int vertex_count;
    int vertex_capacity;
    int *indices;
    int index_count;
    int index_capacity;
} Mesh;
