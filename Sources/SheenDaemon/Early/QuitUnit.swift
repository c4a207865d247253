internal import COnDemand
import SheenBase
import SheenSystem

/// `sheen-quit.service`, which takes a shell and `systemctl` to find out whether a unit waits for it. In most boots none
/// does, and a process that is running anyway can spare it that.
enum QuitUnit {
    /// The unit is skipped if this file exists.
    private static var mark: String { "/run/sheen/unawaited" }
    private static var object: String { "/org/freedesktop/systemd1/unit/sheen_2dquit_2eservice" }
    private static var alwaysLater: [String] { ["sheen-boot-end.service", "shutdown.target"] }

    static func skipIfUnawaited() throws(SheenError) {
        if try laterUnits().allSatisfy(alwaysLater.contains) { try Files.write([], to: mark, mode: 0o644) }
    }

    /// A soft reboot keeps /run, and may bring other units.
    static func forgetEarlierBoot() throws(SheenError) { try Files.removeIfPresent(mark) }

    /// The units that are ordered after it. This goes straight to systemd, as there is no bus daemon yet.
    private static func laterUnits() throws(SheenError) -> [String] {
        let library = try DynamicLibrary("libsystemd.so.0").functions(sheen_bind_sd_bus)
        var bus: OpaquePointer?
        defer { _ = library.sd_bus_close_unref(bus) }
        try check(library.sd_bus_new(&bus))
        try check(library.sd_bus_set_address(bus, "unix:path=/run/systemd/private"))
        try check(library.sd_bus_start(bus))
        // The list is not freed, since the process ends next.
        var list: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>?
        try check(
            library.sd_bus_get_property_strv(
                bus, "org.freedesktop.systemd1", object, "org.freedesktop.systemd1.Unit", "Before", nil, &list))
        var names: [String] = []
        while let name = list?[names.count] { names.append(String(cString: name)) }
        return names
    }

    private static func check(_ result: Int32) throws(SheenError) {
        guard result >= 0 else { throw SheenError("cannot talk to systemd", Errno(-result)) }
    }
}
