import SheenBase
import SheenModel
import SheenProtocol
import SheenValues

/// All of the state that `events` tells of, at one moment. Subscribers share it.
final class Snapshot {
    struct Shown: Equatable {
        let serial: Overlay.Serial
        let description: JSON
    }

    struct State: Equatable {
        let mode: SplashMode
        let language: Language
        let steps: [Checklist.Row]
        let percent: Double?
        let lines: Splash.Lines
        let hasFailed: Bool
        let isDone: Bool
        let isNotice: Bool
        let displays: JSON
        let overlays: [Shown]
        let hasExited: Bool

        init(of runner: SplashRunner) {
            let page = runner.model.splash
            mode = page.mode
            language = runner.model.words.language
            steps = page.checklistRows
            percent = page.progress.reportedPercent
            lines = page.lines(in: runner.model.words, at: runner.now)
            hasFailed = page.failure != nil
            isDone = page.isDone
            isNotice = page.isNotice
            displays = runner.displaysAsJSON
            overlays = runner.model.overlays.showing.map { Shown(serial: $0.serial, description: $0.description) }
            hasExited = runner.model.hasExited
        }
    }

    let state: State
    /// The previous snapshot's serial number plus one.
    let serial: Int64
    /// Caches the last result of ``lines(since:)``, since most subscribers have the same earlier snapshot.
    private var lastTold: (earlier: Int64, lines: [UInt8])?

    init(_ state: State, serial: Int64) {
        self.state = state
        self.serial = serial
    }

    /// The event lines for a subscriber that has the earlier snapshot.
    func lines(since earlier: Snapshot) -> [UInt8] {
        if let lastTold, lastTold.earlier == earlier.serial { return lastTold.lines }
        let lines = events(since: earlier).asLines
        lastTold = (earlier.serial, lines)
        return lines
    }

    private func events(since earlier: Snapshot) -> [JSON] {
        let old = earlier.state
        var events: [JSON] = []
        func tell(_ name: String, _ value: JSON) {
            events.append(JSON(event: name, .object(keys: [name], values: [value])))
        }
        for gone in old.overlays where !state.overlays.contains(where: { $0.serial == gone.serial }) {
            events.append(JSON(event: "close", gone.description))
        }
        for new in state.overlays where !old.overlays.contains(where: { $0.serial == new.serial }) {
            events.append(JSON(event: "open", new.description))
        }
        if state.mode != old.mode { tell("mode", JSON(state.mode.rawValue)) }
        if state.language != old.language { tell("language", JSON(state.language.code)) }
        if state.steps != old.steps { tell("steps", state.steps.json) }
        if state.percent != old.percent { tell("progress", JSON(state.percent)) }
        if state.lines.title != old.lines.title { tell("title", JSON(state.lines.title)) }
        if state.lines.message != old.lines.message { tell("message", JSON(state.lines.message)) }
        if state.lines.note != old.lines.note || state.lines.figures != old.lines.figures {
            tell("note", JSON(state.lines.noteWithFigures))
        }
        if state.hasFailed && (!old.hasFailed || state.lines.message != old.lines.message) {
            events.append(JSON(event: "failure", JSON(["text": JSON(state.lines.message)])))
        }
        if state.isDone && !old.isDone { events.append(JSON(event: "done")) }
        if state.isNotice && (!old.isNotice || state.lines.message != old.lines.message) {
            events.append(JSON(event: "notice", JSON(["text": JSON(state.lines.message)])))
        }
        if state.displays != old.displays { tell("displays", state.displays) }
        if state.hasExited { events.append(JSON(event: "exit")) }
        return events
    }
}
