import Sheen
import SheenModel
import SheenRunner
import SheenSettings
import SheenSplash
import Testing

@testable import SheenTestSupport
@testable import SheenWidgets

/// A splash on two small displays that can be restarted, for the properties.
final class Rig {
    /// Animations take the same path at any rate, and a low one keeps the tests quick.
    private static let refreshRate = 3.0
    private static let sizes = [(320, 240), (170, 260)]

    let loop: EventLoop
    private(set) var runner: SplashRunner!
    private let fonts: FontFamily

    init(fonts: FontFamily) throws {
        self.fonts = fonts
        loop = try EventLoop(clock: .manual)
        try start(with: Model())
    }

    /// As after a crash: only the saved state is kept.
    func restart() throws {
        let saved = runner.model.saved
        runner = nil
        try start(with: Model(saved: saved))
    }

    /// Any command, or often a touch on the top overlay, since few random ones would hit what it has.
    func nextLine(_ random: inout Seeded) -> String {
        guard let screen = runner.host.screens.first, !runner.model.overlays.all.isEmpty, random.chance(0.35)
        else {
            return random.commandLine()
        }
        runner.update()
        screen.refresh()
        let targets = touchTargets(in: screen.scene.root)
        guard !targets.isEmpty, let frame = screen.scene.root.frame(of: random.pick(targets)) else {
            return random.commandLine()
        }
        let point = frame.center * screen.scale
        guard random.chance() else { return "tap \(point.x) \(point.y)" }
        return "drag \(point.x) \(point.y) \(point.x + random.real(-20...20)) \(point.y + random.real(-70...40))"
    }

    var status: JSON { runner.status(listingKeyboard: true) }

    /// A screen like that one, whose view has seen only the present state.
    func freshScreen(like old: Screen) throws -> Screen {
        let size = old.display.info.size
        let screen = Screen(
            try MemoryDisplay(width: size.width, height: size.height), scale: nil, fonts: fonts, loop: loop)
        screen.offersKeyboard = true
        _ = SplashView(on: screen, showing: runner.viewState, theme: runner.theme, events: EventQueue())
        return screen
    }

    /// A keyboard's letters would crowd the rest out, so one stands for all.
    private func touchTargets(in layer: Layer) -> [Layer] {
        let isLetter = (layer as? Button).map { $0.title.count == 1 && $0.title.lowercased() != "q" } ?? false
        let isTarget = (layer is Control && !isLetter) || layer is ScrollView
        return (isTarget ? [layer] : []) + layer.sublayers.flatMap(touchTargets)
    }

    private func start(with model: Model) throws {
        let displays = try Self.sizes.map { try MemoryDisplay(width: $0, height: $1, refreshRate: Self.refreshRate) }
        var options = Application.Options(displays: DisplayOptions(.displays(displays)))
        options.fonts = fonts
        options.showsKeyboard = true
        let log = RecordedLog().log
        let manager = DisplayManager(options.displays, loop: loop, log: log)
        let host = ScreenHost(options, displays: manager, hardware: nil, loop: loop, log: log)
        runner = SplashRunner(host, model: model, theme: try ThemeLibrary().load(model.theme ?? "default"))
        runner.resume(continuingHandOver: true)
        loop.run(for: 0)
    }
}

/// What a screen at rest shows. A shimmer, a pulse or a ring starts when its view does, so only its presence is compared.
struct Look: Equatable, CustomTestStringConvertible {
    let picture: Image
    let isPulsing: Bool
    let shimmers: Bool
    let thousandths: Int

    init(of screen: Screen) throws {
        screen.refresh()
        let bar = try #require(screen.content.sublayers.first as? SplashLayer).bar
        let fill = bar.filled
        isPulsing = bar.isPulsing
        shimmers = bar.shimmers
        fill.isHidden = isPulsing || shimmers
        let arcs = screen.content.descendants.compactMap { $0 as? Spinner }.map { $0.ring.arc }
        for arc in arcs { arc.isHidden = true }
        picture = try screen.picture()
        for arc in arcs { arc.isHidden = false }
        fill.isHidden = false
        thousandths = Int(rounding: bar.shownValue * 1000)
    }

    var testDescription: String { "a bar at \(thousandths), pulsing: \(isPulsing), shimmering: \(shimmers)" }

    func require(toEqual other: Look, after history: [String]) throws {
        guard self != other else { return }
        let paths = [try picture.saveAsFailure("property-a"), try other.picture.saveAsFailure("property-b")]
        throw Failure("\(testDescription) is not \(other.testDescription) in \(paths), after \(history)")
    }
}
