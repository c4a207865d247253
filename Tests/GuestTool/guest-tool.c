// What tests need inside a guest. It shares no code with Sheen, so that it can stand in for someone else's program.
#include <fcntl.h>
#include <linux/fb.h>
#include <linux/kd.h>
#include <linux/uinput.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <sys/un.h>
#include <unistd.h>
#include <xf86drm.h>
#include <xf86drmMode.h>

#define CHECK(condition) ((condition) ? (void)0 : (perror(#condition), exit(1)))

// A kiosk application: two seconds after it opens the card, it shows green in the mode that is lit.
static int paint(void) {
    int card = open("/dev/dri/card0", O_RDWR);
    CHECK(drmIsMaster(card));
    // As every atomic client has it. Without it, a TV's mode is read back less its aspect ratio, and so is another mode.
    CHECK(!drmSetClientCap(card, DRM_CLIENT_CAP_ASPECT_RATIO, 1));
    sleep(2);
    drmModeRes *resources = drmModeGetResources(card);
    drmModeCrtc *crtc = drmModeGetCrtc(card, resources->crtcs[0]);
    uint32_t handle, pitch, framebuffer;
    uint64_t size, offset;
    CHECK(!drmModeCreateDumbBuffer(card, crtc->width, crtc->height, 32, 0, &handle, &pitch, &size));
    CHECK(!drmModeMapDumbBuffer(card, handle, &offset));
    uint32_t *pixels = mmap(NULL, size, PROT_WRITE, MAP_SHARED, card, offset);
    for (size_t i = 0; i < size / 4; i++) pixels[i] = 0x00C000;
    CHECK(!drmModeAddFB(card, crtc->width, crtc->height, 24, 32, pitch, handle, &framebuffer));
    CHECK(!drmModeSetCrtc(card, crtc->crtc_id, framebuffer, 0, 0, resources->connectors, 1, &crtc->mode));
    return pause();
}

// A program that knows only fbdev, and neither pans nor unblanks: it fills the first page with green.
static int fill(void) {
    int device = open("/dev/fb0", O_RDWR);
    struct fb_fix_screeninfo fixed;
    struct fb_var_screeninfo mode;
    CHECK(!ioctl(device, FBIOGET_FSCREENINFO, &fixed) && !ioctl(device, FBIOGET_VSCREENINFO, &mode) && mode.bits_per_pixel == 32);
    size_t size = fixed.line_length * mode.yres;
    uint32_t *pixels = mmap(NULL, size, PROT_WRITE, MAP_SHARED, device, 0);
    CHECK(pixels != MAP_FAILED);
    for (size_t i = 0; i < size / 4; i++) pixels[i] = 0x00C000;
    fsync(device);
    return 0;
}

// What systemd does to a unit's terminal for TTYReset=yes.
static int reset(const char *terminal) {
    int device = open(terminal, O_RDWR | O_NOCTTY);
    CHECK(!ioctl(device, KDSETMODE, KD_TEXT) && write(device, "\033c", 2) == 2);
    return 0;
}

static void emit(int device, int type, int code, int value) {
    struct input_event event = {.type = type, .code = code, .value = value};
    CHECK(write(device, &event, sizeof event) > 0);
}

// Plugs in a multi-touch panel of 4096 units a side, and taps it.
static int tap(int x, int y) {
    int device = open("/dev/uinput", O_WRONLY);
    ioctl(device, UI_SET_EVBIT, EV_ABS);
    ioctl(device, UI_SET_PROPBIT, INPUT_PROP_DIRECT);
    int axes[][2] = {{ABS_MT_SLOT, 9}, {ABS_MT_TRACKING_ID, 65535}, {ABS_MT_POSITION_X, 4095}, {ABS_MT_POSITION_Y, 4095}};
    for (int i = 0; i < 4; i++) {
        struct uinput_abs_setup axis = {.code = axes[i][0], .absinfo.maximum = axes[i][1]};
        CHECK(!ioctl(device, UI_ABS_SETUP, &axis));
    }
    struct uinput_setup setup = {.name = "test panel"};
    CHECK(!ioctl(device, UI_DEV_SETUP, &setup) && !ioctl(device, UI_DEV_CREATE));
    sleep(2);
    emit(device, EV_ABS, ABS_MT_SLOT, 3);
    emit(device, EV_ABS, ABS_MT_TRACKING_ID, 4711);
    emit(device, EV_ABS, ABS_MT_POSITION_X, x);
    emit(device, EV_ABS, ABS_MT_POSITION_Y, y);
    emit(device, EV_SYN, SYN_REPORT, 0);
    emit(device, EV_ABS, ABS_MT_TRACKING_ID, -1);
    emit(device, EV_SYN, SYN_REPORT, 0);
    return sleep(1);
}

static int connect_to_daemon(void) {
    struct sockaddr_un address = {AF_UNIX, "/run/sheen/sheen.sock"};
    int daemon = socket(AF_UNIX, SOCK_STREAM, 0);
    CHECK(!connect(daemon, (struct sockaddr *)&address, sizeof address));
    return daemon;
}

// Counts how many opens become master, at random moments while the splash is drawing. They go through a device node of
// their own, or the splash would notice each and stop drawing.
static int opens(int rounds) {
    int daemon = connect_to_daemon(), wins = 0;
    CHECK(!mknod("/dev/other-card", S_IFCHR | 0600, makedev(226, 0)));
    while (rounds > 0) {
        char status[4096] = "";
        CHECK(write(daemon, "status\n", 7) == 7 && read(daemon, status, sizeof status - 1) > 0);
        usleep(5000 + rand() % 33333);
        if (strstr(status, "\"displays\":[]")) {
            usleep(900000);
            continue;
        }
        int card = open("/dev/other-card", O_RDWR);
        wins += drmIsMaster(card);
        close(card);
        rounds--;
    }
    return printf("%d\n", wins) < 0;
}

// What a boot loader does with a BMP of the screen's size, going by the header's fields that U-Boot reads.
static int show(const char *path) {
    FILE *file = fopen(path, "rb");
    struct __attribute__((packed)) {
        char signature[2];
        uint32_t size, reserved, offset, header_size, width, height;
        uint16_t planes, depth;
    } header;
    CHECK(fread(&header, sizeof header, 1, file) && header.depth == 24 && !fseek(file, header.offset, SEEK_SET));
    int device = open("/dev/fb0", O_RDWR);
    struct fb_fix_screeninfo fixed;
    CHECK(!ioctl(device, FBIOGET_FSCREENINFO, &fixed));
    char *screen = mmap(NULL, fixed.line_length * header.height, PROT_WRITE, MAP_SHARED, device, 0);
    CHECK(screen != MAP_FAILED);
    for (int y = header.height - 1; y >= 0; y--) {
        for (uint32_t x = 0; x < header.width; x++) CHECK(fread(screen + y * fixed.line_length + 4 * x, 3, 1, file));
        CHECK(!fseek(file, header.width % 4, SEEK_CUR));
    }
    return 0;
}

// Counts how often the card is free at the very moment that `release` is answered.
static int race(int rounds) {
    int daemon = connect_to_daemon(), wins = 0;
    char reply[64];
    for (int round = 0; round < rounds; round++) {
        CHECK(write(daemon, "release\n", 8) == 8 && read(daemon, reply, sizeof reply) == 3);
        int card = open("/dev/dri/card0", O_RDWR);
        wins += drmIsMaster(card);
        close(card);
        CHECK(write(daemon, "resume\n", 7) == 7 && read(daemon, reply, sizeof reply) == 3);
    }
    return printf("%d\n", wins) < 0;
}

static int console_mode(void) {
    int mode;
    CHECK(!ioctl(open("/dev/tty0", O_RDONLY | O_NOCTTY), KDGETMODE, &mode));
    return puts(mode == KD_TEXT ? "text" : "graphics") < 0;
}

int main(int count, char **words) {
    if (count == 2 && !strcmp(words[1], "paint")) return paint();
    if (count == 2 && !strcmp(words[1], "fill")) return fill();
    if (count == 3 && !strcmp(words[1], "reset")) return reset(words[2]);
    if (count == 4 && !strcmp(words[1], "tap")) return tap(atoi(words[2]), atoi(words[3]));
    if (count == 3 && !strcmp(words[1], "race")) return race(atoi(words[2]));
    if (count == 3 && !strcmp(words[1], "opens")) return opens(atoi(words[2]));
    if (count == 3 && !strcmp(words[1], "show")) return show(words[2]);
    if (count == 2 && !strcmp(words[1], "console-mode")) return console_mode();
    return 2;
}
