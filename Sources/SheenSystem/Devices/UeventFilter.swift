internal import CLinux

/// Has the kernel drop the uevents of other subsystems. A boot sends thousands, and each would wake the process.
///
/// A uevent starts `ACTION@PATH\0ACTION=…\0DEVPATH=…\0SUBSYSTEM=`. So if its first zero is at N, its subsystem's field is
/// at 2N + 17. One that is laid out otherwise, or has a longer path than is searched, is let through.
enum UeventFilter {
    private static var searchedWords: UInt32 { 48 }

    /// Only the first four bytes of a subsystem's name are compared.
    static func program(for subsystems: [String]) -> [BPFInstruction] {
        let names = subsystems.indices.map {
            BPFInstruction(compare: BPF_JEQ, word(of: subsystems[$0]), ifSo: subsystems.count - $0)
        }
        let untilKept = names.count + 1
        let field: [BPFInstruction] = [
            BPFInstruction(BPF_MISC | BPF_TXA), BPFInstruction(BPF_ALU | BPF_LSH, 1),
            BPFInstruction(BPF_ALU | BPF_ADD, 17), BPFInstruction(BPF_MISC | BPF_TAX),
            // A load past the end would drop the message.
            BPFInstruction(BPF_LD | BPF_W | BPF_LEN), BPFInstruction(BPF_ALU | BPF_SUB, 14),
            BPFInstruction(compare: BPF_JGE | BPF_X, 0, otherwise: untilKept + 3),
            BPFInstruction(BPF_LD | BPF_W | BPF_IND, 0),
            BPFInstruction(compare: BPF_JEQ, word(of: "SUBS"), otherwise: untilKept + 1),
            BPFInstruction(BPF_LD | BPF_W | BPF_IND, UInt32("SUBSYSTEM=".utf8.count)),
        ]
        return wordSearch + byteSearch + field + names + [.dropMessage, .keepMessage]
    }

    /// Leaves the place of the first word with a zero byte in the index register. BPF has no loops.
    private static var wordSearch: [BPFInstruction] {
        let steps = (0..<searchedWords).flatMap { index in
            [
                // Subtracting one from each byte of ASCII sets a top bit only if one of them is zero.
                .loadWord(at: 4 * index), BPFInstruction(BPF_ALU | BPF_SUB, 0x0101_0101),
                BPFInstruction(compare: BPF_JSET, 0x8080_8080, otherwise: 2),
                BPFInstruction(BPF_LDX | BPF_IMM, 4 * index),
                BPFInstruction(BPF_JMP | BPF_JA, 5 * (searchedWords - 1 - index) + 1),
            ]
        }
        return steps + [.keepMessage]
    }

    /// Moves the index register on to the zero within that word.
    private static var byteSearch: [BPFInstruction] {
        (0..<3).flatMap { _ in
            [
                BPFInstruction(BPF_LD | BPF_B | BPF_IND, 0), BPFInstruction(compare: BPF_JEQ, 0, ifSo: 3),
                BPFInstruction(BPF_MISC | BPF_TXA), BPFInstruction(BPF_ALU | BPF_ADD, 1),
                BPFInstruction(BPF_MISC | BPF_TAX),
            ]
        }
    }

    /// The first four bytes of a text of at least three, with the zero that ends it.
    private static func word(of text: String) -> UInt32 {
        (Array(text.utf8) + [0]).prefix(4).reduce(0) { $0 << 8 | UInt32($1) }
    }
}
