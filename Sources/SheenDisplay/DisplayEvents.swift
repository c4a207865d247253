import SheenValues

/// What a person does at a display.
public enum DisplayInput: Equatable, Sendable {
    /// A finger, or a pointer with its button down, at a pixel of the upright picture.
    case touch(TouchPhase, at: Point)
    /// A key, after the keymap.
    case key(Key)
}

/// How a ``Display`` tells any number of observers what has happened. None of them can displace another.
///
/// A display of your own sends its input through this, and an application then takes it as it takes a touchscreen's.
///
/// ```swift
/// events?.send(.touch(.began, at: info.uprightPoint(of: pointOnThePanel)))
/// ```
public final class DisplayEvents {
    /// A registration of handlers, which are called for as long as you keep it.
    public final class Observation {
        fileprivate let onReady: (() -> Void)?
        fileprivate let onInput: ((DisplayInput) -> Void)?
        fileprivate let onClose: (() -> Void)?
        private let events: DisplayEvents

        fileprivate init(
            of events: DisplayEvents, onReady: (() -> Void)?, onInput: ((DisplayInput) -> Void)?, onClose: (() -> Void)?
        ) {
            self.events = events
            self.onReady = onReady
            self.onInput = onInput
            self.onClose = onClose
        }

        deinit {
            let address = Unmanaged.passUnretained(self).toOpaque()
            events.observations.removeAll { $0.toOpaque() == address }
        }
    }

    private var observations: [Unmanaged<Observation>] = []

    /// Events with no observer yet.
    public init() {}

    /// Registers handlers, which are called until the returned observation is released.
    /// - Parameters:
    ///   - onReady: Called when the display has a buffer again, or needs a frame.
    ///   - onInput: Called for each touch and key.
    ///   - onClose: Called when a person closes the display's window.
    public func observe(
        onReady: (() -> Void)? = nil, onInput: ((DisplayInput) -> Void)? = nil, onClose: (() -> Void)? = nil
    ) -> Observation {
        let observation = Observation(of: self, onReady: onReady, onInput: onInput, onClose: onClose)
        observations.append(.passUnretained(observation))
        return observation
    }

    /// Says that ``Display/nextBuffer()`` has a buffer again, or that ``Display/needsFrame`` has become true.
    public func sendReady() { notify { $0.onReady?() } }

    /// Passes a touch or a key on. Call it on the loop's thread.
    public func send(_ input: DisplayInput) { notify { $0.onInput?(input) } }

    /// Says that a person has closed the display, which stops an application.
    public func sendClose() { notify { $0.onClose?() } }

    /// Calls each observation that still exists, since a handler may end any of them, its own included.
    private func notify(_ call: (Observation) -> Void) {
        for entry in observations where observations.contains(where: { $0.toOpaque() == entry.toOpaque() }) {
            let observation = entry.takeUnretainedValue()
            withExtendedLifetime(observation) { call(observation) }
        }
    }
}
