internal import CLinux
import SheenBase
import SheenSystem

/// A set of event codes, as the kernel gives them.
struct CodeSet {
    /// Room for every key code.
    typealias Bits = InlineArray<96, UInt8>

    var bits: Bits = Bits(repeating: 0)

    func contains(_ code: Int32) -> Bool { code >= 0 && code < 768 && bits[Int(code / 8)] >> UInt8(code % 8) & 1 != 0 }

    var codes: [Int32] { (0..<768).filter(contains) }
}

/// What an input device can report, and so what it is. Names are never used to tell.
struct Capabilities {
    /// The most keys of a device with a few buttons. More make a remote control, media keys or a laptop's hotkeys.
    private static var handful: Int { 8 }
    private static var powerKeys: [Int32] { [KEY_POWER, KEY_POWER2, KEY_SLEEP, KEY_SUSPEND, KEY_RESTART] }

    let name: String
    /// Whether it is on USB or Bluetooth.
    let isExternal: Bool
    let keys: CodeSet
    let absoluteAxes: CodeSet
    let relativeAxes: CodeSet
    let properties: CodeSet

    init(of device: Device) throws(SheenError) {
        let length = UInt32(CodeSet.Bits.count)
        func query(_ request: UInt32) throws(SheenError) -> CodeSet {
            CodeSet(bits: try device.exchange(request, CodeSet().bits, to: "list its events"))
        }
        keys = try query(sheen_eviocgbit(UInt32(EV_KEY), length))
        absoluteAxes = try query(sheen_eviocgbit(UInt32(EV_ABS), length))
        relativeAxes = try query(sheen_eviocgbit(UInt32(EV_REL), length))
        properties = try query(sheen_eviocgprop(length))
        // Some devices have no name or identity, and work all the same.
        name = (try? query(sheen_eviocgname(length))).map { String(cArray: $0.bits) } ?? "unnamed"
        let bus: UInt16? = (try? device.exchange(SHEEN_EVIOCGID, input_id(), to: "read its identity"))?.bustype
        isExternal = bus.map { $0 == BUS_USB || $0 == BUS_BLUETOOTH } ?? false
    }

    var isMultiTouch: Bool { absoluteAxes.contains(ABS_MT_POSITION_X) && absoluteAxes.contains(ABS_MT_POSITION_Y) }

    /// Whether it is a touchscreen or a tablet. A touchpad's positions are not the screen's, and some touchscreens set
    /// no property.
    var pointsAtTheScreen: Bool {
        let isTouchpad: Bool =
            keys.contains(BTN_TOOL_FINGER) && !keys.contains(BTN_TOOL_PEN)
            && (keys.contains(BTN_LEFT) || properties.contains(INPUT_PROP_POINTER))
        let canPress: Bool = keys.contains(BTN_TOUCH) || keys.contains(BTN_LEFT)
        let hasPosition: Bool =
            isMultiTouch || (absoluteAxes.contains(ABS_X) && absoluteAxes.contains(ABS_Y) && canPress)
        return hasPosition && (properties.contains(INPUT_PROP_DIRECT) || !isTouchpad)
    }

    var isMouse: Bool { relativeAxes.contains(REL_X) && relativeAxes.contains(REL_Y) && keys.contains(BTN_LEFT) }
    var isKeyboard: Bool { keys.contains(KEY_ENTER) && keys.contains(KEY_1) && keys.contains(KEY_0) }
    /// Whether it has the volume rocker of a phone or a tablet. A headset has volume keys too, but also a play key.
    var isVolumeRocker: Bool {
        hasFewKeys && !isExternal && !keys.contains(KEY_PLAYPAUSE)
            && (keys.contains(KEY_VOLUMEUP) || keys.contains(KEY_VOLUMEDOWN))
    }

    /// Whether it has a power key, and none that is not about power.
    var isPowerButton: Bool { keys.contains(KEY_POWER) && hasOnlyPowerKeys }

    /// Whether it has a key that logind or acpid would stop the machine for.
    var hasPowerKey: Bool { Self.powerKeys.contains(where: keys.contains) }

    var hasOnlyPowerKeys: Bool {
        hasPowerKey && keys.codes.allSatisfy { Self.powerKeys.contains($0) || $0 == KEY_WAKEUP }
    }

    /// Whether it could interrupt an update by stopping the machine: with a power key, Ctrl-Alt-Del or SysRq.
    var canStopMachine: Bool { hasPowerKey || keys.contains(KEY_LEFTALT) || keys.contains(KEY_RIGHTALT) }

    /// Whether its power key, if it is read at all, is one of a few built-in buttons and so may act as Enter.
    var powerKeyActsAsEnter: Bool { hasFewKeys && !isExternal }

    /// Whether the device may be grabbed. A grab would keep a remote control's power key from the system, but a
    /// keyboard is always grabbed, since secrets are typed on it.
    var mayBeGrabbed: Bool { isKeyboard || pointsAtTheScreen || powerKeyActsAsEnter || !keys.contains(KEY_POWER) }

    private var hasFewKeys: Bool { keys.codes.count <= Self.handful }
}
