import Foundation
import Testing

@testable import SheenTestSupport

/// What the built programs ask of the CPU.
struct InstructionSetTests {
    /// An AVX instruction anywhere else would end the daemon on an older CPU.
    @Test(arguments: ["device/x86_64/x86_64-unknown-linux-gnu/release/sheen", "debug/sheen"])
    func onlyTheAVX2EntryPointUsesAVX(build: String) throws {
        _ = try Project.binary()
        let list =
            #"objdump -d --no-show-raw-insn "$0" | awk '/>:$/ { name = $2 } $2 ~ /^v[a-z]/ { print name }' | uniq | swift demangle"#
        let functions = try run("sh", "-c", list, "\(Project.root)/.build/\(build)").output.split(separator: "\n")
        #expect(!functions.isEmpty, "\(functions)")
        #expect(functions.allSatisfy { $0.contains("runOnAVX2") }, "\(functions)")
    }
}
