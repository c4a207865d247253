import Foundation
import Sheen
import Testing

@testable import SheenTestSupport

/// The list of modules for an initramfs, on made-up trees that are laid out as those boards' sysfs is.
struct InitramfsModulesTests {
    final class Board {
        let root = try! TemporaryDirectory()
        private var dependencies = ""

        func link(_ path: String, to target: String) throws {
            try Files.makeDirectory(Files.directory(of: "\(root.path)/sys/\(path)"))
            try Files.makeDirectory("\(root.path)/sys/\(target)")
            try FileManager.default.createSymbolicLink(
                atPath: "\(root.path)/sys/\(path)", withDestinationPath: "\(root.path)/sys/\(target)")
        }

        /// A module at that path under the kernel's drivers, which is loaded if it has a device.
        func add(_ path: String, driving device: String?, suppliers: [String] = []) throws {
            dependencies += "kernel/drivers/\(path).ko.xz: kernel/drivers/gpu/drm/drm.ko.xz\n"
            try Files.makeDirectory(root.path + "/lib/modules/6.6.0")
            try root.write(dependencies.utf8, to: "lib/modules/6.6.0/modules.dep")
            guard let device else { return }
            let name = path.pieces(separatedBy: "/").last!.replacingOccurrences(of: "-", with: "_")
            try link("devices/\(device)/driver", to: "bus/drivers/\(name)")
            try link("bus/drivers/\(name)/module", to: "module/\(name)")
            try link("bus/drivers/\(name)/device", to: "devices/\(device)")
            try link("module/\(name)/drivers/bus:\(name)", to: "bus/drivers/\(name)")
            try root.write("live".utf8, to: "sys/module/\(name)/initstate")
            for (index, supplier) in suppliers.enumerated() {
                try link("devices/\(device)/supplier:\(index)/supplier", to: "devices/\(supplier)")
            }
        }

        func modules() throws -> Set<String> {
            let result = try run(Project.root + "/Packaging/initramfs-modules", root.path)
            #expect(result.errors == "")
            return Set(result.output.split(separator: "\n").map(String.init))
        }
    }

    @Test func aPi4GetsTheBusToItsMonitor() throws {
        let board = Board()
        try board.add("gpu/drm/vc4/vc4", driving: "gpu")
        try board.add("i2c/busses/i2c-brcmstb", driving: "soc/fef04500.i2c")
        try board.add("gpu/drm/panel/panel-simple", driving: nil)
        try board.add("net/wireless/brcmfmac", driving: "soc/mmc/wifi")
        try board.link("class/drm/card1/device", to: "devices/gpu")
        #expect(try board.modules() == ["evdev", "vc4", "i2c_brcmstb"])
    }

    @Test func anIMX8GetsItsBridgeItsPanelAndWhatFeedsThem() throws {
        let board = Board()
        try board.add("gpu/drm/mxsfb/mxsfb", driving: "soc/lcdif", suppliers: ["soc/blk-ctrl"])
        try board.add("pmdomain/imx/imx8m-blk-ctrl", driving: "soc/blk-ctrl", suppliers: ["soc/lcdif"])
        try board.add("i2c/busses/i2c-imx", driving: "soc/i2c")
        try board.add(
            "gpu/drm/bridge/ti-sn65dsi83", driving: "soc/i2c/i2c-1/1-002c", suppliers: ["soc/i2c/i2c-1/1-0020"])
        try board.add("gpio/gpio-pca953x", driving: "soc/i2c/i2c-1/1-0020")
        try board.add("gpu/drm/panel/panel-lvds", driving: "panel")
        try board.add("video/backlight/pwm_bl", driving: "backlight")
        try board.add("pwm/pwm-imx27", driving: "soc/pwm")
        try board.add("input/touchscreen/goodix_ts", driving: "soc/i2c/i2c-1/1-005d")
        try board.add("rtc/rtc-pcf8563", driving: "soc/i2c/i2c-1/1-0051")
        try board.link("class/drm/card0/device", to: "devices/soc/lcdif")
        try board.link("class/input/input0/device", to: "devices/soc/i2c/i2c-1/1-005d")
        #expect(
            try board.modules() == [
                "evdev", "mxsfb", "imx8m_blk_ctrl", "i2c_imx", "ti_sn65dsi83", "gpio_pca953x", "panel_lvds", "pwm_bl",
                "pwm_imx27", "goodix_ts",
            ])
    }
}
