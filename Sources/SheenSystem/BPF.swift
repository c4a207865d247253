internal import CLinux
internal import CSystem
import SheenBase

/// An instruction of classic BPF, the kernel's language for filters. A filter for a socket reads words in network byte order.
struct BPFInstruction {
    fileprivate let raw: sock_filter

    init(_ code: Int32, _ value: UInt32 = 0) { raw = sock_filter(code: UInt16(code), jt: 0, jf: 0, k: value) }

    /// Compares the accumulator with a value, and skips so many instructions.
    init(compare code: Int32, _ value: UInt32, ifSo: Int = 0, otherwise: Int = 0) {
        raw = sock_filter(code: UInt16(BPF_JMP | code), jt: UInt8(ifSo), jf: UInt8(otherwise), k: value)
    }

    static var keepMessage: BPFInstruction { BPFInstruction(BPF_RET, .max) }
    static var dropMessage: BPFInstruction { BPFInstruction(BPF_RET, 0) }

    static func loadWord(at offset: UInt32) -> BPFInstruction { BPFInstruction(BPF_LD | BPF_W | BPF_ABS, offset) }
}

extension [BPFInstruction] {
    /// Has the kernel drop the messages for a socket that this program does not keep.
    func attach(to socket: FileDescriptor) throws(SheenError) {
        try pass("cannot filter \(socket.name)") { setsockopt(socket.number, SOL_SOCKET, sheen_attach_filter, $0, $1) }
    }

    /// Has this program judge the system calls of the calling thread, and of all that it starts.
    func attachToSystemCalls() throws(SheenError) {
        try pass("cannot filter system calls") { program, _ in sheen_set_call_filter(program) }
    }

    private func pass(_ step: String, to call: (UnsafeRawPointer, socklen_t) -> Int32) throws(SheenError) {
        var instructions = map { $0.raw }
        try systemCall(step) {
            instructions.withUnsafeMutableBufferPointer { buffer in
                var program = sock_fprog(len: UInt16(buffer.count), filter: buffer.baseAddress)
                return call(&program, socklen_t(MemoryLayout<sock_fprog>.size))
            }
        }
    }
}
