import SheenBase
import SheenValues

/// Something for the daemon to do. Every server translates what it receives into these. Amounts are percent.
package enum Command: Equatable {
    case progress(Double, duration: Double? = nil, curve: Curve? = nil)
    case pulse
    case hideBar
    /// A percentage of the whole bar, not of the phase. It counts only during a boot, and never moves the bar back.
    case bootProgress(Double)
    case phase(from: Double, to: Double, seconds: Double? = nil)
    /// The figures of a data transfer. An empty ``Transfer`` hides them.
    case transfer(Transfer)
    case title(String)
    case message(String)
    case note(String)
    case log(String)
    case mode(SplashMode, watching: Int32? = nil)
    case fail(String)
    /// Begins a step of an update. If that process ends before `unwatch`, the step has failed.
    case watch(Int32)
    /// Ends a step of an update. With `isLast`, the update has succeeded, unless a script is in charge of it.
    case unwatch(Int32, isLast: Bool = false)
    /// Names the work of the next `watch`, and the process that has asked for it.
    case job(name: String?, caller: Int32?)
    case steps([ChecklistStep])
    /// Marks a step of the checklist, numbered from 1, as running.
    case step(Int, detail: String = "")
    case done(String)
    /// An ending that is neither a success nor a failure.
    case notice(String)

    /// Opens an overlay, or changes the one that has its id.
    case open(OverlayRequest)
    case detent(SheetDetent, id: String? = nil)
    case dismiss(id: String? = nil, all: Bool = false)
    case answer(id: String, waits: Bool = true)

    case key(Key)
    case type(WipedBytes)
    case tap(Point)
    case drag(from: Point, to: Point, seconds: Double? = nil)

    /// Switches the theme, given by its name or by its file's path.
    case theme(String)
    case language(Language)
    /// Sets the text for `{NAME}` in the theme's labels. An empty text unsets the name.
    case set(name: String, text: String)
    /// From its reply on, the connection carries events and takes no more commands.
    case events
    case sync
    case status
    case screenshot
    case release
    case hide
    case resume
    /// Resumes, and has a compositor let go of the displays.
    case take
    case quit(ifBooting: Bool = false)
    case handOver(timeout: Double? = nil)
    case wait
    /// Waits until no display shows the splash.
    case waitUntilHidden

    /// The id that stands, in `watch` and `unwatch`, for a process that the daemon cannot see. Its step begins, but its
    /// end is not watched.
    package static var unseenProcess: Int32 { 0 }

    /// The process whose end the daemon is to notice from now on.
    package var processToWatch: Int32? {
        switch self {
        case .mode(_, let process), .job(_, let process): process
        case .watch(let process): process == Self.unseenProcess ? nil : process
        default: nil
        }
    }

    /// Whether it is some form of `quit`.
    package var endsTheSplash: Bool {
        switch self {
        case .quit, .handOver: true
        default: false
        }
    }
}

extension String {
    /// Whether the text is a theme's name, as opposed to a file's path.
    package var isThemeName: Bool { !utf8.contains { $0 == UInt8(ascii: "/") || $0 == UInt8(ascii: ".") } }
}

extension Command {
    /// Keeps the bar moving until the boot can be followed.
    package static var startOfBoot: Command { .progress(10, duration: 8, curve: .easeOut) }
}
