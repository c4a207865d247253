import SheenBase
import SheenSystem

/// The kernel's fbcon, which draws the terminals' text.
///
/// Whenever the active terminal goes into text mode, fbcon takes the screen, even from a DRM master. systemd, logind and
/// X all cause that, at moments that Sheen cannot foresee. While fbcon is detached, terminals work and draw nothing.
final class FramebufferConsole {
    private static var directory: String { "/sys/class/vtconsole" }

    private let environment: DisplayEnvironment
    private let record: CrashRecord?
    private(set) var isDetached: Bool = false

    init(_ environment: DisplayEnvironment) {
        self.environment = environment
        record = environment.record("fbcon")
    }

    /// Nil on a kernel that has none.
    var isBound: Bool? { fbcon.map(isBound) }

    /// It does nothing unless the change can be recorded, since a crash must not cost the console for good.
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
            // It comes back with the kernel's own font. This is the event on which distributions load theirs.
            if let fbcon { try environment.hardware.write("add", to: fbcon + "/uevent") }
        } catch {
            environment.problems.report(error.description)
        }
    }

    /// Takes on the duty to attach it from a process that has gone.
    func inherit() { isDetached = isDetached || record?.read() != nil }

    /// The directories of the kernel's console drivers.
    private var drivers: [String] { environment.hardware.names(in: Self.directory).map { Self.directory + "/" + $0 } }

    private var fbcon: String? { try? findFbcon() }

    /// Nil on a kernel that has none, which a name that cannot be read must not pass for.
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
        // That takes terminals only from the first driver, and on a PC that began in VGA text mode fbcon is the first
        // itself. There it gets them when the driver that has them lets go.
        for driver in drivers where !isBound(fbcon) && isBound(driver) {
            try environment.hardware.write("0", to: driver + "/bind")
        }
        guard isBound(fbcon) else { throw SheenError("the kernel did not give the console back to \(fbcon)") }
    }
}
