#include "client/platform/sdl/graphics.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "client/platform/sdl/raster/rasteriser.h"
#include "shared/base/memory.h"

/* It has either an atlas or a rasteriser. */
struct Graphics {
    SDL_Renderer *renderer;
    SDL_Texture *atlas; /* White, with the coverage as its alpha. */
    Rasteriser *rasteriser;
    SDL_Texture *picture; /* What the rasteriser draws on. */
    uint64_t drawing_ns;
};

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

bool renderer_emulates_card(SDL_Renderer *renderer)
{
    SDL_RendererInfo info;
    return SDL_GetRendererInfo(renderer, &info) == 0 && strstr(info.name, "opengl") != NULL &&
           opengl_is_emulated();
}

static bool renderer_is_software(SDL_Renderer *renderer)
{
    SDL_RendererInfo info;
    if (SDL_GetRendererInfo(renderer, &info) != 0) {
        return false;
    }
    return (info.flags & SDL_RENDERER_SOFTWARE) != 0 || renderer_emulates_card(renderer);
}

Graphics *graphics_create_accelerated(SDL_Renderer *renderer)
{
    Graphics *graphics = NEW(Graphics);
    graphics->renderer = renderer;
    graphics->atlas =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC,
                          GRAPHICS_ATLAS_SIDE, GRAPHICS_ATLAS_SIDE);
    SDL_SetTextureBlendMode(graphics->atlas, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(graphics->atlas, SDL_ScaleModeNearest);
    return graphics;
}

Graphics *graphics_create(SDL_Renderer *renderer)
{
    if (!renderer_is_software(renderer)) {
        return graphics_create_accelerated(renderer);
    }
    Graphics *graphics = NEW(Graphics);
    graphics->renderer = renderer;
    graphics->rasteriser = rasteriser_create();
    return graphics;
}

void graphics_destroy(Graphics *graphics)
{
    if (graphics == NULL) {
        return;
    }
    if (graphics->rasteriser != NULL) {
        rasteriser_destroy(graphics->rasteriser);
    } else {
        SDL_DestroyTexture(graphics->atlas);
    }
    if (graphics->picture != NULL) {
        SDL_DestroyTexture(graphics->picture);
    }
    free(graphics);
}

bool graphics_use_avx2(Graphics *graphics, bool wanted)
{
    return graphics->rasteriser != NULL && rasteriser_use_avx2(graphics->rasteriser, wanted);
}

int graphics_width(const Graphics *graphics)
{
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(graphics->renderer, &width, &height);
    return width;
}

int graphics_height(const Graphics *graphics)
{
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(graphics->renderer, &width, &height);
    return height;
}

float graphics_least_scale(const Graphics *graphics)
{
    (void)graphics;
    return 0;
}

void graphics_write_atlas(Graphics *graphics, int x, int y, int width, int height,
                          const uint8_t *coverage, int pitch)
{
    if (graphics->rasteriser != NULL) {
        rasteriser_write_atlas(graphics->rasteriser, x, y, width, height, coverage, pitch);
        return;
    }
    uint32_t *texels = NEW_ARRAY(uint32_t, width * height);
    for (int row = 0; row < height; row++) {
        for (int column = 0; column < width; column++) {
            uint32_t alpha = coverage[row * pitch + column];
            texels[row * width + column] = alpha << 24 | 0xFFFFFFU;
        }
    }
    SDL_UpdateTexture(graphics->atlas, &(SDL_Rect){x, y, width, height}, texels,
                      width * (int)sizeof *texels);
    free(texels);
}

/* False if SDL cannot make a texture of the window's size. */
static bool lock_picture(Graphics *graphics, Picture *picture)
{
    const int width = graphics_width(graphics);
    const int height = graphics_height(graphics);
    if (graphics->picture != NULL) {
        SDL_QueryTexture(graphics->picture, NULL, NULL, &picture->width, &picture->height);
        if (picture->width != width || picture->height != height) {
            SDL_DestroyTexture(graphics->picture);
            graphics->picture = NULL;
        }
    }
    if (graphics->picture == NULL) {
        graphics->picture = SDL_CreateTexture(graphics->renderer, SDL_PIXELFORMAT_RGB888,
                                              SDL_TEXTUREACCESS_STREAMING, width, height);
    }
    void *pixels = NULL;
    int pitch_bytes = 0;
    const bool locked = SDL_LockTexture(graphics->picture, NULL, &pixels, &pitch_bytes) == 0;
    *picture = (Picture){pixels, width, height, pitch_bytes / (int)sizeof *picture->pixels};
    return locked;
}

static void draw(Graphics *graphics, uint32_t background, const Vertex *vertices, int vertex_count,
                 const int *indices, int index_count)
{
    if (graphics->rasteriser != NULL) {
        Picture picture;
        if (lock_picture(graphics, &picture)) {
            rasteriser_draw(graphics->rasteriser, picture, background, vertices, indices,
                            index_count);
            SDL_UnlockTexture(graphics->picture);
            SDL_RenderCopy(graphics->renderer, graphics->picture, NULL, NULL);
        }
        return;
    }
    SDL_SetRenderDrawColor(graphics->renderer, (Uint8)(background >> 16), (Uint8)(background >> 8),
                           (Uint8)background, 255);
    SDL_RenderClear(graphics->renderer);
    if (index_count > 0) {
        const int stride = sizeof *vertices;
        SDL_RenderGeometryRaw(graphics->renderer, graphics->atlas, &vertices->x, stride,
                              (const SDL_Color *)&vertices->color, stride, &vertices->u, stride,
                              vertex_count, indices, index_count, sizeof *indices);
    }
}

void graphics_draw(Graphics *graphics, uint32_t background, const Vertex *vertices,
                   int vertex_count, const int *indices, int index_count)
{
    const uint64_t start_ns = uv_hrtime();
    draw(graphics, background, vertices, vertex_count, indices, index_count);
    graphics->drawing_ns += uv_hrtime() - start_ns;
}

uint64_t graphics_drawing_ns(const Graphics *graphics)
{
    return graphics->drawing_ns;
}
