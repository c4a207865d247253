internal import CLinux
internal import CSystem
import SheenBase

/// A seccomp filter that refuses some system calls, and every call of another CPU's interface.
struct CallFilter {
    /// When a call is refused. Arguments count from 0, and only their low 32 bits are looked at.
    enum Condition {
        case always
        case hasAnyOf(bits: Int32, inArgument: UInt32)
        case hasAllOf(bits: Int32, inArgument: UInt32)
        case isNoneOf(values: [Int32], inArgument: UInt32)
    }

    /// The bit by which x86-64 tells the calls of its x32 interface, which has the same architecture's number.
    private static var x32Bit: UInt32 { 0x4000_0000 }

    // The places in `seccomp_data` of the call's number, the architecture's and the first argument.
    private static var loadCall: BPFInstruction { .loadWord(at: 0) }
    private static var loadArchitecture: BPFInstruction { .loadWord(at: 4) }
    private static func loadArgument(_ number: UInt32) -> BPFInstruction { .loadWord(at: 16 + 8 * number) }

    private var program: [BPFInstruction] = [
        loadArchitecture, BPFInstruction(compare: BPF_JEQ, sheen_audit_architecture, ifSo: 1), fail(with: ENOSYS),
        loadCall, BPFInstruction(compare: BPF_JSET, x32Bit, otherwise: 1), fail(with: ENOSYS),
    ]

    /// - Parameter calls: A negative number stands for a call that this CPU lacks.
    mutating func refuse(_ calls: [Int32], if condition: Condition = .always, with error: Int32 = EPERM) {
        let test = Self.test(of: condition)
        for call in calls where call >= 0 {
            program += [Self.loadCall, BPFInstruction(compare: BPF_JEQ, UInt32(call), otherwise: test.count + 1)]
            program += test + [Self.fail(with: error)]
        }
    }

    /// Applies to the calling thread, and to all that it starts.
    func install() throws(SheenError) {
        try (program + [BPFInstruction(BPF_RET, SECCOMP_RET_ALLOW)]).attachToSystemCalls()
    }

    /// Instructions that go on to the next if the condition holds, and else skip it.
    private static func test(of condition: Condition) -> [BPFInstruction] {
        switch condition {
        case .always: []
        case .hasAnyOf(let bits, let number):
            [loadArgument(number), BPFInstruction(compare: BPF_JSET, UInt32(bits), otherwise: 1)]
        case .hasAllOf(let bits, let number):
            [
                loadArgument(number), BPFInstruction(BPF_ALU | BPF_AND, UInt32(bits)),
                BPFInstruction(compare: BPF_JEQ, UInt32(bits), otherwise: 1),
            ]
        case .isNoneOf(let values, let number):
            [loadArgument(number)]
                + values.indices.map { BPFInstruction(compare: BPF_JEQ, UInt32(values[$0]), ifSo: values.count - $0) }
        }
    }

    private static func fail(with error: Int32) -> BPFInstruction {
        BPFInstruction(BPF_RET, UInt32(SECCOMP_RET_ERRNO) | UInt32(error))
    }
}
