import SheenSystem

/// What a bug report needs about the machine around its displays.
struct MachineReport {
    private static var kernelOptions: [String] {
        ["video=", "vga=", "fbcon=", "console=", "sheen.", "nosplash", "nomodeset", "drm", "vt."]
    }

    let environment: DisplayEnvironment

    private var hardware: any Hardware { environment.hardware }

    var lines: [String] { [machine, kernel, console] + backlights + deferred }

    private var machine: String {
        // A device tree's strings each end in NUL.
        let board: [String] = ["model", "compatible"].compactMap {
            hardware.text(of: "/sys/firmware/devicetree/base/" + $0)
        }
        .flatMap { $0.pieces(separatedBy: "\0") }
        let computer: [String] = ["sys_vendor", "product_name"].compactMap {
            hardware.text(of: "/sys/class/dmi/id/" + $0)
        }
        let names: [String] = (board + computer).filter { !$0.isEmpty }
        return "Machine: " + (names.isEmpty ? "unknown" : names.joined(separator: ", "))
    }

    /// The kernel's version and its options about displays. Other options are left out, since they may hold secrets.
    private var kernel: String {
        let options: [String] = environment.commandLine.kernelWords.filter { word in
            Self.kernelOptions.contains { word.hasPrefix($0) }
        }
        return (["Kernel:", hardware.text(of: "/proc/sys/kernel/osrelease") ?? "unknown"] + options).joined(
            separator: " ")
    }

    private var console: String {
        guard let active = hardware.text(of: "/sys/class/tty/tty0/active") else {
            return "Console: no virtual terminals"
        }
        let fbcon: String = FramebufferConsole(environment).isBound.map { $0 ? "attached" : "detached" } ?? "not in use"
        return "Console: \(active) is active; fbcon is \(fbcon)"
    }

    private var backlights: [String] {
        let lines: [String] = Backlights(environment).lights.map {
            "Backlight: \($0.name), at \($0.level) of \($0.maximum), \($0.isPowered ? "on" : "off")"
        }
        return lines.isEmpty ? ["Backlight: none"] : lines
    }

    /// The devices whose probe is deferred, such as a display whose panel, bridge or regulator has no driver yet. The
    /// list needs debugfs.
    private var deferred: [String] {
        (hardware.text(of: "/sys/kernel/debug/devices_deferred") ?? "").pieces(separatedBy: "\n").filter { !$0.isEmpty }
            .map { "Waiting for another driver: " + $0.trimmed }
    }
}
