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
    var isBound: Bool? { path.map { environment.hardware.text(of: $0 + "/bind") == "1" } }

    /// It does nothing unless the change can be recorded, since a crash must not cost the console for good.
    func detach() {
        guard !isDetached, let record, isBound == true else { return }
        do {
            try record.write("detached")
            try write("0", to: "bind")
            isDetached = true
        } catch {
            record.remove()
            environment.problems.report("\(error.description); console text may show between two programs")
        }
    }

    func attach() {
        guard isDetached else { return }
        do {
            try insistently { () throws(SheenError) in try write("1", to: "bind") }
            isDetached = false
            record?.remove()
            // It comes back with the kernel's own font. This is the event on which distributions load theirs.
            try write("add", to: "uevent")
        } catch {
            environment.problems.report(error.description)
        }
    }

    /// Takes on the duty to attach it from a process that has gone.
    func inherit() { isDetached = isDetached || record?.read() != nil }

    private var path: String? {
        environment.hardware.names(in: Self.directory).map { Self.directory + "/" + $0 }.first {
            environment.hardware.text(of: $0 + "/name")?.hasSuffix("frame buffer device") == true
        }
    }

    private func write(_ value: String, to attribute: String) throws(SheenError) {
        if let path { try environment.hardware.write(value, to: path + "/" + attribute) }
    }
}
