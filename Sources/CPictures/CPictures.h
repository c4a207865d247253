// The layout of what the picture libraries hand out. They are loaded on demand, so building needs none of their headers.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// giflib 5.
typedef struct {
    int count;
    int bits_per_pixel;
    bool is_sorted;
    const uint8_t *colors;
} sheen_gif_palette;

typedef struct {
    int x, y, width, height;
    bool is_interlaced;
    const sheen_gif_palette *palette;
} sheen_gif_frame;

typedef struct {
    int width, height, color_resolution, background;
    uint8_t aspect;
    const sheen_gif_palette *palette;
    int frame_count;
    sheen_gif_frame frame;
    void *saved_frames;
    int extension_count;
    void *extensions;
    int error;
    void *user_data;
} sheen_gif;

// GLib's GError.
typedef struct {
    uint32_t domain;
    int code;
    const char *message;
} sheen_glib_error;

// libwebpdemux.
typedef struct {
    const uint8_t *bytes;
    size_t count;
} sheen_webp_data;

typedef struct {
    int number, count;
    int x, y, width, height;
    int milliseconds;
    int is_cleared_afterwards;
    int is_complete;
    sheen_webp_data data;
    int has_alpha;
    int replaces;
    uint32_t padding[2];
    void *owner;
} sheen_webp_frame;

typedef struct {
    int number, count;
    sheen_webp_data data;
    uint32_t padding[6];
    void *owner;
} sheen_webp_chunk;
