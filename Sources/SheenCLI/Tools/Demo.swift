import SheenClient
import SheenCommandLine
import SheenDisplay
import SheenPaths
import SheenRunner
import SheenSettings

/// `sheen demo`: plays the tour through a real daemon and its socket.
struct Demo {
    private let arguments: Arguments
    private let size: PixelSize
    private let theme: String

    init(_ arguments: Arguments) throws(Exit) {
        self.arguments = arguments
        theme = arguments["theme"] ?? "default"
        do {
            for name in ["theme", "size", "output"] { try arguments.forbid("script", with: name) }
            size = try arguments.size()
        } catch {
            throw .misuse(error)
        }
        do { _ = try ThemeLibrary().load(theme) } catch { throw .failure(error) }
    }

    func run() throws(Exit) {
        if arguments.has("script") {
            return try StandardOutput.write(Tour.scenes.flatMap { $0.lines }.joined(separator: "\n"))
        }
        let directory: String
        do { directory = try Files.makeTemporaryDirectory() } catch { throw .failure(error) }
        let socket: String = directory + "/sheen.sock"
        defer {
            Log.standardError.warnOfFailure { () throws(SheenError) in
                try IDRecord(socket: socket).remove()
                try Files.remove(directory)
            }
        }

        if !arguments.has("size") && !arguments.has("output") {
            if try canOpenWindow(), try tour(on: "window", at: socket, savingIn: nil) { return }
            if try tour(on: "auto", at: socket, savingIn: nil) { return }
            try StandardOutput.write("No screen is free, so the tour is saved as pictures.")
        }
        _ = try tour(on: "memory:" + size.text, at: socket, savingIn: arguments["output"] ?? "sheen-demo")
    }

    /// Whether a window can be opened. If there is a desktop but no window, this prints the reason.
    private func canOpenWindow() throws(Exit) -> Bool {
        guard WindowDisplay.hasDesktop else { return false }
        do { try WindowDisplay.checkAvailable() } catch {
            try StandardOutput.write("The tour has no window: \(error.description)")
            return false
        }
        return true
    }

    /// False if there was no display.
    private func tour(on display: String, at socket: String, savingIn folder: String?) throws(Exit) -> Bool {
        let daemon: ChildProcess
        do {
            if let folder { try Files.makeDirectory(folder) }
            daemon = try ChildProcess(
                "/proc/self/exe",
                arguments: ["daemon", "--socket", socket, "--display", display, "--theme", theme, "--keyboard", "yes"])
        } catch {
            throw .failure(error)
        }
        defer {
            daemon.terminate()
            // The daemon is only reaped. Its status does not matter.
            _ = try? daemon.wait()
        }
        var hasBegun = false
        do throws(ClientError) {
            // The socket's file is there a moment before the daemon listens at it.
            for _ in 0..<500 {
                guard (try? DaemonConnection(to: socket)) == nil else { break }
                ThisProcess.sleep(seconds: 0.01)
            }
            let asker = try DaemonConnection(to: socket)
            let connection = try DaemonConnection(to: socket)
            try connection.perform(.sync)
            guard try connection.perform(.status)?["displays"].elements.isEmpty == false else { return false }
            hasBegun = true
            for (index, scene) in Tour.scenes.enumerated() {
                try play(scene.lines, through: connection, askingOn: asker)
                guard let folder else { continue }
                let path = "\(folder)/\(index < 9 ? "0" : "")\(index + 1)-\(scene.name).png"
                let picture: [UInt8] = try connection.screenshot()
                do throws(SheenError) {
                    try PictureOutput(path: path).write(picture)
                    try FileDescriptor.standardOutput.writeLine(path)
                } catch {
                    throw .refused(Refusal(.unavailable, error.description))
                }
            }
            return true
        } catch {
            // The window has been closed, which takes the daemon and its socket away in good order.
            if display == "window" && hasBegun && Files.kind(of: socket) == nil { return true }
            throw .unreachable(error)
        }
    }

    private func play(_ lines: [String], through connection: DaemonConnection, askingOn asker: DaemonConnection)
        throws(ClientError)
    {
        for line in lines {
            // A `sleep` with a mistake is refused below, as an unknown command.
            if let seconds = try? ScriptPlayer.sleep(in: line) {
                ThisProcess.sleep(seconds: seconds)
                continue
            }
            let command: Command?
            do { command = try Command.parse(line: Array(line.utf8)) } catch { throw .refused(error) }
            if case .open(.prompt)? = command {
                // The tour itself will answer, so it must not wait for the reply.
                do { try asker.socket.writeLine(line) } catch { throw .noAnswer(error.description) }
            } else if let command {
                try connection.perform(command)
            }
        }
    }
}
