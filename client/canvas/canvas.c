#include "client/canvas/canvas.h"

#include <stdlib.h>
#include <string.h>

#include "client/canvas/batch.h"
#include "shared/base/memory.h"

/* With no graphics card, as under Xvfb, Mesa offers an OpenGL that runs on the processor. */
static bool opengl_is_emulated(void)
{
    const unsigned gl_renderer = 0x1F01;
    const char *(*get_string)(unsigned) = NULL;
    void *address = SDL_GL_GetProcAddress("glGetString");
    memcpy(&get_string, &address, sizeof get_string);
    const char *name = get_string != NULL ? get_string(gl_renderer) : NULL;
    return name != NULL && (strstr(name, "llvmpipe") != NULL || strstr(name, "softpipe") != NULL);
}

static bool renderer_is_software(SDL_Renderer *renderer)
{
    SDL_RendererInfo info;
    if (SDL_GetRendererInfo(renderer, &info) != 0) {
        return false;
    }
    return (info.flags & SDL_RENDERER_SOFTWARE) != 0 ||
           (strstr(info.name, "opengl") != NULL && opengl_is_emulated());
}

static void fit_renderer(Canvas *canvas)
{
    SDL_GetRendererOutputSize(canvas->renderer, &canvas->width_px, &canvas->height_px);
    canvas->width_px = max_int(canvas->width_px, 1);
    canvas->height_px = max_int(canvas->height_px, 1);
    canvas->pixels_per_unit = minf((float)canvas->width_px / CANVAS_WIDTH_MIN,
                                   (float)canvas->height_px / CANVAS_HEIGHT_MIN);
    canvas_set_transform(canvas, TRANSFORM_NONE);
    canvas_set_opacity(canvas, 1);
}

Canvas *canvas_create(SDL_Renderer *renderer, const char *font_path, Error *error)
{
    Atlas *atlas = atlas_create(font_path, error);
    if (atlas == NULL) {
        return NULL;
    }
    Canvas *canvas = NEW(Canvas);
    canvas->renderer = renderer;
    canvas->atlas = atlas;
    canvas->raster = renderer_is_software(renderer) ? raster_create(renderer) : NULL;
    fit_renderer(canvas);
    return canvas;
}

void canvas_destroy(Canvas *canvas)
{
    if (canvas == NULL) {
        return;
    }
    raster_destroy(canvas->raster);
    atlas_destroy(canvas->atlas);
    free(canvas->mesh.vertices);
    free(canvas->mesh.indices);
    free(canvas);
}

void canvas_begin(Canvas *canvas, Color background)
{
    float last_pixels_per_unit = canvas->pixels_per_unit;
    fit_renderer(canvas);
    if (canvas->pixels_per_unit != last_pixels_per_unit || atlas_is_full(canvas->atlas)) {
        atlas_clear(canvas->atlas);
    }
    canvas->background = background;
    canvas->mesh.vertex_count = 0;
    canvas->mesh.index_count = 0;
}

static void submit_to_renderer(Canvas *canvas)
{
    const Mesh *mesh = &canvas->mesh;
    Color background = canvas->background;
    SDL_SetRenderDrawColor(canvas->renderer, background.r, background.g, background.b, 255);
    SDL_RenderClear(canvas->renderer);
    SDL_RenderGeometry(canvas->renderer, atlas_texture(canvas->atlas, canvas->renderer),
                       mesh->vertices, mesh->vertex_count, mesh->indices, mesh->index_count);
}

static void submit_to_raster(Canvas *canvas)
{
    raster_resize(canvas->raster, canvas->width_px, canvas->height_px);
    raster_draw(canvas->raster, canvas->background, &canvas->mesh, atlas_coverage(canvas->atlas));
}

void canvas_end(Canvas *canvas)
{
    if (canvas->raster != NULL) {
        submit_to_raster(canvas);
    } else {
        submit_to_renderer(canvas);
    }
}

int canvas_triangle_count(const Canvas *canvas)
{
    return canvas->mesh.index_count / 3;
}

Vec2 canvas_size(const Canvas *canvas)
{
    return vec2((float)canvas->width_px / canvas->pixels_per_unit,
                (float)canvas->height_px / canvas->pixels_per_unit);
}

Vec2 canvas_from_window(const Canvas *canvas, Vec2 pointer, Vec2 window_size)
{
    Vec2 size = canvas_size(canvas);
    return vec2(pointer.x * size.x / maxf(window_size.x, 1),
                pointer.y * size.y / maxf(window_size.y, 1));
}

void canvas_set_transform(Canvas *canvas, Transform transform)
{
    canvas->to_pixels = (Transform){vec2_scale(transform.origin, canvas->pixels_per_unit),
                                    transform.scale * canvas->pixels_per_unit};
}

void canvas_set_opacity(Canvas *canvas, float opacity)
{
    canvas->opacity = (unsigned)(clampf(opacity, 0, 1) * 256);
}

float canvas_pixel(const Canvas *canvas)
{
    return 1 / canvas->to_pixels.scale;
}

void batch_grow(Canvas *canvas, int corners, int triangles)
{
    Mesh *mesh = &canvas->mesh;
    mesh->vertices = memory_reserve(mesh->vertices, &mesh->vertex_capacity,
                                    mesh->vertex_count + corners, sizeof *mesh->vertices);
    mesh->indices = memory_reserve(mesh->indices, &mesh->index_capacity,
                                   mesh->index_count + 3 * triangles, sizeof *mesh->indices);
}
