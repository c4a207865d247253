import SheenBase
import SheenSystem

/// What `sheen.service` gives the daemon from the initramfs, to make that daemon its main process.
struct Adoption {
    /// The variables that a service gets from systemd, and that the daemon reads.
    private static var variables: [String] { ["NOTIFY_SOCKET", "WATCHDOG_USEC", "JOURNAL_STREAM"] }

    /// The path of the whole program.
    let program: String
    let root: FileDescriptor
    /// The clients' socket, which systemd has made.
    let listener: FileDescriptor
    private let log: FileDescriptor
    private let values: [String?]

    /// The socket at which the daemon from the initramfs waits for this.
    static func path(besides socket: String) -> String { socket + ".adopt" }

    /// What this process has been given as the service.
    init(listener: FileDescriptor) throws(SheenError) {
        program = Files.absolute(String(utf8: ThisProcess.rawArguments[0]))
        root = try FileDescriptor.open("/", for: .read)
        self.listener = listener
        log = .standardError
        values = Self.variables.map(ThisProcess.environment)
    }

    init(receivingFrom socket: FileDescriptor) throws(SheenError) {
        var files: [FileDescriptor] = []
        let json = JSON(parsing: try socket.read(upTo: 16_384, receiving: &files) ?? []) ?? .null
        guard files.count == 3, let path = json["program"].string else { throw SheenError("no adoption was offered") }
        program = path
        (root, listener, log) = (files[0], files[1], files[2])
        values = Self.variables.indices.map { json["values"].elements.dropFirst($0).first?.string }
    }

    func send(to socket: FileDescriptor) throws(SheenError) {
        let json = JSON(["program": JSON(program), "values": .array(values.map { JSON($0) })])
        try socket.write(Array(json.text.utf8), passing: [root, listener, log], timeout: 1)
    }

    /// Gives this process the service's log and environment.
    func takeSurroundings() {
        ThisProcess.install(log, as: FileDescriptor.standardError.number)
        for (name, value) in zip(Self.variables, values) { ThisProcess.setEnvironment(name, to: value) }
        for name in ["WATCHDOG_PID", Service.confinementVariable] { ThisProcess.setEnvironment(name, to: nil) }
    }
}
