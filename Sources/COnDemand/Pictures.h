// libjpeg-turbo.

#define SHEEN_TURBOJPEG(F) \
    F(sheen_handle, tjInitDecompress, (void)) \
    F(int, tjDestroy, (sheen_handle)) \
    F(int, tjDecompressHeader3, (sheen_handle, const void *, unsigned long, int *, int *, int *, int *)) \
    F(int, tjDecompress2, (sheen_handle, const void *, unsigned long, void *, int, int, int, int, int)) \
    F(int, tjGetErrorCode, (sheen_handle)) \
    F(const char *, tjGetErrorStr2, (sheen_handle))
SHEEN_LIBRARY(turbojpeg, SHEEN_TURBOJPEG)

SHEEN_CONSTANT(int, TJPF_BGRA, 8)
SHEEN_CONSTANT(int, TJPF_CMYK, 11)
SHEEN_CONSTANT(int, TJFLAG_LIMITSCANS, 32768)
SHEEN_CONSTANT(int, TJERR_FATAL, 1)

// giflib 5.

typedef struct {
    int count;
    int bits_per_pixel;
    bool is_sorted;
    const uint8_t *colors;
} sheen_gif_palette;
SHEEN_SAME_FIELD(sheen_gif_palette, count, ColorMapObject, ColorCount)
SHEEN_SAME_FIELD(sheen_gif_palette, colors, ColorMapObject, Colors)

typedef struct {
    int x, y, width, height;
    bool is_interlaced;
    const sheen_gif_palette *palette;
} sheen_gif_frame;

// The start of a GifFileType, which the library allocates.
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
SHEEN_SAME_FIELD(sheen_gif, width, GifFileType, SWidth)
SHEEN_SAME_FIELD(sheen_gif, height, GifFileType, SHeight)
SHEEN_SAME_FIELD(sheen_gif, palette, GifFileType, SColorMap)
SHEEN_SAME_FIELD(sheen_gif, frame.x, GifFileType, Image.Left)
SHEEN_SAME_FIELD(sheen_gif, frame.y, GifFileType, Image.Top)
SHEEN_SAME_FIELD(sheen_gif, frame.width, GifFileType, Image.Width)
SHEEN_SAME_FIELD(sheen_gif, frame.height, GifFileType, Image.Height)
SHEEN_SAME_FIELD(sheen_gif, frame.is_interlaced, GifFileType, Image.Interlace)
SHEEN_SAME_FIELD(sheen_gif, frame.palette, GifFileType, Image.ColorMap)
SHEEN_SAME_FIELD(sheen_gif, error, GifFileType, Error)
SHEEN_SAME_FIELD(sheen_gif, user_data, GifFileType, UserData)

typedef int (*sheen_gif_reader)(sheen_gif *, void *, int);

#define SHEEN_GIFLIB(F) \
    F(sheen_gif *, DGifOpen, (void *, sheen_gif_reader, int *)) \
    F(int, DGifCloseFile, (sheen_gif *, int *)) \
    F(int, DGifGetRecordType, (sheen_gif *, int *)) \
    F(int, DGifGetImageDesc, (sheen_gif *)) \
    F(int, DGifGetLine, (sheen_gif *, uint8_t *, int)) \
    F(int, DGifGetExtension, (sheen_gif *, int *, const uint8_t **)) \
    F(int, DGifGetExtensionNext, (sheen_gif *, const uint8_t **)) \
    F(int, DGifGetCode, (sheen_gif *, int *, const uint8_t **)) \
    F(int, DGifGetCodeNext, (sheen_gif *, const uint8_t **)) \
    F(const char *, GifErrorString, (int))
SHEEN_LIBRARY(giflib, SHEEN_GIFLIB)

SHEEN_CONSTANT(int, IMAGE_DESC_RECORD_TYPE, 2)
SHEEN_CONSTANT(int, EXTENSION_RECORD_TYPE, 3)
SHEEN_CONSTANT(int, GRAPHICS_EXT_FUNC_CODE, 0xF9)

// libwebpdemux, and libwebp, which comes with it.

typedef struct {
    const uint8_t *bytes;
    size_t count;
} sheen_webp_data;
SHEEN_SAME_FIELD(sheen_webp_data, bytes, WebPData, bytes)
SHEEN_SAME_FIELD(sheen_webp_data, count, WebPData, size)

typedef struct {
    int number, count;
    int x, y, width, height;
    int milliseconds;
    int disposal;
    int is_complete;
    sheen_webp_data data;
    int has_alpha;
    int blending;
    uint32_t padding[2];
    void *owner;
} sheen_webp_frame;
SHEEN_SAME_SIZE(sheen_webp_frame, WebPIterator)
SHEEN_SAME_FIELD(sheen_webp_frame, count, WebPIterator, num_frames)
SHEEN_SAME_FIELD(sheen_webp_frame, x, WebPIterator, x_offset)
SHEEN_SAME_FIELD(sheen_webp_frame, y, WebPIterator, y_offset)
SHEEN_SAME_FIELD(sheen_webp_frame, width, WebPIterator, width)
SHEEN_SAME_FIELD(sheen_webp_frame, height, WebPIterator, height)
SHEEN_SAME_FIELD(sheen_webp_frame, milliseconds, WebPIterator, duration)
SHEEN_SAME_FIELD(sheen_webp_frame, disposal, WebPIterator, dispose_method)
SHEEN_SAME_FIELD(sheen_webp_frame, data.bytes, WebPIterator, fragment.bytes)
SHEEN_SAME_FIELD(sheen_webp_frame, blending, WebPIterator, blend_method)

typedef struct {
    int number, count;
    sheen_webp_data data;
    uint32_t padding[6];
    void *owner;
} sheen_webp_chunk;
SHEEN_SAME_SIZE(sheen_webp_chunk, WebPChunkIterator)
SHEEN_SAME_FIELD(sheen_webp_chunk, data.bytes, WebPChunkIterator, chunk.bytes)

#define SHEEN_WEBP(F) \
    F(sheen_handle, WebPDemuxInternal, (const sheen_webp_data *, int, sheen_handle, int)) \
    F(void, WebPDemuxDelete, (sheen_handle)) \
    F(uint32_t, WebPDemuxGetI, (sheen_handle, int)) \
    F(int, WebPDemuxGetFrame, (sheen_handle, int, sheen_webp_frame *)) \
    F(int, WebPDemuxGetChunk, (sheen_handle, const char *, int, sheen_webp_chunk *)) \
    F(void *, WebPDecodeBGRAInto, (const uint8_t *, size_t, void *, size_t, int))
SHEEN_LIBRARY(webp, SHEEN_WEBP)

SHEEN_CONSTANT(int, WEBP_DEMUX_ABI_VERSION, 0x0107)
SHEEN_CONSTANT(int, WEBP_FF_CANVAS_WIDTH, 1)
SHEEN_CONSTANT(int, WEBP_FF_CANVAS_HEIGHT, 2)
SHEEN_CONSTANT(int, WEBP_MUX_DISPOSE_BACKGROUND, 1)
SHEEN_CONSTANT(int, WEBP_MUX_NO_BLEND, 1)

// librsvg, and Cairo, which comes with it.

typedef struct {
    uint32_t domain;
    int code;
    const char *message;
} sheen_glib_error;
SHEEN_SAME_FIELD(sheen_glib_error, message, GError, message)

typedef struct {
    double x, y, width, height;
} sheen_rsvg_rectangle;
SHEEN_SAME_SIZE(sheen_rsvg_rectangle, RsvgRectangle)
SHEEN_SAME_FIELD(sheen_rsvg_rectangle, width, RsvgRectangle, width)
SHEEN_SAME_FIELD(sheen_rsvg_rectangle, height, RsvgRectangle, height)

#define SHEEN_RSVG(F) \
    F(sheen_handle, rsvg_handle_new_from_data, (const uint8_t *, size_t, const sheen_glib_error **)) \
    F(void, rsvg_handle_set_dpi, (sheen_handle, double)) \
    F(int, rsvg_handle_get_intrinsic_size_in_pixels, (sheen_handle, double *, double *)) \
    F(void, rsvg_handle_get_intrinsic_dimensions, \
      (sheen_handle, sheen_handle, sheen_handle, sheen_handle, sheen_handle, sheen_handle, sheen_rsvg_rectangle *)) \
    F(int, rsvg_handle_render_document, (sheen_handle, sheen_handle, const sheen_rsvg_rectangle *, const sheen_glib_error **)) \
    F(sheen_handle, cairo_image_surface_create_for_data, (void *, int, int, int, int)) \
    F(sheen_handle, cairo_create, (sheen_handle)) \
    F(void, cairo_translate, (sheen_handle, double, double)) \
    F(void, cairo_scale, (sheen_handle, double, double))
SHEEN_LIBRARY(rsvg, SHEEN_RSVG)

SHEEN_CONSTANT(int, CAIRO_FORMAT_ARGB32, 0)

// Little CMS.

#define SHEEN_LCMS(F) \
    F(sheen_handle, cmsOpenProfileFromMem, (const void *, uint32_t)) \
    F(sheen_handle, cmsCreateRGBProfile, (const double *, const double *, const sheen_handle *)) \
    F(sheen_handle, cmsCreate_sRGBProfile, (void)) \
    F(int, cmsCloseProfile, (sheen_handle)) \
    F(sheen_handle, cmsBuildParametricToneCurve, (sheen_handle, int32_t, const double *)) \
    F(void, cmsFreeToneCurve, (sheen_handle)) \
    F(sheen_handle, cmsCreateTransform, (sheen_handle, uint32_t, sheen_handle, uint32_t, uint32_t, uint32_t)) \
    F(void, cmsDoTransform, (sheen_handle, const void *, void *, uint32_t)) \
    F(void, cmsDeleteTransform, (sheen_handle))
SHEEN_LIBRARY(lcms, SHEEN_LCMS)

SHEEN_CONSTANT(uint32_t, TYPE_GRAY_8, 0x30009)
SHEEN_CONSTANT(uint32_t, TYPE_BGRA_8, 0x44499)
SHEEN_CONSTANT(uint32_t, TYPE_CMYK_8_REV, 0x62021)
SHEEN_CONSTANT(uint32_t, INTENT_PERCEPTUAL, 0)
SHEEN_CONSTANT(uint32_t, cmsFLAGS_BLACKPOINTCOMPENSATION, 0x2000)
