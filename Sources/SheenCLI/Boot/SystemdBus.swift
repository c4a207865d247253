import Sheen

/// A connection straight to systemd, through sd-bus. It needs root, and no bus daemon.
final class SystemdBus {
    private typealias Text = UnsafePointer<CChar>?
    private typealias Result = UnsafeMutablePointer<OpaquePointer?>

    private static var manager: String { "org.freedesktop.systemd1.Manager" }

    private var bus: OpaquePointer?
    private let close: @convention(c) (OpaquePointer?) -> OpaquePointer?
    private let getProperty:
        @convention(c) (OpaquePointer?, Text, Text, Text, Text, OpaquePointer?, CChar, UnsafeMutableRawPointer) -> Int32
    private let process: @convention(c) (OpaquePointer?, Result) -> Int32
    private let isSignal: @convention(c) (OpaquePointer?, Text, Text) -> Int32
    private let readValue: @convention(c) (OpaquePointer?, CChar, UnsafeMutableRawPointer) -> Int32
    private let release: @convention(c) (OpaquePointer?) -> OpaquePointer?

    init(_ library: DynamicLibrary) throws(SheenError) {
        let make: @convention(c) (Result) -> Int32 = try library.unsafeFunction("sd_bus_new")
        let setAddress: @convention(c) (OpaquePointer?, Text) -> Int32 = try library.unsafeFunction(
            "sd_bus_set_address")
        let start: @convention(c) (OpaquePointer?) -> Int32 = try library.unsafeFunction("sd_bus_start")
        close = try library.unsafeFunction("sd_bus_close_unref")
        getProperty = try library.unsafeFunction("sd_bus_get_property_trivial")
        process = try library.unsafeFunction("sd_bus_process")
        isSignal = try library.unsafeFunction("sd_bus_message_is_signal")
        readValue = try library.unsafeFunction("sd_bus_message_read_basic")
        release = try library.unsafeFunction("sd_bus_message_unref")
        try Self.check(make(&bus))
        try Self.check(setAddress(bus, "unix:path=/run/systemd/private"))
        try Self.check(start(bus))
    }

    deinit { _ = close(bus) }

    /// The fraction of the boot's jobs that are done. It can fall, as jobs are added.
    func progress() throws(SheenError) -> Double {
        var value: Double = 0
        try Self.check(
            getProperty(
                bus, "org.freedesktop.systemd1", "/org/freedesktop/systemd1", Self.manager, "Progress", nil,
                Self.code("d"), &value))
        return value
    }

    /// The jobs that have ended since the last call.
    func finishedJobs() -> [(unit: String, result: String)] {
        var jobs: [(unit: String, result: String)] = []
        var message: OpaquePointer?
        while process(bus, &message) > 0 {
            defer { message = release(message) }
            var number: UInt32 = 0
            guard message != nil, isSignal(message, Self.manager, "JobRemoved") > 0,
                readValue(message, Self.code("u"), &number) > 0
            else { continue }
            func text(_ type: Unicode.Scalar) -> String {
                var pointer: Text = nil
                return readValue(message, Self.code(type), &pointer) > 0
                    ? pointer.map { String(cString: $0) } ?? "" : ""
            }
            let fields: [String] = [text("o"), text("s"), text("s")]
            jobs.append((fields[1], fields[2]))
        }
        return jobs
    }

    private static func code(_ type: Unicode.Scalar) -> CChar { CChar(UInt8(ascii: type)) }

    private static func check(_ result: Int32) throws(SheenError) {
        guard result >= 0 else { throw SheenError("cannot talk to systemd", Errno(-result)) }
    }
}
