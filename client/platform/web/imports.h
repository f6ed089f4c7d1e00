/* What the page's TypeScript gives the module. module.ts lists the same names. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __wasm__
#define IMPORT(name) __attribute__((import_module("page"), import_name(#name))) page_##name
#define EXPORT(name) __attribute__((export_name(#name))) page_##name
#else
#define IMPORT(name) page_##name
#define EXPORT(name) page_##name
#endif

/* The functions that fill in text terminate it, and return false if they have none. */

void IMPORT(request_frame)(void); /* One animation frame. */
bool IMPORT(is_hidden)(void);
float IMPORT(width)(bool in_pixels);
float IMPORT(height)(bool in_pixels);
bool IMPORT(has_touch_screen)(void);
void IMPORT(set_fullscreen)(bool on);
void IMPORT(show_pointer)(bool shown);
void IMPORT(set_text_input)(int input);
bool IMPORT(key_label)(int key, char *label, size_t capacity);
void IMPORT(log)(int level, const char *line);

void IMPORT(write_atlas)(int x, int y, int width, int height, const uint8_t *coverage, int pitch);
void IMPORT(draw)(uint32_t background, const void *vertices, int vertex_count, const int *indices,
                  int index_count);

void IMPORT(set_font)(int size_px, int tracking_px, bool bold, bool right_to_left);
int IMPORT(measure_text)(const char *text, int length);
void IMPORT(rasterise_text)(const char *text, int length, uint8_t *coverage, int width, int height,
                            int left, int baseline);

bool IMPORT(open_sound)(int rate_hz);
void IMPORT(load_clip)(int clip, const float *samples, int count);
void IMPORT(play_clip)(int clip, float left, float right);
void IMPORT(loop_clip)(int clip, float gain);

/* What is `for_tab` outlives only a reload. A NULL value removes the key. */
bool IMPORT(load)(bool for_tab, const char *key, char *value, size_t capacity);
bool IMPORT(store)(bool for_tab, const char *key, const char *value);

/* There is one connection at a time. */
typedef enum {
    ARRIVED_NOTHING,
    ARRIVED_OPEN,
    ARRIVED_BY_STREAM,
    ARRIVED_BY_DATAGRAM,
    ARRIVED_END
} Arrived;

bool IMPORT(load_lesson)(void); /* False until it has arrived, or has failed to. */
void IMPORT(connect)(bool to_lesson);
void IMPORT(disconnect)(void);
Arrived IMPORT(receive)(uint8_t *frame, size_t capacity, size_t *size);
void IMPORT(send)(int carrier, uint8_t header, const void *body, size_t size);
bool IMPORT(channel_is_open)(void);
bool IMPORT(take_offer)(char *offer, size_t capacity);
void IMPORT(give_answer)(const char *answer);
