/* The window, the picture, text and sound, each passed on to the page. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "client/platform/fonts.h"
#include "client/platform/graphics.h"
#include "client/platform/platform.h"
#include "client/platform/sound.h"
#include "client/platform/web/imports.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/math/scalar.h"

/* CSS pixels to a layout unit. A finger needs larger targets than a mouse does. */
#define MOUSE_LEAST_SCALE 0.8F
#define TOUCH_LEAST_SCALE 1.0F

_Static_assert(sizeof(Vertex) == 20 && GRAPHICS_ATLAS_SIDE == 2048, "graphics.ts knows both");

/* The page has one of each, so these only have to be other than NULL. */
struct Fonts {
    char unused;
};

struct SoundDevice {
    char unused;
};

PlatformAbilities platform_abilities(void)
{
    return (PlatformAbilities){.starts_by_touch = page_has_touch_screen()};
}

Vec2 platform_window_size(void)
{
    return vec2(page_width(false), page_height(false));
}

void platform_set_fullscreen(bool on)
{
    page_set_fullscreen(on);
}

void platform_show_pointer(bool shown)
{
    page_show_pointer(shown);
}

void platform_set_text_input(TextInput input)
{
    page_set_text_input((int)input);
}

const char *platform_key_label(Key key)
{
    static char label[16];
    return page_key_label((int)key, label, sizeof label) ? label : "";
}

void platform_log(PlatformLogLevel level, const char *format, ...)
{
    char line[sizeof(Error)];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(line, sizeof line, format, values);
    va_end(values);
    text_copy(line, sizeof line, line);
    page_log((int)level, line);
}

int graphics_width(const Graphics *graphics)
{
    (void)graphics;
    return (int)page_width(true);
}

int graphics_height(const Graphics *graphics)
{
    (void)graphics;
    return (int)page_height(true);
}

float graphics_least_scale(const Graphics *graphics)
{
    (void)graphics;
    return page_width(true) / maxf(page_width(false), 1) *
           (page_has_touch_screen() ? TOUCH_LEAST_SCALE : MOUSE_LEAST_SCALE);
}

void graphics_write_atlas(Graphics *graphics, int x, int y, int width, int height,
                          const uint8_t *coverage, int pitch)
{
    (void)graphics;
    page_write_atlas(x, y, width, height, coverage, pitch);
}

void graphics_draw(Graphics *graphics, uint32_t background, const Vertex *vertices,
                   int vertex_count, const int *indices, int index_count)
{
    (void)graphics;
    page_draw(background, vertices, vertex_count, indices, index_count);
}

Fonts *fonts_create(const char *preferred_path, Error *error)
{
    (void)preferred_path;
    (void)error;
    return NEW(Fonts);
}

void fonts_destroy(Fonts *fonts)
{
    free(fonts);
}

int fonts_measure(Fonts *fonts, const FontStyle *style, const char *text, int length)
{
    (void)fonts;
    page_set_font(style->size_px, style->tracking_px, style->bold, style->right_to_left);
    return page_measure_text(text, length);
}

void fonts_rasterise(Fonts *fonts, const FontStyle *style, const char *text, int length,
                     uint8_t *coverage, int width, int height, int left, int baseline)
{
    (void)fonts;
    page_set_font(style->size_px, style->tracking_px, style->bold, style->right_to_left);
    page_rasterise_text(text, length, coverage, width, height, left, baseline);
}

SoundDevice *sound_open(Error *error)
{
    if (!page_open_sound(SOUND_RATE_HZ)) {
        error_set(error, "no sound, because this browser has no Web Audio");
        return NULL;
    }
    return NEW(SoundDevice);
}

void sound_close(SoundDevice *device)
{
    free(device);
}

void sound_load(SoundDevice *device, int clip, const float *samples, int count)
{
    (void)device;
    page_load_clip(clip, samples, count);
}

void sound_play(SoundDevice *device, int clip, float left, float right)
{
    (void)device;
    page_play_clip(clip, left, right);
}

void sound_loop(SoundDevice *device, int first_clip, const float gains[SOUND_LOOPS])
{
    (void)device;
    for (int i = 0; i < SOUND_LOOPS; i++) {
        page_loop_clip(first_clip + i, gains[i]);
    }
}
