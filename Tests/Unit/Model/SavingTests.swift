import SheenBase
import SheenModel
import SheenProtocol
import SheenValues
import Testing

@testable import SheenTestSupport

/// The model alone, with no views.
struct SavingTests {
    @Test func aStateBeyondTheLimitOnTextIsRestoredWhole() throws {
        let text = String(repeating: "é", count: 30_000)
        var model = Model()
        let open = try Command(line: "alert Title \(text) --detach")
        let replies = (1...20).flatMap { model.handle(.command(open, from: Request(id: $0, user: 0)), now: 0) }
        #expect(model.overlays.all.count == 17)
        #expect("\(replies)".contains("open overlays have at most 1 MiB of text"))

        let alerts = (1...30).map { JSON(["id": JSON("\($0)"), "command": JSON(open.line)]) }
        let state = JSON(["version": JSON(1), "mode": JSON("boot"), "overlays": JSON(["open": .array(alerts)])])
        #expect(try Model(saved: Array(JSON(["state": state]).text.utf8)).overlays.all.count == 30)
    }

    @Test(arguments: ["--ok-button", "--cancel-button", "--extra-button"])
    func theButtonsOfAListCountTowardsTheLimit(option: String) throws {
        let text = String(repeating: "x", count: 400_000)
        let open = try Command(line: "choose T --item a \(option) \(text) --detach")
        var model = Model()
        for id in 1...Int64(4) { _ = model.handle(.command(open, from: Request(id: id, user: 0)), now: 0) }
        #expect(model.overlays.all.count == 2)
    }

    /// Both hear of a restart, but only one has lost its memory. Whatever is not saved must make no difference.
    @Test(arguments: 1...4)
    func aRestoredModelBehavesAsOneThatKeptItsMemory(seed: Int) throws {
        var random = Seeded(seed)
        var configuration = Model.Configuration()
        configuration.idleDelays = IdleDelays(dim: 4, blank: 8)
        var model = Model(configuration)
        var restored = model
        var now = random.real(0...1e6)
        var lastRestart: Request.ID = 0
        for step in 1...Int64(500) {
            now += random.real(0...2)
            let event = try event(&random, request: step, in: model)
            try #require(restored.handle(event, now: now) == model.handle(event, now: now), "\(event)")
            if model.hasExited {
                try #require(restored.hasExited)
                model = Model(configuration)
                restored = model
            }
            guard random.chance(0.4) else { continue }
            // A restart ends every connection, and with it the questions that were waited for.
            for request in 1...step where request > lastRestart {
                _ = model.handle(.withdrawn(request), now: now)
                _ = restored.handle(.withdrawn(request), now: now)
            }
            guard !model.hasExited else { continue }
            lastRestart = step
            restored = try Model(saved: restored.saved, configuration)
            let restart = Event.restarted(continuesHandOver: true)
            try #require(restored.handle(restart, now: now) == model.handle(restart, now: now), "after \(event)")
            try #require(restored.splash == model.splash && restored.overlays == model.overlays, "after \(event)")
        }
    }

    @Test func theTimeLeftOutlastsARestart() throws {
        var model = Model()
        _ = model.handle(.command(.mode(.update), from: Request(id: 0, user: 0)), now: 0)
        for step in 1...10 {
            _ = model.handle(.command(.progress(Double(step)), from: Request(id: 0, user: 0)), now: Double(2 * step))
        }
        let page = try Model(saved: model.saved).splash
        #expect(page.lines(in: model.words, at: 21).note == "Do not switch off. About 3 minutes left.")
        #expect(!page.isQuiet(at: 21))
    }

    @Test func aHandOverGoesOnAfterARestartWithTheTimeThatItHadLeft() throws {
        var model = Model()
        _ = model.handle(.command(.handOver(timeout: 10), from: Request(id: 0, user: 0)), now: 100)
        var continued = try Model(saved: model.saved)
        #expect(
            continued.handle(.restarted(continuesHandOver: true), now: 104).last == .displays(.handOver(timeout: 6)))
        var begunAnew = try Model(saved: model.saved)
        #expect(begunAnew.handle(.restarted(continuesHandOver: false), now: 104) == [.stateChanged])
    }

    /// Saving would drop the client's record of the request, and a crash during the exit would then lose it.
    @Test func anEndOfTheBootThatTakesEffectAtOnceIsNotSaved() {
        var model = Model()
        let effects = model.handle(.command(.quit(ifBooting: true), from: Request(id: 1, user: 0)), now: 0)
        #expect(effects == [.exit, .stateChanged, .reply(.ok(nil), to: 1)])
    }

    @Test(arguments: ["", "{}", #"{"state":{"version":2,"mode":"boot"}}"#, #"{"state":{"version":1,"mode":"party"}}"#])
    func aDamagedOrLaterStateIsRefused(text: String) {
        #expect(throws: SheenError.self) { try Model(saved: Array(text.utf8)) }
    }

    private func event(_ random: inout Seeded, request: Request.ID, in model: Model) throws -> Event {
        if random.chance(0.55) {
            let line = random.chance(0.03) ? random.endingLine() : random.commandLine()
            // A full log makes each step slow.
            let command = try Command(line: line.count > 2000 ? "log short" : line)
            if case .key(let key) = command { return .key(key) }
            return .command(command, from: Request(id: request, user: random.user()))
        }
        if let overlay = model.overlays.showing.last, random.chance() {
            let position = ScrollPosition(offset: random.real(0...500), droppedLines: 3, showsFocus: random.chance())
            let gestures: [Gesture] = [
                .choose(index: 1, title: "B0"), .press(.key(.enter)), .press(.key(.tab)), .pressButton(.ok),
                .pressButton(.cancel),
                .press(random.pick([.shift, .symbols, .more, .layout, .reveal])),
                .scroll(random.pick(ScrollArea.allCases), to: position), .moveSheet(to: .large), .dismissSheet,
                .activate(random.pick(PlaygroundControl.allCases)), .setRadius(random.real(0...60)),
            ]
            return .gesture(random.pick(gestures), on: overlay.serial)
        }
        var displays = DisplayState()
        displays.hasScreen = random.chance(0.9)
        displays.isShowing = random.chance(0.9)
        displays.isGivenUp = random.chance(0.1)
        displays.isStandingBy = random.chance(0.1)
        return random.pick([
            .timeout, .timeout, .activity, .settled, .detailsRequested, .consoleRequested, .displaysChanged(displays),
            .withdrawn(request - Int64(random.int(1...9))), .themeLoaded("classic", Model.Style(), for: request),
            .processEnded(model.splash.watchedProcesses.first ?? 1, random.pick([.seen, .missed])),
        ])
    }
}
