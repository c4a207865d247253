import SheenBase
import SheenSystem
import SheenValues

/// What the back ends share.
package final class DisplayEnvironment {
    let options: DisplayOptions
    let loop: EventLoop
    let problems: ProblemLog
    let hardware: any Hardware
    let cards: any CardOpener
    let commandLine: KernelCommandLine
    /// Nil in an application, which keeps its cards and has no advice for programs that want them.
    var tenure: CardTenure?
    /// Asks for a scan of all devices, outside the current call.
    var requestScan: () -> Void = {}
    /// Called when a display that was not showing our picture has begun to.
    var didLight: () -> Void = {}

    private let recordPrefix: String?

    /// - Parameter recordPrefix: The start of the paths of files that let ``recoverFromCrash(onlyIfRecorded:)`` work.
    package init(
        _ options: DisplayOptions, loop: EventLoop, log: Log, hardware: any Hardware = RealHardware(),
        cards: (any CardOpener)? = nil, recordPrefix: String? = nil
    ) {
        self.options = options
        self.loop = loop
        self.hardware = hardware
        self.cards = cards ?? LibDRM(on: hardware)
        self.recordPrefix = recordPrefix
        problems = ProblemLog(log)
        commandLine = KernelCommandLine(options.usesHardware ? hardware.text(of: "/proc/cmdline") ?? "" : "")
    }

    /// Restores the backlights and the text console that an earlier process left changed.
    /// - Parameter onlyIfRecorded: Leaves the console alone if that process exited cleanly.
    package func recoverFromCrash(onlyIfRecorded: Bool) throws(SheenError) {
        Backlights(self).recover()
        try Console(self).recover(onlyIfRecorded: onlyIfRecorded)
    }

    func record(_ name: String) -> CrashRecord? { recordPrefix.map { CrashRecord(path: $0 + "." + name) } }

    /// The rotation in the options, else the text console's. As in the kernel, `video=` adds to a panel's mounting.
    func rotation(of connector: String?, mounted mounting: Rotation = .upright) -> Rotation {
        if let rotation = options.rotation { return rotation }
        if mounting == .upright, let rotation = commandLine.consoleRotation { return rotation }
        return mounting.adding(commandLine.rotation(of: connector) ?? .upright)
    }
}
