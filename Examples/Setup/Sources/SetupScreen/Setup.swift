import Sheen

/// A first-boot screen. It keeps the state, and every screen has a view that shows it.
///
/// A service sends `network NAME`, `joined` or `failed REASON`, and takes `join NAME` with a tab and the password.
public final class Setup {
    enum Step: Int { case language, network, password, done }

    let logo: Image
    var step: Step = .language { didSet { update() } }
    var language: Int = 0 { didSet { update() } }
    var network: Int? { didSet { update() } }
    private(set) var networks: [String] = []
    private(set) var problem: String = ""
    /// How much of the memory has been checked, from 0 to 1.
    public private(set) var checked: Double = 0 { didSet { update() } }

    private let socket: String
    private var service: EventLoop.LineSocket?
    private var views: [SetupView] = []

    /// Takes the paths of a PNG file and of the service's socket.
    public init(logo: String, socket: String) throws(SheenError) {
        self.logo = try Image(file: logo)
        self.socket = socket
    }

    /// Shows itself on every screen that comes, and starts the check.
    public func install(in application: Application) throws(SheenError) {
        application.onScreen = { [self] screen in
            views.removeAll { $0.screen === screen }
            views.append(SetupView(of: self, on: screen))
            update()
        }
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

    func proceed(password: String) {
        problem = ""
        guard step == .password, let network else {
            step = Step(rawValue: step.rawValue + 1) ?? step
            return
        }
        do { try service?.send("join \(networks[network])\t\(password)") } catch { problem = error.description }
        update()
    }

    func goBack() {
        problem = ""
        step = Step(rawValue: step.rawValue - 1) ?? step
    }

    private func receive(_ line: String) {
        let argument = String(line.drop { $0 != " " }.dropFirst())
        if line.hasPrefix("network ") && !networks.contains(argument) { networks.append(argument) }
        if line.hasPrefix("failed ") { problem = argument }
        if line == "joined" { step = .done } else { update() }
    }

    private func update() {
        for view in views { view.show(self) }
    }
}
