// Giving the displays up, and the ways in which a splash ends.
extension Model {
    private static var handOverSeconds: Double { 60 }

    mutating func follow(_ state: DisplayState) -> [Effect] {
        var effects: [Effect] = state.isGivenUp == displays.isGivenUp ? [] : [.stateChanged]
        displays = state
        if !state.hasScreen { effects += waiters.release(.hidden) }
        if state.isStandingBy { effects += waiters.release(.exit) }
        return effects
    }

    /// Wakes the screen first, since the next program to use the displays must find it on.
    mutating func giveUpDisplays(_ action: DisplayAction, now: Double) -> [Effect] {
        screenSaver.wake(at: now)
        if isHandOverTentative && (action == .release || action == .hide) { handOverDeadline = nil }
        // The splash's own switch of terminals, as it lets go, also comes as a request to yield.
        if action != .yieldToConsole { isHandOverTentative = false }
        return [.displays(action)]
    }

    mutating func takeDisplaysBack(_ action: DisplayAction) -> [Effect] {
        handOverDeadline = nil
        isHandOverTentative = false
        isLingering = false
        return [.displays(action)]
    }

    /// Exits, unless an update's script is still running and would fail at its next command. In that case the daemon
    /// hides the splash and stays.
    mutating func finishHandOver() -> [Effect] {
        guard splash.isAttended else { return exit() }
        isLingering = true
        isHandOverTentative = false
        return [.displays(.hide), .stateChanged] + waiters.release(.exit)
    }

    /// Exits if the daemon was staying only for an update that is over. Called when a watched process has ended or is
    /// no longer watched.
    mutating func stopLingeringIfDue() -> [Effect] { isLingering && !splash.isAttended ? exit() : [] }

    /// Starts a hand-over. If a hand-over is already under way, its deadline can move earlier but never later.
    mutating func handOver(within seconds: Double?, now: Double) -> [Effect] {
        let deadline = min(now + (seconds ?? Self.handOverSeconds), handOverDeadline ?? .infinity)
        handOverDeadline = deadline
        return giveUpDisplays(.handOver(timeout: max(0, deadline - now)), now: now)
    }

    /// Starts a hand-over to a program that has taken a card.
    mutating func giveWay(now: Double) -> [Effect] {
        guard !isHandingOver, !hasExited else { return [] }
        handOverDeadline = now + Self.handOverSeconds
        let effects = giveUpDisplays(.giveWay(timeout: Self.handOverSeconds), now: now)
        isHandOverTentative = true
        return effects + [.stateChanged]
    }

    /// Gives way to a switch of terminal, unless an update is showing. `chvt` waits for its switch, and the initramfs
    /// runs it before its panic shell.
    mutating func yieldToConsole(now: Double) -> [Effect] {
        guard displays.isGivenUp || !splash.isUpdating else { return [] }
        return giveUpDisplays(.yieldToConsole, now: now)
    }

    mutating func endBootIfDue() -> [Effect] {
        // The request outlasts a tentative hand-over, since the splash may come back from that.
        guard quitsOnceAnswered, overlays.question == nil, !isHandOverTentative else { return [] }
        quitsOnceAnswered = false
        return splash.failure == nil && !isHandingOver ? exit() : [.stateChanged]
    }

    mutating func exit() -> [Effect] {
        guard !hasExited else { return [] }
        hasExited = true
        return [.exit] + waiters.releaseAll()
    }

    /// Holds the picture, as it is, until the new daemon shows its own.
    mutating func makeWayForSuccessor(now: Double) -> [Effect] {
        quitsOnceAnswered = false
        return giveUpDisplays(.makeWay(timeout: Self.handOverSeconds), now: now) + waiters.releaseAll()
    }

    mutating func restart(continuingHandOver: Bool, now: Double) -> [Effect] {
        screenSaver.wake(at: now)
        let effects = expireOverlays(at: now, couldBeSeen: false) + [.stateChanged]
        if isLingering { return effects + [.displays(.hide)] }
        if !continuingHandOver { handOverDeadline = nil }
        if let handOverDeadline { return effects + handOver(within: handOverDeadline - now, now: now) }
        return displays.isGivenUp ? effects + [.displays(.release)] : effects
    }
}
