// SDL2.

typedef struct {
    uint32_t header[3];
    uint8_t event;
} sheen_sdl_window_event;

typedef struct {
    uint32_t header[3];
    uint8_t state, is_repeat;
    int32_t scancode, code;
    uint16_t modifiers;
} sheen_sdl_key_event;

typedef struct {
    uint32_t header[3];
    char text[32];
} sheen_sdl_text_event;

typedef struct {
    uint32_t header[4];
    uint32_t buttons;
    int32_t x, y;
} sheen_sdl_motion_event;

typedef struct {
    uint32_t header[4];
    uint8_t button;
    int32_t x, y;
} sheen_sdl_button_event;

typedef union {
    uint32_t type;
    sheen_sdl_window_event window;
    sheen_sdl_key_event key;
    sheen_sdl_text_event text;
    sheen_sdl_motion_event motion;
    sheen_sdl_button_event button;
    uint64_t room[7];
} sheen_sdl_event;
SHEEN_SAME_SIZE(sheen_sdl_event, SDL_Event)
SHEEN_SAME_FIELD(sheen_sdl_event, type, SDL_Event, type)
SHEEN_SAME_FIELD(sheen_sdl_event, window.event, SDL_Event, window.event)
SHEEN_SAME_FIELD(sheen_sdl_event, key.is_repeat, SDL_Event, key.repeat)
SHEEN_SAME_FIELD(sheen_sdl_event, key.code, SDL_Event, key.keysym.sym)
SHEEN_SAME_FIELD(sheen_sdl_event, key.modifiers, SDL_Event, key.keysym.mod)
SHEEN_SAME_FIELD(sheen_sdl_event, text.text, SDL_Event, text.text)
SHEEN_SAME_FIELD(sheen_sdl_event, motion.buttons, SDL_Event, motion.state)
SHEEN_SAME_FIELD(sheen_sdl_event, motion.x, SDL_Event, motion.x)
SHEEN_SAME_FIELD(sheen_sdl_event, motion.y, SDL_Event, motion.y)
SHEEN_SAME_FIELD(sheen_sdl_event, button.button, SDL_Event, button.button)
SHEEN_SAME_FIELD(sheen_sdl_event, button.x, SDL_Event, button.x)
SHEEN_SAME_FIELD(sheen_sdl_event, button.y, SDL_Event, button.y)

#define SHEEN_SDL(F) \
    F(int, SDL_SetHint, (const char *, const char *)) \
    F(int, SDL_InitSubSystem, (uint32_t)) \
    F(void, SDL_QuitSubSystem, (uint32_t)) \
    F(const char *, SDL_GetCurrentVideoDriver, (void)) \
    F(const char *, SDL_GetError, (void)) \
    F(int, SDL_PollEvent, (sheen_sdl_event *)) \
    F(sheen_handle, SDL_CreateWindow, (const char *, int, int, int, int, uint32_t)) \
    F(void, SDL_DestroyWindow, (sheen_handle)) \
    F(sheen_handle, SDL_GetWindowSurface, (sheen_handle)) \
    F(int, SDL_UpdateWindowSurface, (sheen_handle)) \
    F(sheen_handle, SDL_CreateRGBSurfaceWithFormatFrom, (void *, int, int, int, int, uint32_t)) \
    F(void, SDL_FreeSurface, (sheen_handle)) \
    F(int, SDL_UpperBlit, (sheen_handle, sheen_handle, sheen_handle, sheen_handle))
SHEEN_LIBRARY(sdl, SHEEN_SDL)

SHEEN_CONSTANT(uint32_t, SDL_INIT_VIDEO, 0x20)
SHEEN_CONSTANT(int, SDL_WINDOWPOS_UNDEFINED, 0x1FFF0000)
SHEEN_CONSTANT(uint32_t, SDL_PIXELFORMAT_XRGB8888, 0x16161804)

SHEEN_CONSTANT(uint32_t, SDL_QUIT, 0x100)
SHEEN_CONSTANT(uint32_t, SDL_WINDOWEVENT, 0x200)
SHEEN_CONSTANT(uint32_t, SDL_KEYDOWN, 0x300)
SHEEN_CONSTANT(uint32_t, SDL_TEXTINPUT, 0x303)
SHEEN_CONSTANT(uint32_t, SDL_MOUSEMOTION, 0x400)
SHEEN_CONSTANT(uint32_t, SDL_MOUSEBUTTONDOWN, 0x401)
SHEEN_CONSTANT(uint32_t, SDL_MOUSEBUTTONUP, 0x402)
SHEEN_CONSTANT(uint8_t, SDL_WINDOWEVENT_EXPOSED, 3)
SHEEN_CONSTANT(uint8_t, SDL_BUTTON_LEFT, 1)
SHEEN_CONSTANT(uint32_t, SDL_BUTTON_LMASK, 1)

SHEEN_CONSTANT(uint16_t, KMOD_SHIFT, 0x03)
SHEEN_CONSTANT(uint16_t, KMOD_CTRL, 0xC0)
SHEEN_CONSTANT(int32_t, SDLK_BACKSPACE, 0x08)
SHEEN_CONSTANT(int32_t, SDLK_TAB, 0x09)
SHEEN_CONSTANT(int32_t, SDLK_RETURN, 0x0D)
SHEEN_CONSTANT(int32_t, SDLK_ESCAPE, 0x1B)
SHEEN_CONSTANT(int32_t, SDLK_u, 0x75)
SHEEN_CONSTANT(int32_t, SDLK_HOME, 0x4000004A)
SHEEN_CONSTANT(int32_t, SDLK_PAGEUP, 0x4000004B)
SHEEN_CONSTANT(int32_t, SDLK_END, 0x4000004D)
SHEEN_CONSTANT(int32_t, SDLK_PAGEDOWN, 0x4000004E)
SHEEN_CONSTANT(int32_t, SDLK_RIGHT, 0x4000004F)
SHEEN_CONSTANT(int32_t, SDLK_LEFT, 0x40000050)
SHEEN_CONSTANT(int32_t, SDLK_DOWN, 0x40000051)
SHEEN_CONSTANT(int32_t, SDLK_UP, 0x40000052)
SHEEN_CONSTANT(int32_t, SDLK_KP_ENTER, 0x40000058)
