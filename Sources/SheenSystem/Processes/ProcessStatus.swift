import SheenBase

/// What /proc says about a process.
package struct ProcessStatus {
    /// The process's id in each PID namespace, from the namespace of /proc inwards. Before Linux 4.1 there is only the
    /// first.
    package let ids: [Int32]
    package let parent: Int32
    /// Whether it has ended, and waits for its parent to notice.
    package let isZombie: Bool
    /// Whether a seccomp filter judges its system calls.
    package let isFiltered: Bool
    /// The capabilities that it may have, and whether it may gain privileges.
    private let privileges: [String]
    /// A bit for each signal that it catches or blocks, from signal 1 on.
    private let handledSignals: UInt64

    /// Nil if it has gone, or /proc does not show it.
    package init?(of id: Int32) { self.init(entry: String(id)) }

    /// Nil if the process has gone.
    private init?(entry: String) {
        guard let bytes = try? Files.read("/proc/\(entry)/status", limit: 65_536) else { return nil }
        let lines: [String] = String(utf8: bytes).pieces(separatedBy: "\n")
        func values(_ name: String) -> [String]? {
            lines.lazy.compactMap { $0.after(name + ":\t") }.first?.pieces(separatedBy: "\t")
        }
        ids = (values("NSpid") ?? values("Pid") ?? []).compactMap { Int32($0) }
        guard !ids.isEmpty else { return nil }
        parent = values("PPid")?.first.flatMap { Int32($0) } ?? 0
        // A process whose main thread has exited also has the state Z, while its other threads run on.
        isZombie = values("State")?.first?.hasPrefix("Z") == true && values("Threads") == ["1"]
        isFiltered = (values("Seccomp") ?? ["0"]) != ["0"]
        privileges = ["Uid", "CapBnd", "NoNewPrivs"].flatMap { values($0) ?? [] }
        handledSignals = ["SigCgt", "SigBlk"].compactMap { values($0)?.first }.reduce(0) {
            $0 | (UInt64($1, radix: 16) ?? .max)
        }
    }

    /// Whether there is a /proc, and its ids are those that this process uses.
    package static var isAvailable: Bool { ProcessStatus(entry: "self")?.ids == [ThisProcess.id] }

    package static var all: [ProcessStatus] {
        Files.names(in: "/proc").compactMap { Int32($0) }.compactMap { ProcessStatus(of: $0) }
    }

    package static func isRunning(_ id: Int32) -> Bool {
        ThisProcess.canSee(process: id) && !(ProcessStatus(of: id)?.isZombie == true && isAvailable)
    }

    package var id: Int32 { ids[0] }

    package func handles(_ signal: Int32) -> Bool { handledSignals >> (signal - 1) & 1 == 1 }

    /// Whether it has the same user, privileges, security label and mounts as another, and neither has a filter.
    package func isAsFree(as other: ProcessStatus) -> Bool {
        func label(_ id: Int32) -> [UInt8]? { try? Files.read("/proc/\(id)/attr/current", limit: 4096) }
        func mounts(_ id: Int32) -> FileDescriptor.Identity? { Files.identity(of: "/proc/\(id)/ns/mnt") }
        return !isFiltered && !other.isFiltered && privileges == other.privileges && label(id) == label(other.id)
            && mounts(id) == mounts(other.id)
    }

    /// This process, its parent, and so on.
    package var lineage: [ProcessStatus] { Array(sequence(first: self) { ProcessStatus(of: $0.parent) }.prefix(256)) }

    /// Its PID namespace. Nil without the right to trace it.
    package var namespace: FileDescriptor.Identity? {
        (try? FileDescriptor.open("/proc/\(id)/ns/pid", for: .read))?.identity
    }
}
