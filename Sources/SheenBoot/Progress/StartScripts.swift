import SheenBase
import SheenDaemon
import SheenSystem

/// A boot by BusyBox's init, SysV init or OpenRC. None of them reports progress, so it is inferred from running
/// processes or OpenRC's state files.
package final class StartScripts {
    private static var openRCState: String { "/run/openrc" }

    private let hardware: any Hardware
    private let isOpenRC: Bool
    /// The names of the scripts that this boot will run. Except under OpenRC, they are in the order in which they run.
    private let planned: [String]
    private var seen: [String] = []
    /// How often each process has been looked at.
    private var looks: [String: Int] = [:]

    package init(on hardware: any Hardware) {
        self.hardware = hardware
        isOpenRC = !hardware.names(in: Self.openRCState).isEmpty
        planned = isOpenRC ? Self.services(on: hardware) : Self.numberedScripts(on: hardware)
    }

    package func poll() -> BootReport {
        let commands = newCommands()
        let names = isOpenRC ? endedServices() : commands.flatMap { $0.compactMap(Self.script) }
        let news = planned.filter { names.contains($0) && !seen.contains($0) }
        seen += news
        // A short script can run between two polls, but every script before the furthest one seen has run.
        let count = isOpenRC ? seen.count : planned.lastIndex(where: seen.contains) ?? 0
        return BootReport(
            jobsDone: planned.isEmpty ? nil : Double(count) / Double(planned.count + 1), lines: news,
            needsConsole: commands.contains { Files.name(of: $0[0]) == "sulogin" })
    }

    private static func services(on hardware: any Hardware) -> [String] {
        ["sysinit", "boot", "default"].flatMap { hardware.names(in: "/etc/runlevels/" + $0) }
    }

    /// Debian and Yocto have a folder for each runlevel, and Buildroot has one for all.
    private static func numberedScripts(on hardware: any Hardware) -> [String] {
        func scripts(in folder: String) -> [String] { hardware.names(in: folder).ordered(by: <).compactMap(unnumbered) }
        let entries = (hardware.text(of: "/etc/inittab") ?? "").pieces(separatedBy: "\n").map {
            $0.trimmed.pieces(separatedBy: ":")
        }
        let entry = entries.first { $0.count > 2 && $0[2] == "initdefault" && !$0[0].hasPrefix("#") }
        // BusyBox's init has no runlevels, and Yocto then runs the scripts of the fifth.
        let byRunlevel = scripts(in: "/etc/rcS.d") + scripts(in: "/etc/rc\(entry?[1] ?? "5").d")
        return byRunlevel.isEmpty ? scripts(in: "/etc/init.d") : byRunlevel
    }

    /// `network` for `S40network`.
    private static func unnumbered(_ name: String) -> String? {
        let isNumbered =
            name.hasPrefix("S") && name.utf8.count > 3 && name.utf8.dropFirst().prefix(2).allSatisfy { $0.isDigit }
        return isNumbered ? String(utf8: name.utf8.dropFirst(3)) : nil
    }

    private static func script(at word: String) -> String? {
        guard word.hasPrefix("/etc/init.d/") || word.hasPrefix("/etc/rc") else { return nil }
        return unnumbered(Files.name(of: word)) ?? Files.name(of: word)
    }

    private func endedServices() -> [String] {
        ["started", "inactive", "failed"].flatMap { hardware.names(in: Self.openRCState + "/" + $0) }
    }

    /// The command line of each new process. It is read in two polls, since at first a process may still be a fork of
    /// its parent.
    private func newCommands() -> [[String]] {
        let processes = hardware.names(in: "/proc").filter { UInt32($0) != nil }
        let earlier = looks
        looks = [:]
        for process in processes { looks[process] = min(earlier[process] ?? 0, 2) + 1 }
        return processes.filter { earlier[$0] ?? 0 < 2 }.compactMap {
            hardware.text(of: "/proc/\($0)/cmdline")?.pieces(separatedBy: "\0")
        }
    }
}
