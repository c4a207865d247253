import SheenBase
import SheenProtocol
import SheenValues

extension Model {
    private static var dragSeconds: Double { 0.3 }

    /// Carries a command out, or refuses it and changes nothing.
    mutating func perform(_ command: Command, for request: Request, now: Double) -> [Effect] {
        do throws(Refusal) {
            guard !hasExited || command == .wait else { throw Refusal(.unavailable, "the splash has ended") }
            try checkAccess(of: request, to: command)
            let hadResult = !splash.isOpen
            let effects = try carryOut(command, for: request, now: now)
            if isTrusted(request.user) { followPromptMessage(after: command, hadResult: hadResult) }
            return effects
        } catch {
            return [.reply(.error(error), to: request.id)]
        }
    }

    private mutating func followPromptMessage(after command: Command, hadResult: Bool) {
        switch command {
        case .message(let text), .fail(let text), .done(let text), .notice(let text): promptMessage = text
        case .mode: promptMessage = ""
        default: if hadResult && splash.isOpen { promptMessage = "" }
        }
    }

    private func checkAccess(of request: Request, to command: Command) throws(Refusal) {
        guard !isTrusted(request.user) else { return }
        switch command.access {
        case .group: return
        case .trustedGroup:
            if request.isInTrustedGroup { return }
            throw Refusal(.denied, "only root, the daemon's own user and the trusted-group may send that command")
        case .trusted: throw Refusal(.denied, "only root and the daemon's own user may send that command")
        }
    }

    /// Each case of the switch either returns all of its effects, or reaches the end, which adds a plain `ok` reply.
    private mutating func carryOut(_ command: Command, for request: Request, now: Double) throws(Refusal) -> [Effect] {
        let ok = Effect.reply(.ok(nil), to: request.id)
        var effects: [Effect] = []
        switch command {
        case .progress(let percent, let duration, let curve):
            effects = splash.report(percent, Timing(duration: duration ?? 1, curve: curve ?? .easeInOut), now: now)
        case .pulse: splash.pulse()
        case .transfer(let transfer): splash.report(transfer, now: now)
        case .hideBar: splash.progress.isHidden = true
        case .bootProgress(let percent):
            guard !displays.isGivenUp else { throw Refusal(.cancelled, "the displays have been given up") }
            effects = try splash.advanceBoot(to: percent)
        case .phase(let from, let to, let seconds):
            effects = splash.beginPhase(from / 100...max(from, to) / 100, seconds: seconds, now: now)
        case .title(let text): splash.title = text
        case .message(let text): splash.message = text
        case .note(let text): splash.note = text.isEmpty ? nil : text
        case .log(let text): splash.details.append(text.withoutCredentials)
        case .fail(let text): effects = splash.fail(text, now: now) + [.saveNow]
        case .mode(let mode, let process):
            effects = splash.begin(mode, watching: process, now: now)
            if mode != .boot { quitsOnceAnswered = false }
        case .job(let name, let caller): splash.announce(job: name, caller: caller)
        case .watch(let process):
            effects = try splash.beginStep(of: process, now: now)
            quitsOnceAnswered = false
        case .unwatch(let process, let isLast):
            effects = splash.endStep(of: process, isLast: isLast) + stopLingeringIfDue()
        case .steps(let steps): splash.setChecklist(steps)
        case .step(let number, let detail): effects = try splash.run(step: number, detail: detail, now: now)
        case .done(let text): effects = try splash.succeed(text) + stopLingeringIfDue()
        case .notice(let text): effects = splash.giveNotice(text, now: now) + stopLingeringIfDue()

        case .open(let overlay): return try open(overlay, for: request, now: now)
        case .detent(let detent, let id): try overlays.setDetent(detent, id: id, by: request.user)
        case .dismiss(let id, let all): effects = try dismiss(id: id, all: all, by: request.user)
        case .answer(let id, let waits): return try readAnswer(to: id, waits: waits, for: request)

        // As from a device, the touch or key that wakes the screen does nothing else.
        case .key(let key): return screenSaver.wake(at: now) ? [ok] : [.press(key), ok]
        case .type(let text):
            screenSaver.wake(at: now)
            return [.type(text), ok]
        case .tap(let point): return screenSaver.wake(at: now) ? [ok] : [.tap(point, for: request.id)]
        case .drag(let from, let to, let seconds):
            let drag = Effect.drag(from: from, to: to, seconds: seconds ?? Self.dragSeconds, for: request.id)
            return screenSaver.wake(at: now) ? [ok] : [drag]

        case .theme(let choice): return [.loadTheme(choice, for: request.id)]
        case .language(let wanted): try setLanguage(wanted)
        case .set(let name, let text): try set(name, to: text)
        case .events: return [ok]
        case .status: return [.sendStatus(to: request.id, isTrusted: isTrusted(request.user))]
        case .screenshot: return [.sendScreenshot(to: request.id)]
        case .sync: return wait(for: .settled, request)
        case .waitUntilHidden: return displays.hasScreen ? wait(for: .hidden, request) : [ok]
        case .wait: return hasExited || displays.isStandingBy || isLingering ? [ok] : wait(for: .exit, request)

        case .release: effects = giveUpDisplays(.release, now: now)
        case .hide:
            effects = isHandingOver && !isHandOverTentative ? finishHandOver() : giveUpDisplays(.hide, now: now)
        case .resume: effects = takeDisplaysBack(.resume)
        case .take: effects = takeDisplaysBack(.take)
        case .handOver(let timeout): effects = [.saveEndRequest(command)] + handOver(within: timeout, now: now)
        case .quit(ifBooting: false): effects = exit()
        case .quit(ifBooting: true):
            quitsOnceAnswered = splash.mode == .boot
            effects = endBootIfDue()
            // Until the exit is complete, the client's own record of its request must stay.
            if !hasExited { effects.append(.saveEndRequest(command)) }
        }
        return effects + [.stateChanged, ok]
    }

    private mutating func setLanguage(_ wanted: Language) throws(Refusal) {
        guard words.closest(to: wanted) != nil else { throw Refusal(.badArgument, words.complaint(about: wanted)) }
        language = wanted
        applyLanguage()
    }

    private mutating func set(_ name: String, to text: String) throws(Refusal) {
        guard values.all.count < Limit.values || text.isEmpty || !values[name].isEmpty else {
            throw Refusal(.limit, "at most \(Limit.values) names can be set")
        }
        values[name] = text
    }

    private mutating func wait(for condition: Waiters.Condition, _ request: Request) -> [Effect] {
        waiters.add(request.id, for: condition)
        return []
    }
}
