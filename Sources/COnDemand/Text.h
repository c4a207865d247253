// HarfBuzz.

typedef struct {
    uint32_t glyph, mask, cluster, private_words[2];
} sheen_glyph_info;
SHEEN_SAME_SIZE(sheen_glyph_info, hb_glyph_info_t)
SHEEN_SAME_FIELD(sheen_glyph_info, glyph, hb_glyph_info_t, codepoint)
SHEEN_SAME_FIELD(sheen_glyph_info, cluster, hb_glyph_info_t, cluster)

typedef struct {
    int32_t x_advance, y_advance, x_offset, y_offset, private_word;
} sheen_glyph_position;
SHEEN_SAME_SIZE(sheen_glyph_position, hb_glyph_position_t)
SHEEN_SAME_FIELD(sheen_glyph_position, x_advance, hb_glyph_position_t, x_advance)
SHEEN_SAME_FIELD(sheen_glyph_position, x_offset, hb_glyph_position_t, x_offset)
SHEEN_SAME_FIELD(sheen_glyph_position, y_offset, hb_glyph_position_t, y_offset)

#define SHEEN_HARFBUZZ_FACES(F) \
    F(sheen_handle, hb_blob_create, (const void *, unsigned, int, sheen_handle, sheen_handle)) \
    F(void, hb_blob_destroy, (sheen_handle)) \
    F(sheen_handle, hb_face_create, (sheen_handle, unsigned)) \
    F(void, hb_face_destroy, (sheen_handle))

#define SHEEN_HARFBUZZ(F) \
    SHEEN_HARFBUZZ_FACES(F) \
    F(sheen_handle, hb_font_create, (sheen_handle)) \
    F(void, hb_font_destroy, (sheen_handle)) \
    F(void, hb_font_set_var_coords_design, (sheen_handle, const float *, unsigned)) \
    F(sheen_handle, hb_buffer_create, (void)) \
    F(void, hb_buffer_destroy, (sheen_handle)) \
    F(void, hb_buffer_add_utf32, (sheen_handle, const uint32_t *, int, unsigned, int)) \
    F(void, hb_buffer_set_direction, (sheen_handle, int)) \
    F(void, hb_buffer_set_flags, (sheen_handle, int)) \
    F(void, hb_buffer_guess_segment_properties, (sheen_handle)) \
    F(void, hb_shape, (sheen_handle, sheen_handle, sheen_handle, unsigned)) \
    F(const sheen_glyph_info *, hb_buffer_get_glyph_infos, (sheen_handle, unsigned *)) \
    F(const sheen_glyph_position *, hb_buffer_get_glyph_positions, (sheen_handle, unsigned *)) \
    F(sheen_handle, hb_unicode_funcs_get_default, (void)) \
    F(uint32_t, hb_unicode_script, (sheen_handle, uint32_t)) \
    F(int, hb_unicode_general_category, (sheen_handle, uint32_t))
SHEEN_LIBRARY(harfbuzz, SHEEN_HARFBUZZ)

SHEEN_CONSTANT(int, HB_MEMORY_MODE_READONLY, 1)
SHEEN_CONSTANT(int, HB_DIRECTION_LTR, 4)
SHEEN_CONSTANT(int, HB_DIRECTION_RTL, 5)
SHEEN_CONSTANT(int, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES, 8)
SHEEN_CONSTANT(int, HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK, 10)
SHEEN_CONSTANT(int, HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK, 11)
SHEEN_CONSTANT(int, HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK, 12)

#define SHEEN_HARFBUZZ_SUBSET(F) \
    SHEEN_HARFBUZZ_FACES(F) \
    F(sheen_handle, hb_face_reference_blob, (sheen_handle)) \
    F(const void *, hb_blob_get_data, (sheen_handle, unsigned *)) \
    F(void, hb_set_add_range, (sheen_handle, uint32_t, uint32_t)) \
    F(void, hb_set_del, (sheen_handle, uint32_t)) \
    F(sheen_handle, hb_subset_input_create_or_fail, (void)) \
    F(void, hb_subset_input_destroy, (sheen_handle)) \
    F(sheen_handle, hb_subset_input_set, (sheen_handle, int)) \
    F(void, hb_subset_input_set_flags, (sheen_handle, unsigned)) \
    F(sheen_handle, hb_subset_or_fail, (sheen_handle, sheen_handle))
SHEEN_LIBRARY(harfbuzz_subset, SHEEN_HARFBUZZ_SUBSET)

SHEEN_CONSTANT(int, HB_SUBSET_SETS_UNICODE, 1)
SHEEN_CONSTANT(int, HB_SUBSET_SETS_DROP_TABLE_TAG, 3)
SHEEN_CONSTANT(int, HB_SUBSET_SETS_NAME_ID, 4)
SHEEN_CONSTANT(unsigned, HB_SUBSET_FLAGS_RETAIN_GIDS, 0x02)
SHEEN_CONSTANT(unsigned, HB_SUBSET_FLAGS_PASSTHROUGH_UNRECOGNIZED, 0x20)
SHEEN_CONSTANT(unsigned, HB_SUBSET_FLAGS_NOTDEF_OUTLINE, 0x40)

// FriBidi.

#define SHEEN_FRIBIDI(F) \
    F(void, fribidi_get_bidi_types, (const uint32_t *, int, uint32_t *)) \
    F(void, fribidi_get_bracket_types, (const uint32_t *, int, const uint32_t *, uint32_t *)) \
    F(int8_t, fribidi_get_par_embedding_levels_ex, (const uint32_t *, const uint32_t *, int, uint32_t *, uint8_t *))
SHEEN_LIBRARY(fribidi, SHEEN_FRIBIDI)

SHEEN_CONSTANT(uint32_t, FRIBIDI_PAR_LTR, 0x110)
SHEEN_CONSTANT(uint32_t, FRIBIDI_PAR_ON, 0x40)

// libunibreak.

#define SHEEN_UNIBREAK(F) \
    F(void, init_linebreak, (void)) \
    F(void, set_linebreaks_utf32, (const uint32_t *, size_t, const char *, uint8_t *))
SHEEN_LIBRARY(unibreak, SHEEN_UNIBREAK)

SHEEN_CONSTANT(uint8_t, LINEBREAK_NOBREAK, 2)
