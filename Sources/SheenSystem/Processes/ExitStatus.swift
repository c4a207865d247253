internal import CLinux
internal import CSystem
import SheenBase

/// Finds out how a process that is not this one's child has ended, if the kernel makes that available.
///
/// From Linux 6.15, a pidfd keeps the status. Older kernels send it to those who listen for process events, which
/// before 6.6 takes `CAP_NET_ADMIN`. And until its parent has noticed the end, /proc has it too.
package final class ExitStatus {
    private let id: Int32
    private let events: FileDescriptor?

    /// Call this while the process is still running.
    package init(of id: Int32) {
        self.id = id
        events = Self.listenForEnd(of: id)
    }

    /// Whether the process is known to have been killed, or to have exited with a status other than 0.
    /// - Parameter handle: Its pidfd, if there is one.
    package func isFailure(handle: FileDescriptor?) -> Bool {
        // In this order, a process that is reaped meanwhile is not missed.
        (statusOfZombie ?? handle.flatMap(Self.status) ?? statusInEvent ?? 0) != 0
    }

    private var statusOfZombie: Int32? {
        guard let bytes = try? Files.read("/proc/\(id)/stat", limit: 4096) else { return nil }
        let record = ProcessRecord(String(utf8: bytes))
        return record.isZombie && record.exitStatus != 0 ? record.exitStatus : nil
    }

    private static func status(of handle: FileDescriptor) -> Int32? {
        var record = sheen_pidfd_info()
        record.mask = SHEEN_PIDFD_INFO_EXIT
        let result = withUnsafeMutableBytes(of: &record) {
            sheen_ioctl(handle.number, SHEEN_PIDFD_GET_INFO, $0.baseAddress)
        }
        return result == 0 && record.mask & SHEEN_PIDFD_INFO_EXIT != 0 ? record.exit_code : nil
    }

    private var statusInEvent: Int32? {
        guard let event = try? events?.read(upTo: 256), event.count >= Int(sheen_exit_event_status) + 4 else {
            return nil
        }
        return event.withUnsafeBytes { $0.loadUnaligned(fromByteOffset: Int(sheen_exit_event_status), as: Int32.self) }
    }

    /// A socket that gets one message, when that process ends. Nil if the kernel has no such events for this process.
    private static func listenForEnd(of id: Int32) -> FileDescriptor? {
        let type = Int32(SOCK_DGRAM.rawValue | SOCK_CLOEXEC.rawValue | SOCK_NONBLOCK.rawValue)
        let number = socket(AF_NETLINK, type, NETLINK_CONNECTOR)
        guard number >= 0 else { return nil }
        let events = FileDescriptor(owning: number, name: "process events")
        var address = sockaddr_nl()
        address.nl_family = .init(AF_NETLINK)
        address.nl_groups = UInt32(CN_IDX_PROC)
        guard attachFilter(to: events, passingEndOf: id) else { return nil }
        let isBound = withUnsafeBytes(of: address) {
            bind(number, $0.baseAddress?.assumingMemoryBound(to: sockaddr.self), socklen_t($0.count)) == 0
        }
        // A netlink header, a connector's header, and the request to listen, in words of four bytes.
        let request: [UInt32] = [
            40, UInt32(NLMSG_DONE), 0, 0, UInt32(CN_IDX_PROC), UInt32(CN_VAL_PROC), 0, 0, 4,
            PROC_CN_MCAST_LISTEN.rawValue,
        ]
        return isBound && send(number, request, 40, 0) == 40 ? events : nil
    }

    /// Filters out all events but that process's exit. An update starts thousands of processes, whose events would fill
    /// the socket before the wanted one came.
    private static func attachFilter(to events: FileDescriptor, passingEndOf id: Int32) -> Bool {
        let program: [BPFInstruction] = [
            .loadWord(at: sheen_event_kind), BPFInstruction(compare: BPF_JEQ, sheen_exit_event.bigEndian, otherwise: 3),
            .loadWord(at: sheen_exit_event_process),
            BPFInstruction(compare: BPF_JEQ, UInt32(truncatingIfNeeded: id).bigEndian, otherwise: 1),
            .keepMessage, .dropMessage,
        ]
        return (try? program.attach(to: events)) != nil
    }
}
