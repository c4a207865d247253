#pragma once

#include <ft2build.h>
#include <freetype/freetype.h>
#include <freetype/ftadvanc.h>
#include <freetype/ftmm.h>
#include <freetype/ftoutln.h>
#include <freetype/tttables.h>

static const FT_Int32 SHEEN_FT_LOAD_LIGHT = FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP;
static const FT_Int32 SHEEN_FT_LOAD_NO_SCALE = FT_LOAD_NO_SCALE;
static const FT_ULong SHEEN_FT_TAG_GPOS = FT_MAKE_TAG('G', 'P', 'O', 'S');
static const FT_ULong SHEEN_FT_TAG_WEIGHT = FT_MAKE_TAG('w', 'g', 'h', 't');
static const FT_ULong SHEEN_FT_TAG_GSUB = FT_MAKE_TAG('G', 'S', 'U', 'B');
