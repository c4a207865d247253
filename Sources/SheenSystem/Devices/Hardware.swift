internal import CLinux
internal import CSystem
import SheenBase

/// The interface through which all devices are reached, so that tests can substitute fakes.
package protocol Hardware: AnyObject {
    /// How many of the processor's cores are online.
    var coreCount: Int { get }
    /// The processor time that this thread has used, in seconds, including time in the kernel.
    var processorTime: Double { get }

    func names(in directory: String) -> [String]
    /// A small file in /sys or /proc, trimmed.
    func text(of path: String) -> String?
    /// Sets an attribute in /sys.
    func write(_ text: String, to path: String) throws(SheenError)
    func open(_ path: String) throws(SheenError) -> any DeviceDriver
    /// A socket that gets a datagram for each of the kernel's uevents.
    func subscribeToUevents() throws(SheenError) -> FileDescriptor
}

/// The kernel's side of one open device node.
package protocol DeviceDriver: AnyObject {
    var descriptor: FileDescriptor { get }
    /// `ioctl`. Nil on success.
    func control(_ request: UInt32, _ argument: UnsafeMutableRawPointer?) -> Errno?
    func map(count: Int, offset: Int64) throws(SheenError) -> Mapping
}

/// An open device node, with typed requests. Each takes a verb phrase to name it in errors.
package struct Device {
    package let driver: any DeviceDriver

    package init(_ path: String, on hardware: any Hardware) throws(SheenError) { driver = try hardware.open(path) }

    package var path: String { driver.descriptor.name }

    /// Makes an `ioctl` request that reads or fills a structure, and returns the structure as the kernel left it.
    @discardableResult
    package func exchange<Value: BitwiseCopyable>(_ request: some BinaryInteger, _ value: Value, to action: String)
        throws(SheenError) -> Value
    {
        var value: Value = value
        try check(
            withUnsafeMutablePointer(to: &value) { driver.control(UInt32(truncatingIfNeeded: request), $0) }, action)
        return value
    }

    /// A request whose argument is a plain number.
    package func set(_ request: some BinaryInteger, _ number: some BinaryInteger, to action: String) throws(SheenError)
    {
        try check(
            driver.control(UInt32(truncatingIfNeeded: request), UnsafeMutableRawPointer(bitPattern: Int(number))),
            action)
    }

    private func check(_ failure: Errno?, _ action: String) throws(SheenError) {
        if let failure { throw SheenError("\(path): cannot \(action)", failure) }
    }
}

/// The machine that this process runs on.
package final class RealHardware: Hardware {
    private final class Driver: DeviceDriver {
        let descriptor: FileDescriptor

        init(_ descriptor: FileDescriptor) { self.descriptor = descriptor }

        func control(_ request: UInt32, _ argument: UnsafeMutableRawPointer?) -> Errno? {
            while sheen_ioctl(descriptor.number, request, argument) < 0 {
                if Errno.last != .interrupted { return .last }
            }
            return nil
        }

        func map(count: Int, offset: Int64) throws(SheenError) -> Mapping {
            try Mapping(descriptor, count: count, offset: offset)
        }
    }

    /// Kept open, because switch-root moves these directories out of sight of a process from the initramfs.
    private lazy var anchors: [FileDescriptor] = Self.openAnchors()

    package init() {}

    /// Opens /dev, /sys and /proc afresh, for a caller that is about to unmount them or has changed its root.
    package func openDirectories() { anchors = Self.openAnchors() }

    /// Opens the mount table, whose descriptor reports ``Readiness/urgent`` after anything has been mounted or
    /// unmounted.
    package func openMountTable() throws(SheenError) -> FileDescriptor {
        try FileDescriptor.open("/proc/self/mounts", for: .read, anchor: anchor(for: "/proc"))
    }

    package var coreCount: Int { sysconf(Int32(_SC_NPROCESSORS_ONLN)) }
    package var processorTime: Double { threadTime() }

    package func names(in directory: String) -> [String] { Files.names(in: directory, anchor: anchor(for: directory)) }

    /// Nil for an attribute that is missing or unreadable, as many are.
    package func text(of path: String) -> String? {
        let file: FileDescriptor? = try? FileDescriptor.open(path, for: .read, anchor: anchor(for: path))
        return (try? file?.readToEnd(limit: 65_536)).map { String(utf8: $0).trimmed }
    }

    package func write(_ text: String, to path: String) throws(SheenError) {
        try FileDescriptor.open(path, for: .writeWithoutWaiting, anchor: anchor(for: path)).write(
            Array(text.utf8), timeout: 0)
    }

    package func open(_ path: String) throws(SheenError) -> any DeviceDriver {
        Driver(try FileDescriptor.open(path, for: .device, anchor: anchor(for: path)))
    }

    package func subscribeToUevents() throws(SheenError) -> FileDescriptor {
        let step = "cannot listen for new devices"
        let type = Int32(SOCK_DGRAM.rawValue | SOCK_NONBLOCK.rawValue | SOCK_CLOEXEC.rawValue)
        let number: Int32 = try systemCall(step) { socket(AF_NETLINK, type, NETLINK_KOBJECT_UEVENT) }
        let uevents = FileDescriptor(owning: number, name: "uevents")
        // Group 1 is the kernel's own, so this works with no udev.
        let address: sockaddr_nl = sockaddr_nl(nl_family: UInt16(AF_NETLINK), nl_pad: 0, nl_pid: 0, nl_groups: 1)
        try systemCall(step) {
            withUnsafeBytes(of: address) {
                bind(number, $0.baseAddress?.assumingMemoryBound(to: sockaddr.self), socklen_t($0.count))
            }
        }
        return uevents
    }

    private static func openAnchors() -> [FileDescriptor] {
        ["/dev", "/sys", "/proc"].compactMap { try? FileDescriptor.open($0, for: .read) }
    }

    private func anchor(for path: String) -> FileDescriptor? { anchors.first { (path + "/").hasPrefix($0.name + "/") } }
}
