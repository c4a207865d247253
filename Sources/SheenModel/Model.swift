import SheenBehaviors
import SheenProtocol
import SheenValues

/// All that decides what the splash shows and does next, as one value.
///
/// Only ``handle(_:now:)`` changes it. It does no I/O, reads no clock and knows no widget. Times are in seconds on the
/// monotonic clock. Typed text is not in it, so that it can be copied and saved.
package struct Model: Equatable {
    /// What the model needs of a theme.
    package struct Style: Equatable {
        package var words: Words = Words()
        package var sheetRadius: Double = 0
        /// Whether a sheet's text is dark, and so needs pale colours behind it.
        package var hasPaleSheets: Bool = false

        package init() {}
    }

    /// What comes from the daemon's settings, and so is not saved.
    package struct Configuration: Equatable {
        package var style: Style = Style()
        package var allowsDetails: Bool = false
        package var language: Language = .english
        package var keyboardLayout: KeyboardLayout?
        package var idleDelays: IdleDelays = IdleDelays()
        /// The daemon's own user, who is trusted as root is.
        package var user: UInt32 = 0
        /// The prefix of the ids that the daemon generates. It is set if an earlier daemon may have given out the plain
        /// numbers.
        package var idPrefix: String = ""

        package init() {}
    }

    package internal(set) var configuration: Configuration
    package internal(set) var splash: Splash = Splash()
    package internal(set) var overlays: Overlays = Overlays()
    /// The name or path from the last `theme` command.
    package internal(set) var theme: String?
    /// From the last `language` command.
    package internal(set) var language: Language?
    /// The values for the theme's labels, from the `set` command.
    package internal(set) var values: LabelValues = LabelValues()
    package internal(set) var devices: DeviceState = DeviceState()
    package internal(set) var displays: DisplayState = DisplayState()
    package internal(set) var hasExited: Bool = false

    var waiters: Waiters = Waiters()
    var screenSaver: ScreenSaver = ScreenSaver()
    /// Set by `quit --if-booting`, which takes effect once no question is open.
    var quitsOnceAnswered: Bool = false
    /// When the hand-over that is under way runs out of time.
    var handOverDeadline: Double?
    /// Whether that hand-over has begun only because another program has taken a card.
    package internal(set) var isHandOverTentative: Bool = false
    /// Whether the hand-over has ended, and the daemon stays only for an update that is still running.
    var isLingering: Bool = false
    var keyGuard: KeyGuard = KeyGuard()
    /// The overlay that ``keyGuard`` knows to be in front.
    var keyTarget: Overlay.Serial?
    /// The last message or failure from a trusted user. It shows on a prompt's card, where no other user may write.
    package internal(set) var promptMessage: String = ""

    package init(_ configuration: Configuration = Configuration()) {
        self.configuration = configuration
        applyLanguage()
    }

    package var words: Words { configuration.style.words }

    package func isTrusted(_ user: UInt32) -> Bool { user == 0 || user == configuration.user }

    /// Where the bar is, or is moving to.
    package var reportedPercent: Double { 100 * splash.progress.reported }

    package var isHandingOver: Bool { handOverDeadline != nil }

    /// Whether the machine's own keys must not restart it or switch it off.
    ///
    /// A script that is not watched may have ended its update by handing over, so then only a running step counts.
    package var guardsUpdate: Bool {
        splash.isUpdating && (!isHandingOver || !splash.stepProcesses.isEmpty || splash.script != nil)
    }

    /// Whether the screen shows a boot and nothing that anyone has to see, so that any program may have it.
    package var onlyShowsABoot: Bool { splash.mode == .boot && splash.failure == nil && overlays.question == nil }

    /// Whether anyone may hold the id of a detached question.
    package var hasDetachedQuestions: Bool {
        !overlays.answers.all.isEmpty || overlays.all.contains { $0.traits.role == .detachedQuestion }
    }

    /// Whether ``Event/settled`` is wanted.
    package var awaitsSettling: Bool { waiters.isAnyoneWaiting(for: .settled) }

    /// When the model next needs ``Event/timeout``.
    package func nextDeadline(after now: Double) -> Double? {
        let deadlines = [overlays.nextDeadline, splash.nextChange(after: now), nextPowerChange(after: now)]
        return deadlines.compactMap { $0 }.min()
    }

    package mutating func handle(_ event: Event, now: Double) -> [Effect] {
        let effects = react(to: event, now: now) + endBootIfDue()
        followKeyTarget(now: now)
        // A screen that is dim or off comes on before anything else is done to it.
        return followIdleness(now: now) + effects
    }

    /// Selects the words for the language. Called after each change of the language, the settings or the theme.
    mutating func applyLanguage() {
        configuration.style.words.setLanguage(closestTo: language ?? configuration.language)
    }

    private mutating func react(to event: Event, now: Double) -> [Effect] {
        switch event {
        case .command(let command, let request): return perform(command, for: request, now: now)
        case .withdrawn(let request): return withdraw(request)
        case .themeLoaded(let choice, let style, let request):
            theme = choice
            configuration.style = style
            applyLanguage()
            return [.stateChanged, .reply(.ok(nil), to: request)]
        case .themeReloaded(let style):
            configuration.style = style
            applyLanguage()
            return [.stateChanged]

        case .key(let key, let isFromDevice): return press(key, isFromDevice: isFromDevice, now: now)
        case .gesture(let gesture, let serial): return perform(gesture, on: serial, now: now)
        case .detailsRequested: return openDetails()
        case .activity:
            screenSaver.wake(at: now)
            return []
        case .devicesChanged(let state):
            devices = state
            return [.stateChanged]

        case .timeout: return expireOverlays(at: now) + [.stateChanged]
        case .processEnded(let process, let end):
            return splash.noteEnd(end, of: process, now: now) + [.stateChanged] + stopLingeringIfDue()
        case .displaysChanged(let state): return follow(state)
        case .settled: return waiters.release(.settled)
        case .consoleRequested: return yieldToConsole(now: now)
        case .cardTaken: return giveWay(now: now)
        case .cardFreed: return isHandOverTentative ? takeDisplaysBack(.resume) : []
        case .handedOver: return finishHandOver()
        case .terminated: return exit()
        case .replaced: return makeWayForSuccessor(now: now)
        case .restarted(let continuesHandOver): return restart(continuingHandOver: continuesHandOver, now: now)
        }
    }
}
