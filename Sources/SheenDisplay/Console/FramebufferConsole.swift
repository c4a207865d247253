import SheenBase
import SheenSystem

/// The kernel's fbcon, which draws the terminals' text.
///
/// Whenever the active terminal goes into text mode, fbcon takes the screen, even from a DRM master. systemd, logind
/// and X all cause that, at moments that Sheen cannot foresee. While fbcon is detached, terminals work and draw
/// nothing.
final class FramebufferConsole {
    private static var directory: String { "/sys/class/vtconsole" }

    private let environment: DisplayEnvironment
    private let record: CrashRecord?
    private(set) var isDetached: Bool = false

    init(_ environment: DisplayEnvironment) {
        self.environment = environment
        record = environment.record("fbcon")
    }

    /// Whether fbcon is bound to the console. Nil on a kernel without fbcon.
    var isBound: Bool? { fbcon.map(isBound) }

    /// Unbinds fbcon, but only if the change can be recorded, since a crash must not lose the console for good.
    func detach() {
        guard !isDetached, let record, let fbcon, isBound(fbcon) else { return }
        do {
            try record.write("detached")
            try environment.hardware.write("0", to: fbcon + "/bind")
            isDetached = true
        } catch {
            record.remove()
            environment.problems.report("\(error.description); console text may show between two programs")
        }
    }

    func attach() {
        guard isDetached else { return }
        do {
            try retrying(bind)
            isDetached = false
            record?.remove()
            // fbcon comes back with the kernel's own font. Distributions load their font on this uevent.
            if let fbcon { try environment.hardware.write("add", to: fbcon + "/uevent") }
        } catch {
            environment.problems.report(error.description)
        }
    }

    /// Takes over the duty to reattach fbcon from an earlier process that left it detached.
    func inherit() { isDetached = isDetached || record?.read() != nil }

    /// The directories of the kernel's console drivers.
    private var drivers: [String] { environment.hardware.names(in: Self.directory).map { Self.directory + "/" + $0 } }

    private var fbcon: String? { try? findFbcon() }

    /// The sysfs directory of fbcon, or nil on a kernel without it. An unreadable driver name throws, so as not to be
    /// mistaken for that case.
    private func findFbcon() throws(SheenError) -> String? {
        for driver in drivers {
            guard let name = environment.hardware.text(of: driver + "/name") else {
                throw SheenError("cannot read \(driver)/name")
            }
            if name.hasSuffix("frame buffer device") { return driver }
        }
        return nil
    }

    private func isBound(_ driver: String) -> Bool { environment.hardware.text(of: driver + "/bind") == "1" }

    private func bind() throws(SheenError) {
        guard let fbcon = try findFbcon() else { return }
        try environment.hardware.write("1", to: fbcon + "/bind")
        // Binding takes terminals only from the first console driver, and on a PC that began in VGA text mode fbcon is
        // itself the first. There, fbcon gets the terminals when the driver that has them is unbound.
        for driver in drivers where !isBound(fbcon) && isBound(driver) {
            try environment.hardware.write("0", to: driver + "/bind")
        }
        guard isBound(fbcon) else { throw SheenError("the kernel did not give the console back to \(fbcon)") }
    }
}
