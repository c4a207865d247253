import Sheen
import Testing

@testable import SheenTestSupport

/// The static program for ARMv6. It takes a build that no guest needs, and so is left to `make test-full`.
struct ARMv6MatrixTests {
    @Test func itNeedsNoOtherFile() throws {
        try StaticProgram.armv6.expectSelfContained()
    }

    @Test func itDrawsTheTourAsTheOthersDo() throws {
        try StaticProgram.armv6.expectTheNativeProgramsTour()
        try StaticProgram.armv6.expectTheUsualProgramsScriptsAndPictures()
    }

    /// Debian's libraries for that CPU do without one, and Swift could quietly do the same.
    @Test func itUsesTheFloatingPointUnit() throws {
        let count = #"llvm-objdump -d --triple=armv6 --mattr=+vfp2 "$0" | grep -cE 'v(add|mul)\.f64'"#
        let binary = "\(Project.root)/.build/device/armv6/armv6-none-none-eabi/release/sheen"
        #expect(Int(try run("sh", "-c", count, binary).output.trimmed)! > 500)
    }
}
