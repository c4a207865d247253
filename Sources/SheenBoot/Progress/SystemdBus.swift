internal import COnDemand
import SheenBase
import SheenSystem

/// A connection straight to systemd, through sd-bus. It needs root, and no bus daemon.
final class SystemdBus {
    private static var manager: String { "org.freedesktop.systemd1.Manager" }

    private var bus: OpaquePointer?
    private let library: sheen_sd_bus

    init(_ loaded: DynamicLibrary) throws(SheenError) {
        library = try loaded.functions(sheen_bind_sd_bus)
        try Self.check(library.sd_bus_new(&bus))
        try Self.check(library.sd_bus_set_address(bus, "unix:path=/run/systemd/private"))
        try Self.check(library.sd_bus_start(bus))
    }

    deinit { _ = library.sd_bus_close_unref(bus) }

    /// The fraction of the boot's jobs that are done. It can fall, as jobs are added.
    func progress() throws(SheenError) -> Double {
        var value: Double = 0
        try Self.check(
            library.sd_bus_get_property_trivial(
                bus, "org.freedesktop.systemd1", "/org/freedesktop/systemd1", Self.manager, "Progress", nil,
                Self.code("d"), &value))
        return value
    }

    /// The jobs that have ended since the last call.
    func finishedJobs() -> [(unit: String, result: String)] {
        var jobs: [(unit: String, result: String)] = []
        var message: OpaquePointer?
        while library.sd_bus_process(bus, &message) > 0 {
            defer { message = library.sd_bus_message_unref(message) }
            var number: UInt32 = 0
            guard message != nil, library.sd_bus_message_is_signal(message, Self.manager, "JobRemoved") > 0,
                library.sd_bus_message_read_basic(message, Self.code("u"), &number) > 0
            else { continue }
            func text(_ type: Unicode.Scalar) -> String {
                var pointer: UnsafePointer<CChar>?
                return library.sd_bus_message_read_basic(message, Self.code(type), &pointer) > 0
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
