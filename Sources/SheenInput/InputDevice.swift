internal import CLinux
import SheenBase
import SheenSystem
import SheenValues

/// Something that a person did.
package enum InputEvent: Equatable {
    /// At a position on the sensor, from 0 to 1.
    case touch(TouchPhase, Point, on: Touchscreen, time: Double)
    /// A mouse moved by so many counts. There is a phase while its button is down.
    case mouse(TouchPhase?, by: Point, time: Double)
    case key(Key)
    /// Sent before each of the other events, and also for input that has no meaning alone, such as Shift.
    case activity
}

/// One open evdev node.
final class InputDevice {
    private struct Mouse {
        var movement: Point = .zero
        var isDown: Bool = false
        var wasDown: Bool = false
    }

    let device: Device
    let capabilities: Capabilities
    /// Whether to grab the device. A change waits until nothing is held down, so that no other program sees a press
    /// without its release, or the reverse.
    var wantsGrab: Bool = false { didSet { updateGrab() } }
    /// Whether the device is grabbed at once, whatever is held down and whatever keys it has, so that no key can
    /// interrupt an update.
    var isPowerGuarded: Bool = false { didSet { updateGrab() } }
    /// Whether a press that begins now is only ``InputEvent/activity``, until it has ended.
    var isAsleep: Bool = false
    /// Nil unless the device is a touchscreen or a tablet.
    private(set) var touchscreen: Touchscreen?

    private let hardware: any Hardware
    private var touches: TouchDecoder?
    private var keys: KeyDecoder?
    private var mouse: Mouse = Mouse()
    private var isGrabbed: Bool = false
    /// True from SYN_DROPPED to the end of the report that it broke.
    private var isDiscarding: Bool = false
    /// True from the start to the end of a press that began while ``isAsleep`` was set.
    private var isWaking: Bool = false

    init(_ path: String, on hardware: any Hardware) throws(SheenError) {
        self.hardware = hardware
        self.device = try Device(path, on: hardware)
        capabilities = try Capabilities(of: device)
        touches = capabilities.pointsAtTheScreen ? try TouchDecoder(device, capabilities) : nil
        keys = KeyDecoder(capabilities)
        touchscreen = touches?.touchscreen
        touchscreen?.isExternal = capabilities.isExternal
        touchscreen?.followUdev(for: path, on: hardware)
        // With the default clock, setting the date during a drag would turn the drag into a fling.
        let monotonicClock: Int32 = 1
        _ = try? device.exchange(SHEEN_EVIOCSCLOCKID, monotonicClock, to: "set its clock")
    }

    /// The names of the roles that the device is used in. Empty if it is of no use.
    var roles: [String] {
        let keyRole: String =
            capabilities.isKeyboard ? "keyboard" : capabilities.isPowerButton ? "power button" : "buttons"
        return [touches == nil ? nil : "touch", capabilities.isMouse ? "mouse" : nil, keys == nil ? nil : keyRole]
            .compactMap { $0 }
    }

    /// What it reports, for a person who is looking for a fault.
    var summary: String {
        let codes: [Int32] = capabilities.keys.codes
        let keyList: String =
            codes.count > 12 ? "\(codes.count) keys" : "keys " + codes.map { String($0) }.joined(separator: " ")
        let matrix = touchscreen?.calibration == nil ? nil : "udev has a calibration"
        let output = touchscreen?.output.map { "udev puts it on " + $0 }
        return [touches?.summary, matrix, output, codes.isEmpty ? nil : keyList].compactMap { $0 }
            .joined(separator: "; ")
    }

    var isCapsLocked: Bool { keys?.typesCapitals == true }

    private var isAnythingDown: Bool { keys?.isDown == true || touches?.isDown == true || mouse.wasDown }

    /// Decodes what is waiting. Throws once the device is gone.
    func read(emit: (InputEvent) -> Void) throws(SheenError) {
        let size: Int = EventRecord.nativeSize
        let bytes = WipedBytes()
        guard let count = try bytes.append(from: device.driver.descriptor, limit: 64 * size) else { return }
        guard count > 0 else { throw SheenError("\(device.path) is gone", .noDevice) }
        for start in stride(from: 0, through: count - size, by: size) {
            try decode(EventRecord(bytes: bytes[start..<start + size]), emit)
        }
        updateGrab()
    }

    /// Cancels a press that is under way, so that it does not count as a tap.
    func cancelPress(emit: (InputEvent) -> Void) {
        if touches?.isDown == true, let touchscreen { emit(.touch(.cancelled, .zero, on: touchscreen, time: 0)) }
        if mouse.wasDown { emit(.mouse(.cancelled, by: .zero, time: 0)) }
        mouse = Mouse()
        keys?.reset()
    }

    private func decode(_ event: EventRecord, _ emit: (InputEvent) -> Void) throws(SheenError) {
        if event.type == EV_SYN && event.code == SYN_DROPPED {
            if !isDiscarding { cancelPress(emit: emit) }
            isDiscarding = true
        }
        guard !isDiscarding else {
            isDiscarding = !event.endsReport
            if !isDiscarding { try touches?.resynchronize(with: device) }
            return
        }
        // Events are collected and passed on only after the decoders return, as a handler may re-enter this device.
        var decoded: [InputEvent] = []
        if isAsleep && !isAnythingDown { isWaking = true }
        touches?.decode(event) { phase, point in
            // The kernel announces a device before udev has seen to it, and early in a boot udev has not even started.
            if phase == .began { touchscreen?.followUdev(for: device.path, on: hardware) }
            if let touchscreen { decoded.append(.touch(phase, point, on: touchscreen, time: event.time)) }
        }
        if isWaking {
            keys?.ignore(event)
        } else {
            keys?.decode(event, keymap: { Keymap(on: hardware) }, emit: { decoded.append(.key($0)) })
        }
        if capabilities.isMouse, let moved = decodeMouse(event) { decoded.append(moved) }
        let isActivity: Bool = !decoded.isEmpty || (event.type == EV_KEY && event.value == 1)
        if isWaking { decoded = [] }
        if event.endsReport && !isAnythingDown { isWaking = false }
        if isActivity { emit(.activity) }
        for event in decoded { emit(event) }
    }

    private func decodeMouse(_ event: EventRecord) -> InputEvent? {
        if event.type == EV_REL && event.code == REL_X { mouse.movement.x += Double(event.value) }
        if event.type == EV_REL && event.code == REL_Y { mouse.movement.y += Double(event.value) }
        if event.type == EV_KEY && event.code == BTN_LEFT && touches == nil { mouse.isDown = event.value != 0 }
        guard event.endsReport, mouse.movement != .zero || mouse.isDown != mouse.wasDown else { return nil }
        defer {
            mouse.movement = .zero
            mouse.wasDown = mouse.isDown
        }
        let phase: TouchPhase? = mouse.isDown ? (mouse.wasDown ? .moved : .began) : mouse.wasDown ? .ended : nil
        return .mouse(phase, by: mouse.movement, time: event.time)
    }

    private func updateGrab() {
        let isWanted = isPowerGuarded || (wantsGrab && capabilities.mayBeGrabbed)
        guard isWanted != isGrabbed, isPowerGuarded || !isAnythingDown else { return }
        // The grab fails if another program has one. That program then gets the events, and nothing can be done.
        try? device.set(SHEEN_EVIOCGRAB, isWanted ? 1 : 0, to: "grab it")
        isGrabbed = isWanted
    }
}
