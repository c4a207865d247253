import SheenBase
import SheenSystem

/// The sockets that the daemon is reached at: its clients', and the one for its successor.
///
/// A socket whose file is deleted, or is covered by a mount, is made again, since nothing could otherwise end the
/// splash.
final class Sockets {
    private static var clientMode: UInt32 { 0o660 }
    /// Lets whoever is deleting files finish, and systemd put its own socket in the place of ours.
    private static var repairDelay: Double { 0.1 }

    /// Called when a socket has been made again.
    var onRepair: (() -> Void)?
    /// Called when a file beside the sockets has been written or removed.
    var onFolderChange: (() -> Void)?

    private let folder: String
    private let loop: EventLoop
    private let log: Log
    private let problems: ProblemLog
    private let replacement: Listener
    private var forClients: [Listener]
    private var retired: [Listener] = []
    private var acceptors: [Acceptor] = []
    private var admitClient: (FileDescriptor) -> Void = { _ in }
    private var admitSuccessor: (FileDescriptor) -> Void = { _ in }
    /// The directory is held open, because a daemon from the initramfs loses the path to it.
    private var watched: (directory: FileDescriptor, monitor: DirectoryMonitor)?
    private var mountWatch: EventLoop.Watch?
    private lazy var repairTimer: EventLoop.Timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in repair() }

    /// A second daemon is refused here.
    /// - Parameters:
    ///   - group: For the clients' socket.
    ///   - holder: The process that held the clients' socket for a daemon which has just been replaced.
    init(at path: String, replacementPath: String, group: UInt32?, displacing holder: Int32?, loop: EventLoop, log: Log)
        throws(SheenError)
    {
        folder = Files.directory(of: path)
        self.loop = loop
        self.log = log
        problems = ProblemLog(log)
        forClients = try Self.listenForClients(at: path, group: group, displacing: holder, log: log)
        // This comes second, since merely connecting to a running daemon's replacement socket would make it give way.
        replacement = try Listener(at: replacementPath, mode: 0o600, log: log)
    }

    func serve(clients: @escaping (FileDescriptor) -> Void, successor: @escaping (FileDescriptor) -> Void)
        throws(SheenError)
    {
        admitClient = clients
        admitSuccessor = successor
        try accept()
        watchFolder()
    }

    /// Repairs the sockets when a mount covers them, since the daemon may have started before init has mounted /run.
    func followMounts(on hardware: RealHardware) {
        // Without /proc the mounts cannot be watched, but then no init has started that would mount anything.
        guard let table = try? hardware.openMountTable() else { return }
        problems.reportFailure { () throws(SheenError) in
            mountWatch = try EventLoop.Watch(table, for: .urgent, on: loop) { [unowned(unsafe) self] _ in
                if isCovered { repair() }
            }
        }
    }

    /// Goes over to the socket that systemd has put in the place of the clients', once this process has entered the real
    /// root. The old socket is still served, as clients may be queued at it.
    func takeOver(_ socket: FileDescriptor, group: UInt32?) {
        let path = forClients[0].path
        for listener in forClients { listener.disown() }
        retired += forClients
        forClients = [Listener(passed: socket, for: path, mode: Self.clientMode, group: group, log: log)]
        mountWatch = nil
        problems.reportFailure(in: accept)
        watchFolder()
    }

    /// Frees the paths, so that a client that is told of the exit can start a new daemon at once.
    func close(removingFiles: Bool) {
        watched = nil
        mountWatch = nil
        repairTimer.deadline = nil
        acceptors = []
        for listener in retired + forClients + [replacement] { listener.close(removingFile: removingFiles) }
    }

    private static func listenForClients(at path: String, group: UInt32?, displacing holder: Int32?, log: Log)
        throws(SheenError)
        -> [Listener]
    {
        guard Listener.isPassed, let socket = FileDescriptor.adoptListener(Listener.passedNumber) else {
            return [try Listener(at: path, mode: clientMode, group: group, displacing: holder, log: log)]
        }
        let passed = Listener(passed: socket, for: path, mode: clientMode, group: group, log: log)
        guard passed.path != path else { return [passed] }
        // Clients go by the `socket` setting, which the socket unit may not follow.
        do {
            return [passed, try Listener(at: path, mode: clientMode, group: Files.group(of: passed.path), log: log)]
        } catch {
            log.warning(error.description)
            return [passed]
        }
    }

    private func accept() throws(SheenError) {
        acceptors = []
        for listener in retired + forClients + [replacement] {
            guard let socket = listener.socket else { continue }
            let admit = listener === replacement ? admitSuccessor : admitClient
            acceptors.append(try Acceptor(socket, on: loop, log: log, admit: admit))
        }
    }

    private func watchFolder() {
        // An abstract socket has no file.
        guard !replacement.path.hasPrefix("@") else { return }
        do throws(SheenError) {
            let monitor = try DirectoryMonitor(folder, loop: loop) { [unowned(unsafe) self] in
                if !missing.isEmpty { repairTimer.fire(after: Self.repairDelay) }
                onFolderChange?()
            }
            watched = (try FileDescriptor.open(folder, for: .read), monitor)
        } catch {
            problems.report("\(error.description); a socket that is deleted will not come back")
        }
    }

    private var namesInFolder: [String] { Files.names(in: folder, anchor: watched?.directory) }

    private var missing: [Listener] {
        // Every saving of the state comes through here, so the folder is listed only if a path leads nowhere.
        (forClients + [replacement]).filter { listener in
            Files.kind(of: listener.path) == nil && Files.directory(of: listener.path) == folder
                && !namesInFolder.contains(Files.name(of: listener.path))
        }
    }

    /// As after switch-root: the directory is still there with its other files, but its path leads nowhere.
    private var isOutOfReach: Bool { !Files.isDirectory(folder) && !namesInFolder.isEmpty }

    /// Whether the folder's path now leads into a file system that has been mounted since.
    private var isCovered: Bool {
        guard let own = watched?.directory.identity?.device, folder.hasPrefix("/") else { return false }
        var nearest = folder
        while nearest != "/" && !Files.isDirectory(nearest) { nearest = Files.directory(of: nearest) }
        // After switch-root the path ends in the emptied initramfs, where no client would look, so that does not count.
        return ![own, Files.identity(of: "/")?.device].contains(Files.identity(of: nearest)?.device)
    }

    private func repair() {
        let isCovered = isCovered
        let listeners = isCovered ? forClients + [replacement] : missing
        guard !listeners.isEmpty, isCovered || !isOutOfReach else { return }
        problems.reportFailure { () throws(SheenError) in
            for listener in listeners {
                if !isCovered { log.warning("\(listener.path) has been deleted; making it again") }
                try listener.listen(log: log)
            }
            watchFolder()
        }
        problems.reportFailure(in: accept)
        onRepair?()
    }
}
