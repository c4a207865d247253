import SheenInput
import SheenSystem
import SheenValues

/// Reads the machine's touchscreens, mice and keyboards for one display, for as long as you keep it.
///
/// It is for programs that use the driver alone, since an application reads input by itself. Devices may come and go.
/// Reading them takes root or the group `input`; without that, the log says so.
///
/// ```swift
/// let reader = InputReader(for: display, loop: loop) { input in
///     if case .touch(.ended, let point) = input { print(point.x, point.y) }
/// }
/// ```
public final class InputReader {
    private let manager: InputManager

    /// Starts reading.
    /// - Parameters:
    ///   - display: Touches come in pixels of its upright picture.
    ///   - loop: The loop that calls the handler.
    ///   - calibration: How the touchscreen lies over the display.
    ///   - log: Told of devices that cannot be read.
    ///   - handler: Gets each touch and key. A mouse counts as a finger while its button is down.
    public convenience init(
        for display: any Display, loop: EventLoop, calibration: Calibration = Calibration(), log: Log = .standardError,
        handler: @escaping (DisplayInput) -> Void
    ) {
        self.init(InputManager(on: RealHardware(), loop: loop, log: log), for: display.info, calibration, handler)
    }

    package init(
        _ manager: InputManager, for info: DisplayInfo, _ calibration: Calibration,
        _ handler: @escaping (DisplayInput) -> Void
    ) {
        self.manager = manager
        let area = PixelRect(size: info.uprightSize).rect
        var pointer = area.center
        manager.onEvent = { event in
            switch event {
            case .touch(let phase, let point, let touchscreen, _):
                handler(.touch(phase, at: info.uprightPoint(of: point, on: touchscreen, calibration)))
            case .mouse(let phase, let counts, _):
                pointer.x = (pointer.x + counts.x).clamped(to: 0...area.width - 1)
                pointer.y = (pointer.y + counts.y).clamped(to: 0...area.height - 1)
                if let phase { handler(.touch(phase, at: pointer)) }
            case .key(let key):
                handler(.key(key))
            case .activity:
                break
            }
        }
    }
}
