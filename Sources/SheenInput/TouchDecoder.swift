internal import CLinux
import SheenBase
import SheenSystem
import SheenValues

/// Follows the first finger on a touchscreen, or an absolute pointer, through any of the kernel's three protocols.
struct TouchDecoder {
    enum Dialect {
        /// ABS_X and ABS_Y, with BTN_TOUCH or BTN_LEFT.
        case single
        /// Protocol A: every report lists every contact.
        case anonymous
        /// Protocol B: only changes are sent, for numbered slots.
        case slotted
    }

    private struct Slot {
        /// Negative while there is no contact.
        var id: Int32 = -1
        var x: Int32 = 0
        var y: Int32 = 0
        /// Whether the controller takes the contact for a palm, a sleeve or a cloth.
        var isPalm: Bool = false
    }

    private typealias SlotValues = InlineArray<33, Int32>

    private let dialect: Dialect
    /// Whether BTN_TOUCH has been seen. The kernel declares it for some panels whose drivers never send it.
    private var usesTouchButton: Bool = false
    private let axes: (x: Int32, y: Int32)
    private let ranges: (x: input_absinfo, y: input_absinfo)
    /// Each slot keeps its position after its contact ends, since a second tap on the same spot sends no position.
    private var slots: [Slot] = [Slot](repeating: Slot(), count: SlotValues.count - 1)
    private var selected: Int = 0
    private var isPressed: Bool = false
    /// Protocol A: whether a position has come since the last separator.
    private var hasContactData: Bool = false
    private var followed: (slot: Int, id: Int32, point: Point)?
    /// Contacts that must not become taps: palms, and any already down when a finger lifted or events were lost.
    private var ignored: [(slot: Int, id: Int32)] = []

    init(_ device: Device, _ capabilities: Capabilities) throws(SheenError) {
        dialect =
            !capabilities.isMultiTouch
            ? .single : capabilities.absoluteAxes.contains(ABS_MT_SLOT) ? .slotted : .anonymous
        axes = dialect == .single ? (ABS_X, ABS_Y) : (ABS_MT_POSITION_X, ABS_MT_POSITION_Y)
        ranges = (try Self.axis(axes.x, of: device), try Self.axis(axes.y, of: device))
        try resynchronize(with: device)
    }

    var isDown: Bool { followed != nil }

    var touchscreen: Touchscreen {
        func steps(_ range: input_absinfo) -> Double { Double(range.maximum) - Double(range.minimum) + 1 }
        let size = Size(width: steps(ranges.x), height: steps(ranges.y))
        // The resolution is in steps to the millimetre.
        guard ranges.x.resolution > 0, ranges.y.resolution > 0 else {
            return Touchscreen(steps: size, millimetres: nil)
        }
        let millimetres = Size(
            width: size.width / Double(ranges.x.resolution), height: size.height / Double(ranges.y.resolution))
        return Touchscreen(steps: size, millimetres: millimetres)
    }

    /// How it reports, for a person who is looking for a fault.
    var summary: String {
        let name: String = dialect == .single ? "single touch" : dialect == .anonymous ? "protocol A" : "protocol B"
        return "\(name), x \(ranges.x.minimum) to \(ranges.x.maximum), y \(ranges.y.minimum) to \(ranges.y.maximum)"
    }

    /// Reads the state afresh, as after lost events. A contact that is already down does not count as a tap.
    mutating func resynchronize(with device: Device) throws(SheenError) {
        let keys = CodeSet(
            bits: try device.exchange(sheen_eviocgkey(UInt32(CodeSet.Bits.count)), CodeSet().bits, to: "read its keys"))
        isPressed = keys.contains(BTN_TOUCH) || keys.contains(BTN_LEFT)
        usesTouchButton = usesTouchButton || keys.contains(BTN_TOUCH)
        let wasDown: Bool = isDown
        followed = nil
        if dialect == .slotted {
            func values(_ code: Int32, else unused: Int32) throws(SheenError) -> SlotValues {
                try device.exchange(
                    sheen_eviocgmtslots(UInt32(MemoryLayout<SlotValues>.size)), SlotValues { $0 == 0 ? code : unused },
                    to: "read its slots")
            }
            let ids: SlotValues = try values(ABS_MT_TRACKING_ID, else: -1)
            let xs: SlotValues = try values(axes.x, else: 0)
            let ys: SlotValues = try values(axes.y, else: 0)
            let tools = try values(ABS_MT_TOOL_TYPE, else: MT_TOOL_FINGER)
            slots = slots.indices.map {
                Slot(id: ids[$0 + 1], x: xs[$0 + 1], y: ys[$0 + 1], isPalm: tools[$0 + 1] == MT_TOOL_PALM)
            }
            selected = Int(try Self.axis(ABS_MT_SLOT, of: device).value)
        } else {
            slots[0] = Slot(
                id: 0, x: try Self.axis(axes.x, of: device).value, y: try Self.axis(axes.y, of: device).value)
            selected = 0
            hasContactData = false
        }
        // Without BTN_TOUCH, protocol A cannot tell whether a finger is down. After lost events, it is assumed to be
        // down only if it was before.
        ignored = dialect == .anonymous && !usesTouchButton && !wasDown ? [] : contacts.map { ($0, slots[$0].id) }
    }

    /// Decodes one event. The positions that it emits run from 0 to 1.
    mutating func decode(_ event: EventRecord, emit: (TouchPhase, Point) -> Void) {
        switch (event.type, event.code) {
        case (EV_KEY, BTN_TOUCH):
            isPressed = event.value != 0
            usesTouchButton = true
        case (EV_KEY, BTN_LEFT): isPressed = event.value != 0
        case (EV_ABS, ABS_MT_SLOT): selected = Int(event.value)
        case (EV_SYN, SYN_MT_REPORT) where hasContactData:
            selected = selected + 1
            hasContactData = false
        case (EV_SYN, SYN_REPORT): report(emit)
        case (EV_ABS, _) where slots.indices.contains(selected):
            if event.code == ABS_MT_TRACKING_ID && dialect == .slotted { slots[selected].id = event.value }
            if event.code == ABS_MT_TOOL_TYPE { slots[selected].isPalm = event.value == MT_TOOL_PALM }
            if event.code == axes.x { slots[selected].x = event.value }
            if event.code == axes.y { slots[selected].y = event.value }
            if dialect == .anonymous && (event.code == axes.x || event.code == axes.y) { hasContactData = true }
        default: break
        }
    }

    /// The slots that are down. BTN_TOUCH is checked too, since some panels report a lift by that alone.
    private var contacts: [Int] {
        guard isPressed || (dialect != .single && !usesTouchButton) else { return [] }
        return slots.indices.filter { slots[$0].id >= 0 }
    }

    private mutating func report(_ emit: (TouchPhase, Point) -> Void) {
        if dialect == .anonymous {
            slots[0].id = selected > 0 || hasContactData ? 0 : -1
            selected = 0
            hasContactData = false
        }
        // In protocol A, nothing outlasts its report.
        defer { if dialect == .anonymous { slots[0].isPalm = false } }
        let down: [Int] = contacts
        ignored = ignored.filter { down.contains($0.slot) && slots[$0.slot].id == $0.id }
        if let (slot, id, last) = followed {
            // A slot with a new id has the next contact's position and kind.
            let isSameContact = slots[slot].id == id || slots[slot].id < 0
            let point = isSameContact ? position(of: slot) : last
            let isStillDown = down.contains(slot) && slots[slot].id == id
            let phase: TouchPhase = isSameContact && slots[slot].isPalm ? .cancelled : isStillDown ? .moved : .ended
            if point != last || phase != .moved { emit(phase, point) }
            followed = phase == .moved ? (slot, id, point) : nil
        }
        for slot in down where slot != followed?.slot && !ignored.contains(where: { $0.slot == slot }) {
            if followed == nil && !slots[slot].isPalm {
                followed = (slot, slots[slot].id, position(of: slot))
                emit(.began, position(of: slot))
            } else {
                ignored.append((slot, slots[slot].id))
            }
        }
    }

    private func position(of slot: Int) -> Point {
        func unit(_ value: Int32, _ range: input_absinfo) -> Double {
            range.minimum == range.maximum
                ? 0.5 : (Double(value) - Double(range.minimum)) / (Double(range.maximum) - Double(range.minimum))
        }
        return Point(x: unit(slots[slot].x, ranges.x), y: unit(slots[slot].y, ranges.y))
    }

    private static func axis(_ code: Int32, of device: Device) throws(SheenError) -> input_absinfo {
        try device.exchange(sheen_eviocgabs(UInt32(code)), input_absinfo(), to: "read an axis")
    }
}
