#pragma once

#include <png.h>

static const png_uint_32 SHEEN_PNG_FORMAT_RGB = PNG_FORMAT_RGB;
static const png_uint_32 SHEEN_PNG_FORMAT_BGRA = PNG_FORMAT_BGRA;

static inline size_t sheen_png_size_limit(png_image image) { return PNG_IMAGE_PNG_SIZE_MAX(image); }
