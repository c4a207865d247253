import SheenBase
import SheenSystem
import SheenValues

/// Reads every useful evdev device, as they come and go. Dropping it gives them all up.
package final class InputManager {
    /// Which devices are kept from the rest of the system, so that they cannot stop the machine.
    package enum PowerGuard {
        case off
        /// Only devices that have nothing but power keys, since another program or the console may need the others.
        case powerButtons
        /// Every device that could stop the machine, keyboards included.
        case allKeys
    }

    package var powerGuard: PowerGuard = .off { didSet { if powerGuard != oldValue { followPowerGuard() } } }
    package var onEvent: ((InputEvent) -> Void)?
    /// Called when a device has come or gone, or Caps Lock or what is known of a touchscreen has changed.
    package var onChange: (() -> Void)?
    /// Whether the console and other programs are kept from seeing input.
    package var isGrabbing: Bool = false {
        didSet { for entry in open where isGrabbing != oldValue { entry.device.wantsGrab = isGrabbing } }
    }

    /// Whether the next touch or key is only ``InputEvent/activity``.
    package var isAsleep: Bool = false {
        didSet { for entry in open { entry.device.isAsleep = isAsleep } }
    }

    private let hardware: any Hardware
    private let loop: EventLoop
    private let problems: ProblemLog
    private var open: [(device: InputDevice, watch: EventLoop.Watch)] = []
    /// The devices that are open only so that the power guard can grab them. Nothing reads them.
    private var silenced: [InputDevice] = []
    private let isListening: Bool
    private var hotplug: HotplugMonitor?
    /// The device whose press is under way. Others wait until it ends.
    private var presser: InputDevice?
    private var failedScans: Int = 0
    private lazy var retry: EventLoop.Timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in scan() }

    /// - Parameter isListening: False to read no device, and only to apply the ``powerGuard``.
    package init(on hardware: any Hardware, loop: EventLoop, log: Log, isListening: Bool = true) {
        self.isListening = isListening
        self.hardware = hardware
        self.loop = loop
        self.problems = ProblemLog(log)
        let subscription = HotplugMonitor.Subscription(to: ["input"]) { [unowned(unsafe) self] in scan() }
        do {
            hotplug = try HotplugMonitor([subscription], on: hardware, loop: loop)
        } catch {
            problems.report("\(error.description); looking for input devices every second instead")
        }
        scan()
    }

    package var touchscreens: [Touchscreen] { open.compactMap { $0.device.touchscreen } }

    /// Whether there is a mouse, and no keyboard to type with.
    package var hasOnlyAMouse: Bool {
        open.contains { $0.device.capabilities.isMouse } && !open.contains { $0.device.capabilities.isKeyboard }
    }

    package var isCapsLocked: Bool { open.contains { $0.device.isCapsLocked } }

    /// The layout of the text console's keymap. Reading it takes about a thousand system calls.
    package func readLayout() -> KeyboardLayout { Keymap(on: hardware).layout }

    /// A line for each device, saying what it is used as.
    package static func report(on hardware: any Hardware) -> [String] {
        let lines: [String] = paths(on: hardware).map { path in
            do throws(SheenError) {
                let device = try InputDevice(path, on: hardware)
                let use: String =
                    device.roles.isEmpty
                    ? "not used: it has no touch, pointer or useful keys" : device.roles.joined(separator: ", ")
                return "\(path): \(device.capabilities.name.excerpt); \(use)"
                    + (device.summary.isEmpty ? "" : " (\(device.summary))")
            } catch {
                return "\(path): not used: \(error.description)"
            }
        }
        return lines.isEmpty ? ["No input device: there is no /dev/input/event*. Is the evdev module loaded?"] : lines
    }

    private static func paths(on hardware: any Hardware) -> [String] {
        hardware.names(in: "/dev/input").filter { $0.hasPrefix("event") }.map { "/dev/input/" + $0 }
    }

    private func followPowerGuard() {
        for entry in open { entry.device.isPowerGuarded = isGuarded(entry.device) }
        silenced.removeAll { !isGuarded($0) }
        if powerGuard != .off { scan() }
    }

    private func isGuarded(_ device: InputDevice) -> Bool {
        switch powerGuard {
        case .off: false
        case .powerButtons: device.capabilities.hasOnlyPowerKeys
        case .allKeys: device.capabilities.canStopMachine
        }
    }

    private func scan() {
        var found: [InputDevice] = []
        var hasFailed = false
        // Drop silenced devices that have gone, since a new device may have taken the same node.
        silenced.removeAll { (try? Capabilities(of: $0.device)) == nil }
        let known = (open.map { $0.device } + silenced).map { $0.device.path }
        for path in Self.paths(on: hardware) where !known.contains(path) {
            do {
                found.append(try InputDevice(path, on: hardware))
            } catch {
                guard error.code != .noDevice && error.code != .notFound else { continue }
                problems.report(error.description)
                hasFailed = true
            }
        }
        // A power button is left to the system, except as the third key of a handheld.
        let isHandheld: Bool = (found + open.map { $0.device }).contains { $0.capabilities.isVolumeRocker }
        for device in found {
            device.isPowerGuarded = isGuarded(device)
            guard isListening, !device.roles.isEmpty, isHandheld || !device.capabilities.isPowerButton else {
                if device.isPowerGuarded { silenced.append(device) }
                continue
            }
            device.wantsGrab = isGrabbing
            device.isAsleep = isAsleep
            do throws(SheenError) {
                let watch = try EventLoop.Watch(device.device.driver.descriptor, on: loop) { [unowned(unsafe) self] _ in
                    read(device)
                }
                open.append((device, watch))
            } catch {
                problems.report(error.description)
                hasFailed = true
            }
        }
        // Retry, as a failure may clear with no uevent, and an unanswerable prompt would hold the boot up for good.
        failedScans = hasFailed ? failedScans + 1 : 0
        if hotplug == nil || (1...5).contains(failedScans) { retry.fire(after: 1) }
        onChange?()
    }

    private func read(_ device: InputDevice) {
        do {
            let wasCapsLocked = device.isCapsLocked
            let touchscreen = device.touchscreen
            try device.read { pass($0, from: device) }
            if device.isCapsLocked != wasCapsLocked || device.touchscreen != touchscreen { onChange?() }
        } catch {
            device.cancelPress { pass($0, from: device) }
            open.removeAll { $0.device === device }
            // The node may already belong to a new device, which the last scan took for this one.
            guard error.code != .noDevice else { return scan() }
            problems.report(error.description)
            retry.fire(after: 1)
        }
    }

    private func pass(_ event: InputEvent, from device: InputDevice) {
        switch event {
        case .touch(let phase, _, _, _), .mouse(let phase?, _, _):
            if phase == .began && presser == nil { presser = device }
            guard presser === device else { return }
            if phase == .ended || phase == .cancelled { presser = nil }
        case .mouse, .key, .activity:
            break
        }
        onEvent?(event)
    }
}
