import SheenRaster

/// What a program gets in place of a display that Sheen has opened.
///
/// A program may keep a display long after it has gone, in a canvas, a screen or a callback. Keeping the handle retains
/// neither the display's buffers nor its device.
final class DisplayHandle: Display {
    let info: DisplayInfo
    let events: DisplayEvents?
    /// The real display, or nil once it has gone.
    private unowned(unsafe) var display: (any Display)?

    init(_ info: DisplayInfo, events: DisplayEvents?) {
        self.info = info
        self.events = events
    }

    var onReady: (() -> Void)? {
        get { display?.onReady }
        set { display?.onReady = newValue }
    }

    var needsFrame: Bool { display?.needsFrame ?? false }

    func nextBuffer() -> Framebuffer? { display?.nextBuffer() }

    func present(damage: Region) { display?.present(damage: damage) }

    /// The display owns the handle, and calls ``end()`` in its `deinit`.
    func begin(with display: any Display) { self.display = display }

    func end() { display = nil }
}
