import CLinux
import Sheen

final class FakeInput: FakeNode {
    typealias Event = (type: Int32, code: Int32, value: Int32)

    let codes: [Int32: [Int32]]
    var isGrabbed = false
    var bus = BUS_HOST
    /// The highest positions, and the steps to the millimetre.
    var maximum: (x: Int32, y: Int32) = (2047, 2047)
    var resolution: (x: Int32, y: Int32) = (0, 0)
    /// What a query finds in slot 0.
    var contact: Int32 = -1

    init(keys: [Int32] = [], absolute: [Int32] = [], relative: [Int32] = []) {
        codes = [EV_KEY: keys, EV_ABS: absolute, EV_REL: relative]
    }

    static var slotted: FakeInput {
        FakeInput(keys: [BTN_TOUCH], absolute: [ABS_X, ABS_Y, ABS_MT_SLOT, ABS_MT_POSITION_X, ABS_MT_POSITION_Y])
    }
    static var keyboard: FakeInput { FakeInput(keys: Array(1...111)) }

    /// Each list is one report, and all of them come in one read.
    func send(_ reports: [Event]...) {
        let records = reports.flatMap { $0 + [(EV_SYN, SYN_REPORT, 0)] }.map { event in
            var record = input_event()
            record.type = UInt16(event.type)
            record.code = UInt16(event.code)
            record.value = event.value
            return record
        }
        if let channel { try? WipedBytes(records.withUnsafeBytes { Array($0) }).send(to: channel) }
    }

    func press(_ keys: Int32...) { send(keys.map { (EV_KEY, $0, 1) }, keys.map { (EV_KEY, $0, 0) }) }

    /// Taps at a position whose coordinates run from 0 to 1.
    func tap(_ point: Point) {
        send(
            [
                (EV_ABS, ABS_MT_TRACKING_ID, 1), (EV_ABS, ABS_MT_POSITION_X, Int32(point.x * Double(maximum.x))),
                (EV_ABS, ABS_MT_POSITION_Y, Int32(point.y * Double(maximum.y))),
            ], [(EV_ABS, ABS_MT_TRACKING_ID, -1)])
    }

    override func didClose() {
        openCount = openCount - 1
        isGrabbed = false
    }

    override func control(_ request: UInt32, _ argument: UnsafeMutableRawPointer?) -> Errno? {
        let number = Int32(request & 0xFF)
        func report(_ codes: [Int32]) {
            for code in codes { argument!.assumingMemoryBound(to: UInt8.self)[Int(code / 8)] |= 1 << UInt8(code % 8) }
        }
        switch number {
        case 0x02: argument!.storeBytes(of: UInt16(bus), as: UInt16.self)
        case 0x0A where argument!.load(as: Int32.self) == ABS_MT_TRACKING_ID:
            argument!.storeBytes(of: contact, toByteOffset: 4, as: Int32.self)
        case 0x18: report(contact >= 0 ? [BTN_TOUCH] : [])
        case 0x20..<0x40: report(codes[number - 0x20] ?? [])
        case 0x40..<0x80:
            let axis = argument!.assumingMemoryBound(to: input_absinfo.self)
            let isY = [ABS_Y, ABS_MT_POSITION_Y].contains(number - 0x40)
            axis.pointee.maximum = isY ? maximum.y : maximum.x
            axis.pointee.resolution = isY ? resolution.y : resolution.x
        case 0x90: isGrabbed = argument != nil
        default: break
        }
        return nil
    }
}
