#pragma once

#include <png.h>

static const png_uint_32 SHEEN_PNG_FORMAT_BGRA = PNG_FORMAT_BGRA;
