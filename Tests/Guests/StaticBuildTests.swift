import Sheen
import Testing

@testable import SheenTestSupport

/// The four static programs, each on the oldest CPU that it is for.
@Suite(.serialized)
struct StaticBuildTests {
    static let emulators = [
        "x86_64": ["qemu-x86_64-static", "-cpu", "qemu64"], "arm64": ["qemu-aarch64-static", "-cpu", "cortex-a53"],
        "armhf": ["qemu-arm-static", "-cpu", "cortex-a8"], "armv6": ["qemu-arm-static", "-cpu", "arm1176"],
    ]

    @Test(arguments: emulators.keys.sorted())
    func itIsAtMostFourMegabytesAndNeedsNothing(architecture: String) throws {
        let program = try Project.binary("sheen-static", for: architecture)
        #expect(try Files.read(program, limit: 1 << 24).count <= 4_000_000)
        let segments = try run("readelf", "-lW", program).output
        #expect(segments.contains("LOAD"))
        #expect(!segments.contains("INTERP"))
        #expect(!segments.contains("DYNAMIC"))
    }

    @Test(arguments: emulators.keys.sorted())
    func itDrawsTheTourAsTheOthersDo(architecture: String) throws {
        let native = try Project.binary("sheen-static")
        let script = try run(native, "demo", "--script", "--size", "480x400").output
        let arguments = [
            "render", "--size", "480x400", "--keyboard", "yes", "--animate", "--fps", "4", "--output", "-", "-",
        ]
        let expected = try Program([native] + arguments, input: script).finish().bytes
        #expect(expected.count > 200_000)
        let words = try Self.emulators[architecture]! + [Project.binary("sheen-static", for: architecture)]
        #expect(try Program(words + arguments, input: script).finish(within: 300).bytes == expected)
    }

    /// Debian's libraries for that CPU do without one, and Swift could quietly do the same.
    @Test func armv6UsesItsFloatingPointUnit() throws {
        let count = #"llvm-objdump -d --triple=armv6 --mattr=+vfp2 "$0" | grep -cE 'v(add|mul)\.f64'"#
        let binary = "\(Project.root)/.build/device/armv6/armv6-none-none-eabi/release/sheen"
        #expect(Int(try run("sh", "-c", count, binary).output.trimmed)! > 500)
    }
}
