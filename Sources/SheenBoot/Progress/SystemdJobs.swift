import SheenBase
import SheenSystem

/// A boot by systemd, which counts its own jobs.
final class SystemdJobs: BootSource {
    static var libraryName: String { "libsystemd.so.0" }

    private let library: DynamicLibrary
    private var bus: SystemdBus?

    init(_ library: DynamicLibrary) throws(SheenError) {
        self.library = library
        bus = try SystemdBus(library)
    }

    func poll() -> BootReport {
        let jobsDone = try? bus?.progress()
        // systemd hangs up when it executes itself again.
        if jobsDone == nil { bus = try? SystemdBus(library) }
        let jobs = (bus?.finishedJobs() ?? []).filter { !$0.unit.hasSuffix(".device") }
        return BootReport(
            jobsDone: jobsDone ?? 0, lines: jobs.map { $0.result == "done" ? $0.unit : "\($0.unit): \($0.result)" })
    }
}
