import CLinux
import Foundation
import Sheen
import SheenModel
import SheenProtocol
import SheenRunner

/// Both ends of a datagram socket, which stands in for a device's pollable descriptor.
func makeChannel(_ name: String) -> (ours: FileDescriptor, theirs: FileDescriptor) {
    var ends: [Int32] = [0, 0]
    socketpair(AF_UNIX, Int32(SOCK_SEQPACKET.rawValue | SOCK_NONBLOCK.rawValue | SOCK_CLOEXEC.rawValue), 0, &ends)
    return (FileDescriptor(owning: ends[0], name: name), FileDescriptor(owning: ends[1], name: name))
}

/// A device node that is not a card.
class FakeNode {
    private final class Handle: DeviceDriver {
        let node: FakeNode
        let descriptor: FileDescriptor

        init(_ node: FakeNode, _ descriptor: FileDescriptor) {
            self.node = node
            self.descriptor = descriptor
        }

        deinit { node.didClose() }

        func control(_ request: UInt32, _ argument: UnsafeMutableRawPointer?) -> Errno? {
            node.saboteur?.failure(of: "ioctl \(String(request, radix: 16)) on \(descriptor.name)")
                ?? (node.isGone ? .noDevice : node.control(request, argument))
        }
        func map(count: Int, offset: Int64) throws(SheenError) -> Mapping {
            if let code = node.saboteur?.failure(of: "map") { throw SheenError("cannot map", code) }
            return try node.map(count)
        }
    }

    var isGone = false
    var isForbidden = false
    var saboteur: Saboteur?
    var openCount = 0
    var channel: FileDescriptor?

    func open(_ path: String) -> any DeviceDriver {
        let ends = makeChannel(path)
        channel = ends.ours
        openCount = openCount + 1
        return Handle(self, ends.theirs)
    }

    func didClose() { openCount -= 1 }
    func control(_ request: UInt32, _ argument: UnsafeMutableRawPointer?) -> Errno? { .invalidArgument }
    func map(_ count: Int) throws(SheenError) -> Mapping { throw SheenError("cannot map", .invalidArgument) }
}

/// A machine with only devtmpfs and uevents, whose devices a test plugs in and breaks.
final class FakeMachine: Hardware, CardOpener {
    let loop: EventLoop
    let terminal = FakeTerminal.Group()
    let log = RecordedLog()
    var saboteur: Saboteur?
    /// The files of /sys and /proc.
    var texts: [String: String] = [:]
    var coreCount = 1
    /// What each frame adds to the processor's time.
    var frameCost = 0.0
    /// The processor time that has gone on anything but frames.
    var otherCost = 0.0
    let records = try! TemporaryDirectory()
    var nodes: [String: FakeNode] = [:] { didSet { announce() } }
    var cards: [String: FakeGPU] = [:] { didSet { announce() } }
    private var subscribers: [FileDescriptor] = []
    private(set) var runner: SplashRunner!

    init() throws {
        loop = try EventLoop(clock: .manual)
        for number in [0, 1, 2, 7, 63] { nodes["/dev/tty\(number)"] = FakeTerminal(number, in: terminal) }
    }

    /// Breaks the cycle through the splash, which holds this machine.
    func shutDown() { runner = nil }

    func announce() {
        let event = "change@/x\0SUBSYSTEM=drm\0SUBSYSTEM=input\0SUBSYSTEM=backlight\0"
        subscribers.removeAll { (try? WipedBytes(event.utf8).send(to: $0)) == nil }
    }

    /// Starts the daemon's core on it.
    func boot(
        theme: SplashTheme = SplashTheme(), idle: IdleDelays = .init(),
        configure: (inout Application.Options) -> Void = { _ in }
    ) throws {
        var configuration = Model.Configuration()
        configuration.idleDelays = idle
        runner = SplashRunner(try host(configure: configure), model: Model(configuration), theme: theme)
        run(0.1)
    }

    /// A library user's application on it.
    func application(configure: (inout Application.Options) -> Void = { _ in }) throws -> Application {
        Application(on: try host(configure: configure))
    }

    private func host(configure: (inout Application.Options) -> Void) throws -> ScreenHost {
        var options = Application.Options()
        options.fonts = try Project.fonts()
        configure(&options)
        let displays = DisplayManager(environment(options.displays))
        return ScreenHost(options, displays: displays, hardware: self, loop: loop, log: log.log)
    }

    func environment(_ options: DisplayOptions = DisplayOptions()) -> DisplayEnvironment {
        DisplayEnvironment(
            options, loop: loop, log: log.log, hardware: self, cards: self, recordPrefix: records.path + "/s")
    }

    /// Gives it fbcon, which can be detached.
    func addFramebufferConsole() {
        texts["/sys/class/vtconsole/vtcon0/name"] = "(S) dummy device"
        texts["/sys/class/vtconsole/vtcon1/name"] = "(M) frame buffer device"
        texts["/sys/class/vtconsole/vtcon1/bind"] = "1"
        texts["/sys/class/vtconsole/vtcon1/uevent"] = ""
    }

    func run(_ seconds: Double) { loop.run(for: seconds) }

    @discardableResult
    func send(_ lines: String...) throws -> PendingReply {
        try lines.map { runner.perform(try Command(line: $0), by: 0) }.last!
    }

    var status: JSON { runner.status(listingKeyboard: true) }
    var displayNames: [String] { runner.host.screens.map(\.display.info.name) }

    /// What a display's glass should hold by now.
    func expectedGlass(_ index: Int = 0) throws -> Image {
        let screen = runner.host.screens[index]
        let glass = screen.display.info.glass
        return try screen.scene.picture().converted(to: glass.format, rotation: glass.rotation)
    }

    var frameCount: Int { Int(runner?.host.screens.first?.frameCount ?? 0) }
    var processorTime: Double { frameCost * Double(frameCount) + otherCost }

    func names(in directory: String) -> [String] {
        let below = (Array(nodes.keys) + cards.keys + texts.keys).compactMap { $0.after(directory + "/") }
        return Set(below.map { $0.pieces(separatedBy: "/")[0] }).sorted()
    }

    func text(of path: String) -> String? {
        texts[path].flatMap { saboteur?.failure(of: "read " + path) == nil ? $0 : nil }
    }

    func write(_ text: String, to path: String) throws(SheenError) {
        guard texts[path] != nil else { throw SheenError("cannot open \(path)", .notFound) }
        try sabotage("write " + path)
        texts[path] = text
        if path.hasSuffix("/bind") { terminal.hasRenderer = text == "1" }
    }

    func open(_ path: String) throws(SheenError) -> any DeviceDriver {
        guard let node = nodes[path] else { throw SheenError("cannot open \(path)", .notFound) }
        guard !node.isForbidden else { throw SheenError("cannot open \(path)", .permissionDenied) }
        try sabotage("open " + path)
        node.saboteur = saboteur
        return node.open(path)
    }

    func openCard(_ path: String) throws(SheenError) -> any Card {
        guard let gpu = cards[path] else { throw SheenError("cannot open \(path)", .notFound) }
        try sabotage("open " + path)
        gpu.saboteur = saboteur
        return FakeCard(gpu, path: path)
    }

    func subscribeToUevents() throws(SheenError) -> FileDescriptor {
        try sabotage("subscribe")
        let ends = makeChannel("uevents")
        subscribers.append(ends.ours)
        return ends.theirs
    }

    private func sabotage(_ call: String) throws(SheenError) {
        if let code = saboteur?.failure(of: call) { throw SheenError("cannot " + call, code) }
    }
}
