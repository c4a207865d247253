import Sheen

/// The other end of the setup example's socket, in a folder with its logo.
final class SetupService {
    static let example = Project.root + "/Examples/Setup"

    let directory: TemporaryDirectory
    private let process: Program

    var socket: String { directory.path + "/wifi.sock" }

    /// Runs the example's own stand-in, as its README does.
    init() throws {
        directory = try TemporaryDirectory()
        try run("cp", Self.example + "/logo.png", Self.example + "/wifi-service", directory.path)
        process = try Program([
            "env", "-C", directory.path, "socat", "UNIX-LISTEN:wifi.sock,fork", "EXEC:./wifi-service",
        ])
        try eventually("the service's socket") { (try? FileDescriptor.connect(to: socket)) != nil }
    }
}
