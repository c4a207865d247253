import Sheen

/// A first-boot screen's state, and what changes it.
///
/// A service sends `network NAME`, `joined` or `failed REASON`, and takes `join NAME` with a tab and the password.
public final class Setup {
    enum Step: Int { case language, network, password, done }

    let logo: Image
    var language: Int = 0
    var network: String?
    @State var password: String = ""
    private(set) var step: Step = .language { didSet { (password, problem) = ("", "") } }
    private(set) var networks: [String] = []
    private(set) var problem: String = ""
    /// How much of the memory has been checked, from 0 to 1.
    public private(set) var checked: Double = 0

    private let socket: String
    private var service: EventLoop.LineSocket?

    /// Takes the paths of a PNG file and of the service's socket.
    public init(logo: String, socket: String) throws(SheenError) {
        self.logo = try Image(file: logo)
        self.socket = socket
    }

    /// Shows itself on every screen, and starts the check.
    public func install(in application: Application) throws(SheenError) {
        var theme = Theme.light
        theme.accent = Color(hex: 0xFFB81C)
        application.theme = theme
        application.show { [self] in page(for: self) }

        service = try application.loop.connect(to: socket) { [self] line in receive(line) }
        service?.onClose = { [self] _ in receive("failed The network service has stopped.") }
        let progress = try application.loop.mailbox(of: Double?.self) { [self] fraction in
            if let fraction { checked = fraction } else { receive("failed The memory is faulty.") }
        }
        try EventLoop.startThread {
            for pattern in UInt8(1)...50 {
                let isSound = [UInt8](repeating: pattern, count: 1 << 16).allSatisfy { $0 == pattern }
                guard progress.post(isSound ? Double(pattern) / 50 : nil), isSound else { return }
            }
        }
    }

    func proceed() {
        guard step == .password, let network else {
            step = Step(rawValue: step.rawValue + 1) ?? step
            return
        }
        problem = ""
        do { try service?.send("join \(network)\t\(password)") } catch { problem = error.description }
    }

    func goBack() { step = Step(rawValue: step.rawValue - 1) ?? step }

    private func receive(_ line: String) {
        let argument = String(line.drop { $0 != " " }.dropFirst())
        if line.hasPrefix("network ") && !networks.contains(argument) { networks.append(argument) }
        if line.hasPrefix("failed ") { problem = argument }
        if line == "joined" { step = .done }
    }
}
