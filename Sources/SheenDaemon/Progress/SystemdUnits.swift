import SheenBase
import SheenSystem

/// A boot by systemd, as it shows in /run. Asking systemd would make it work, on the one core that a boot waits for.
///
/// For the journal's sake, systemd keeps a link there for each unit that has started a process, until that unit stops.
package final class SystemdUnits {
    private static var links: String { "/run/systemd/units" }
    /// Units that start only once sysinit.target has been reached.
    private static var afterSysinit: [String] {
        ["dbus.service", "dbus-broker.service", "systemd-logind.service", "systemd-user-sessions.service"]
    }
    /// The share of a boot that comes before sysinit.target.
    private static var earlyShare: Double { 0.6 }

    private let hardware: any Hardware
    private var seen: [String] = []
    private lazy var early: [String] = wanted(by: ["sysinit"])
    private lazy var late: [String] = wanted(by: ["multi-user", "graphical"])

    package init(on hardware: any Hardware) { self.hardware = hardware }

    /// - Parameter countingJobs: False if the bar goes by the clock.
    package func poll(countingJobs: Bool) -> BootReport {
        let names = hardware.names(in: Self.links).compactMap { $0.after("invocation:") }
        let news = names.filter { !seen.contains($0) }
        seen += news
        return BootReport(jobsDone: countingJobs && !seen.isEmpty ? jobsDone : nil, lines: news)
    }

    /// A unit whose condition fails leaves no link. So this counts low, and catches up at sysinit.target.
    private var jobsDone: Double {
        func share(of units: [String]) -> Double { Double(units.count(where: seen.contains)) / Double(units.count + 1) }
        guard Self.afterSysinit.contains(where: seen.contains) else { return Self.earlyShare * share(of: early) }
        return Self.earlyShare + (1 - Self.earlyShare) * share(of: late)
    }

    private func wanted(by targets: [String]) -> [String] {
        var units: [String] = []
        for root in ["/etc", "/lib"] {
            for target in targets { units += hardware.names(in: "\(root)/systemd/system/\(target).target.wants") }
        }
        return units.filter { $0.hasSuffix(".service") || $0.hasSuffix(".mount") }
    }
}
