import Sheen
import SheenProtocol
import SheenRunner

/// Serves Plymouth's socket, and holds what its clients share: the passwords so far, and who waits for a key.
package final class PlymouthServer {
    package static var pidFile: String { "/run/plymouth/pid" }
    private static var passwordsKept: Int { 16 }
    private static var mostKeyButtons: Int { 6 }

    let runner: SplashRunner
    /// The theme from the settings.
    let theme: String
    private(set) var passwords: [WipedBytes] = []
    private var keyWatches: [(keys: String?, connection: PlymouthConnection)] = [] {
        didSet { runner.awaitedKeys = awaitedKeys }
    }
    private var connections: [PlymouthConnection] = []
    private var acceptor: Acceptor?
    private let problems: ProblemLog

    package init(at path: String = PlymouthRequest.socketPath, to runner: SplashRunner, theme: String, log: Log)
        throws(SheenError)
    {
        self.runner = runner
        self.theme = theme
        problems = ProblemLog(log)
        acceptor = try Acceptor(FileDescriptor.listen(at: path, mode: 0o600), on: runner.host.loop, log: log) {
            [unowned(unsafe) self] in
            admit($0)
        }
        runner.onUnusedKey = { [unowned(unsafe) self] in offer($0) }
    }

    deinit { runner.onUnusedKey = nil }

    /// Frees the socket's name for a successor. Connected clients stay connected, as `plymouth --wait` is waiting for
    /// the exit.
    package func stopListening() { acceptor = nil }

    func remember(_ password: WipedBytes) {
        passwords = passwords.filter { $0 != password }.suffix(Self.passwordsKept - 1) + [WipedBytes(password)]
    }

    func watch(keys: String?, for connection: PlymouthConnection) {
        guard keyWatches.count < Limit.clients else { return connection.reply(.noAnswer) }
        keyWatches.append((keys, connection))
    }

    func ignore(keys: String?) {
        if let index = keyWatches.firstIndex(where: { $0.keys == keys }) {
            keyWatches.remove(at: index).connection.reply(.noAnswer)
        }
    }

    func forget(_ connection: PlymouthConnection) {
        keyWatches.removeAll { $0.connection === connection }
        connections.removeAll { $0 === connection }
    }

    /// One key for each awaited letter, whether its capital is awaited too or not. Enter comes last, and stands for any
    /// key.
    private var awaitedKeys: [Key] {
        let scalars = keyWatches.flatMap { Array(($0.keys ?? "\n").unicodeScalars) }
        var letters: [Unicode.Scalar] = []
        for scalar in scalars where !scalar.isControl && scalar != " " && letters.count < Self.mostKeyButtons {
            if !letters.contains(where: { String($0).asciiLowercased == String(scalar).asciiLowercased }) {
                letters.append(scalar)
            }
        }
        let goOn: [Key] = scalars.contains("\n") ? [.enter] : scalars.contains(" ") ? [.character(" ")] : []
        return letters.map { .character($0) } + goOn
    }

    private func admit(_ socket: FileDescriptor) {
        let connection: PlymouthConnection
        do { connection = try PlymouthConnection(socket, of: self) } catch { return problems.report(error.description) }
        // Anyone can connect to an abstract socket, so others must not be able to crowd root out.
        let peers: [PlymouthConnection] = connections.filter { $0.isRoot == connection.isRoot }
        if peers.count < (connection.isRoot ? Limit.clients : 8) { connections.append(connection) }
    }

    private func offer(_ key: Key) {
        let typed: Unicode.Scalar
        switch key {
        case .character(let scalar): typed = scalar
        case .enter: typed = "\n"
        default: return
        }
        guard let index = keyWatches.firstIndex(where: { $0.keys?.unicodeScalars.contains(typed) ?? true }) else {
            return
        }
        keyWatches.remove(at: index).connection.reply(.answer, WipedBytes(typed.utf8))
    }
}
