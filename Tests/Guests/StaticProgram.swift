import Sheen
import Testing

@testable import SheenTestSupport

/// A static program, and an emulator of the oldest CPU that it is for.
struct StaticProgram: CustomTestStringConvertible {
    static let intel = StaticProgram(architecture: "x86_64", emulator: "qemu-x86_64-static", cpu: "qemu64")
    static let arm64 = StaticProgram(architecture: "arm64", emulator: "qemu-aarch64-static", cpu: "cortex-a53")
    static let armhf = StaticProgram(architecture: "armhf", emulator: "qemu-arm-static", cpu: "cortex-a8")
    static let armv6 = StaticProgram(architecture: "armv6", emulator: "qemu-arm-static", cpu: "arm1176")

    let architecture: String
    let emulator: String
    let cpu: String
    var testDescription: String { architecture }

    func expectSelfContained() throws {
        let program = try Project.binary("sheen-static", for: architecture)
        let segments = try run("readelf", "-lW", program).output
        #expect(segments.contains("LOAD"))
        #expect(!segments.contains("INTERP"))
        #expect(!segments.contains("DYNAMIC"))
    }

    func expectTheNativeProgramsTour() throws {
        let native = try Project.binary("sheen-static")
        let script = try run(native, "demo", "--script").output
        let arguments = [
            "render", "--size", "480x400", "--keyboard", "yes", "--animate", "--fps", "4", "--output", "-", "-",
        ]
        let expected = try Program([native] + arguments, input: script).finish().bytes
        #expect(expected.count > 200_000)
        let words = [emulator, "-cpu", cpu, try Project.binary("sheen-static", for: architecture)]
        #expect(try Program(words + arguments, input: script).finish(within: 300).bytes == expected)
    }
}
