import SheenBase
import SheenSettings
import SheenSystem

/// `sheen daemon`, as the units and the initramfs start it.
package enum Service {
    /// `sheen.service` sets this variable. Unlike a flag, it outlasts a drop-in that changes the command.
    static var confinementVariable: String { "SHEEN_CONFINE" }

    /// Returns when the splash has ended, or when a daemon from the initramfs has become the service.
    /// - Parameter hasFlags: Whether settings were given that a daemon from the initramfs does not have.
    package static func run(_ settings: Settings, replacing: Bool, hasFlags: Bool, log: Log) throws(SheenError) {
        if ThisProcess.environment(confinementVariable) != nil {
            if replacing, !hasFlags, let adopter = Adopter(settings: settings) {
                do { return try adopter.adopt() } catch {
                    log.info("the daemon from the initramfs is replaced, as \(error.description)")
                }
            }
            confine(log: log)
            log.warnOfFailure(in: QuitUnit.forgetEarlierBoot)
        }
        try Daemon(settings, replacing: replacing, log: log).run()
    }

    static func confine(log: Log) {
        for failure in Confinement.enter() { log.warning("the daemon is not wholly confined: \(failure.description)") }
    }
}
