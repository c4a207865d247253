// A kernel module that offers the firmware's 32-bit VESA mode to simpledrm, as a kernel with CONFIG_SYSFB_SIMPLEFB does.
#include <linux/module.h>
#include <linux/platform_data/simplefb.h>
#include <linux/platform_device.h>
#include <linux/screen_info.h>

static int __init offer(void) {
    struct simplefb_platform_data mode = {
        .width = screen_info.lfb_width,
        .height = screen_info.lfb_height,
        .stride = screen_info.lfb_linelength,
        .format = "x8r8g8b8",
    };
    struct resource memory = DEFINE_RES_MEM(screen_info.lfb_base, mode.stride * mode.height);
    return PTR_ERR_OR_ZERO(platform_device_register_resndata(NULL, "simple-framebuffer", 0, &memory, 1, &mode, sizeof mode));
}

module_init(offer);
MODULE_LICENSE("Dual MIT/GPL");
