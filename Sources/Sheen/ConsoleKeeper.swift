import SheenDisplay

/// Does for an application on real displays what the daemon does for itself: lets terminals switch, and brings the text
/// console back when the process is told to end.
final class ConsoleKeeper {
    /// The kernel signals a switch only to the terminal's holder, so a switch back has to be found by polling.
    private static var pollInterval: Double { 0.5 }

    private let displays: DisplayManager
    private let loop: EventLoop
    private let log: Log
    private var switches: SignalCatcher?
    /// The terminal that the application was started on, and whether another has been active since the displays were
    /// given up.
    private var wayBack: (terminal: UInt16, hasBeenLeft: Bool)?
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in watchForReturn() }

    /// A switch that is not allowed is never answered, and so does not happen.
    init(_ displays: DisplayManager, allowsSwitches: Bool, loop: EventLoop, log: Log) {
        self.displays = displays
        self.loop = loop
        self.log = log
        guard allowsSwitches else { return }
        log.warnOfFailure { () throws(SheenError) in
            switches = try SignalCatcher([Signals.consoleSwitchRequest], once: false, on: loop) {
                [unowned(unsafe) self] _ in
                giveWay()
            }
        }
    }

    /// Catches SIGTERM, SIGINT and SIGHUP. Call `finish()` on the result when the loop stops running.
    /// - Parameter handler: Returns true if the program ends by itself. Otherwise the signal ends the process.
    func catchTermination(handler: @escaping () -> Bool) -> SignalCatcher? {
        var catcher: SignalCatcher?
        log.warnOfFailure { () throws(SheenError) in
            catcher = try SignalCatcher(Signals.terminating, once: true, on: loop) { [displays] number in
                displays.close()
                if !handler() { ThisProcess.end(like: .killed(signal: number)) }
            }
        }
        return catcher
    }

    private func giveWay() {
        let home = displays.homeTerminal
        let wasShowing = !displays.isGivenUp
        displays.yieldToConsoleSwitch()
        guard wasShowing, displays.isGivenUp, let home else { return }
        wayBack = (home, hasBeenLeft: false)
        watchForReturn()
    }

    private func watchForReturn() {
        guard let (terminal, hasBeenLeft) = wayBack, displays.isHidden else { return }
        let isThere = displays.activeTerminal == terminal
        if isThere && hasBeenLeft { return displays.resume() }
        wayBack = (terminal, hasBeenLeft || !isThere)
        timer.fire(after: Self.pollInterval)
    }
}
