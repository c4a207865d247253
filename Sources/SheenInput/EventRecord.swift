internal import CLinux

/// One `input_event`.
package struct EventRecord: Equatable {
    package var time: Double
    package var type: Int32
    package var code: Int32
    package var value: Int32

    /// The size of an `input_event` in bytes. Its time is two of the kernel's longs, whatever size `time_t` has.
    package static var nativeSize: Int { 2 * MemoryLayout<Int>.size + 8 }

    package init(time: Double = 0, type: Int32, code: Int32, value: Int32) {
        self.time = time
        self.type = type
        self.code = code
        self.value = value
    }

    /// From the 16 bytes of a 32-bit kernel, or the 24 of a 64-bit one.
    package init(bytes: some BidirectionalCollection<UInt8>) {
        let long: Int = (bytes.count - 8) / 2
        func number(at offset: Int, size: Int) -> UInt64 {
            bytes.dropFirst(offset).prefix(size).reversed().reduce(0) { $0 << 8 | UInt64($1) }
        }
        self.init(
            time: Double(number(at: 0, size: long)) + Double(number(at: long, size: long)) / 1e6,
            type: Int32(number(at: 2 * long, size: 2)), code: Int32(number(at: 2 * long + 2, size: 2)),
            value: Int32(truncatingIfNeeded: number(at: 2 * long + 4, size: 4)))
    }

    var endsReport: Bool { type == EV_SYN && code == SYN_REPORT }
}
