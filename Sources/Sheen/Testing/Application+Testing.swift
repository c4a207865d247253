import SheenBase
import SheenSystem

extension Application {
    /// An application for a test: on one display in memory, with a manual clock and a keyboard on the screen.
    ///
    /// ```swift
    /// let application = try Application(inMemory: 800, 480)
    /// application.show { page(for: charger) }
    /// let screen = try application.firstScreen()
    /// try screen.tap("Stop")
    /// ```
    /// - Throws: A ``SheenError`` if the size in pixels is out of range.
    public convenience init(inMemory width: Int, _ height: Int, log: Log = .standardError) throws(SheenError) {
        var options = Options(displays: .only(try MemoryDisplay(width: width, height: height)))
        options.showsKeyboard = true
        try self.init(options, clock: .manual, log: log)
    }

    /// Gives the loop one turn, in which displays are found, and returns the first screen.
    /// - Throws: A ``SheenError`` if there is no display.
    public func firstScreen() throws(SheenError) -> Screen {
        run(for: 0)
        guard let screen = screens.first else { throw SheenError("the application has no display") }
        return screen
    }
}
