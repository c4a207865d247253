import SheenBase
import SheenSettings
import SheenSystem

/// The start of `sheen.service` in a boot whose initramfs has left a daemon running. It makes that daemon the unit's main
/// process, so that systemd watches, restarts and stops it as if it had started it.
struct Adopter {
    /// A daemon that says nothing for so many seconds is left to be replaced, which kills it if it hangs.
    private static var timeout: Double { 3 }
    private static var progressUnit: String { "sheen-boot-progress.service" }

    private let settings: Settings
    private let daemon: FileDescriptor

    /// Nil if no daemon is waiting to be adopted.
    init?(settings: Settings) {
        guard let daemon = try? FileDescriptor.connect(to: Adoption.path(besides: settings.socket)) else { return nil }
        self.daemon = daemon
        self.settings = settings
    }

    /// - Throws: Why that daemon cannot go on, and has to be replaced.
    func adopt() throws(SheenError) {
        // Whatever comes of this, the offer is used up, and a daemon that is replaced cannot reach the path.
        try Files.removeIfPresent(Adoption.path(besides: settings.socket))
        let process = try daemon.peer().process
        if let change = Origin(JSON(parsing: try readLine()) ?? .null).change(given: settings) {
            throw SheenError("the initramfs is older than \(change)")
        }
        // A drop-in may have given the unit a sandbox or a user, which the daemon would be outside of.
        guard let own = ProcessStatus(of: ThisProcess.id), ProcessStatus(of: process)?.isAsFree(as: own) == true else {
            throw SheenError("the unit has restrictions of its own")
        }
        guard let listener = Listener.passedSocket(as: settings.socket) else {
            throw SheenError("sheen.socket is not at \(settings.socket)")
        }
        try Self.moveIntoThisUnit(process)
        // The unit for the boot's progress would do the same, at the cost of a process.
        if !Self.isCustomised(Self.progressUnit) { try BootRecord(socket: settings.socket).create() }
        try Adoption(listener: listener).send(to: daemon)
        let refusal = try readLine()
        guard refusal.isEmpty else { throw SheenError(String(utf8: refusal)) }
        try ServiceManager.send("MAINPID=\(process)\nREADY=1")
        // If this fails, sheen-quit.service finds out for itself.
        try? QuitUnit.skipIfUnawaited()
    }

    private func readLine() throws(SheenError) -> [UInt8] {
        var bytes: [UInt8] = []
        while bytes.last != 0x0A {
            guard try !daemon.wait(for: .readable, timeout: Self.timeout).isEmpty,
                let more = try daemon.read(upTo: 4096), !more.isEmpty
            else { throw SheenError("it does not answer") }
            bytes += more
        }
        return bytes.dropLast()
    }

    private static func moveIntoThisUnit(_ process: Int32) throws(SheenError) {
        let groups = String(utf8: try Files.read("/proc/self/cgroup", limit: 65_536)).trimmed
        guard let group = groups.after("0::") else { throw SheenError("the control groups are of version 1") }
        let members = try FileDescriptor.open("/sys/fs/cgroup\(group)/cgroup.procs", for: .writeWithoutWaiting)
        try members.writeLine(String(process))
    }

    /// Whether a unit is masked, replaced or has drop-ins, on this machine or for this boot.
    private static func isCustomised(_ unit: String) -> Bool {
        ["/etc/systemd/system/", "/run/systemd/system/", "/run/systemd/generator.early/"].contains { folder in
            Files.kind(of: folder + unit) != nil || Files.kind(of: folder + unit + ".d") != nil
        }
    }
}
