import Sheen
import SheenProtocol
import Testing

@testable import SheenTestSupport

/// The ARM builds, which must draw exactly what the x86-64 one does.
@Suite(.serialized)
struct ARMTests {
    static let architectures = ["arm64", "armhf"]

    func emulate(_ program: String, on architecture: String, _ arguments: [String] = [], input: String = "") throws
        -> [UInt8]
    {
        let root = "\(Project.root)/.build/guests/userland-\(architecture)"
        let (emulator, gnu, loader) = [
            "x86_64": ("x86_64", "x86_64-linux-gnu", "ld-linux-x86-64.so.2"),
            "arm64": ("aarch64", "aarch64-linux-gnu", "ld-linux-aarch64.so.1"),
            "armhf": ("arm", "arm-linux-gnueabihf", "ld-linux-armhf.so.3"),
        ][architecture]!
        let words = [
            "qemu-\(emulator)-static", "\(root)/lib/\(gnu)/\(loader)", "--library-path",
            "\(root)/lib/\(gnu):\(root)/usr/lib/\(gnu)",
        ]
        let result = try Program(words + [Project.binary(program, for: architecture)] + arguments, input: input)
            .finish(within: 300)
        try #require(result.status == 0 && result.errors == "", "\(result.errors)")
        return result.bytes
    }

    @Test(arguments: [
        ("arm64", "aarch64-none-none-elf", #"umull2?\s+v[0-9]+\.8h"#),
        ("armhf", "armv7-none-none-eabi", #"vmull\.u8\s+q"#),
    ])
    func theKernelsUseNEON(architecture: String, triple: String, multiply: String) throws {
        let count =
            #"""
            range=$(llvm-nm -S "$0" | grep '5BlendV.*8Baseline.*runOn'); start=0x${range%% *}; size=0x$(echo $range | cut -d' ' -f2)
            llvm-objdump -d --mattr=+neon --start-address=$start --stop-address=$((start + size)) "$0" | grep -cE "$1"
            """#
        #expect(
            Int(
                try run(
                    "sh", "-c", count, "\(Project.root)/.build/device/\(architecture)/\(triple)/release/sheen", multiply
                ).output.trimmed)! > 200)
    }

    @Test(arguments: [StaticProgram.arm64, .armhf])
    func theStaticProgramNeedsNoOtherFile(program: StaticProgram) throws { try program.expectSelfContained() }

    /// See docs/cross-building.md.
    @Test func noInstructionMovesTheRegisterThatHoldsSelf() throws {
        let count =
            #"llvm-objdump -d "$0" | awk '/(ldm|stm)[a-z]*\tr10!/ { bad++ } END { print (NR > 100000), bad + 0 }'"#
        let binary = "\(Project.root)/.build/device/armhf/armv7-none-none-eabi/release/sheen"
        #expect(try run("sh", "-c", count, binary).output == "1 0\n")
    }

    /// See docs/cross-building.md.
    @Test(arguments: ["sheen", "sheen-static", "Setup"])
    func onlyItsWrappersRetainAString(program: String) throws {
        let callers =
            #"llvm-objdump -d "$0" | awk '/>:$/ { name = $2 } /\tbl?\t.*<swift_bridgeObjectRetain/ { print name }' | sort -u"#
        let binary = "\(Project.root)/.build/device/arm64/aarch64-none-none-elf/release/\(program)"
        let names = try run("sh", "-c", callers, binary).output.split(separator: "\n")
        #expect(!names.isEmpty)
        #expect(names.allSatisfy { $0.hasPrefix("<__wrap_swift_bridgeObjectRetain") })
    }

    /// See Sysroot/sections.ld.
    @Test(arguments: ["sheen", "sheen-sweep"])
    func anEmptyArrayIsAlignedForAnyElement(program: String) throws {
        let binary = "\(Project.root)/.build/device/armhf/armv7-none-none-eabi/release/\(program)"
        let symbol = try run("sh", "-c", #"llvm-objdump -t "$0" | grep swiftEmptyArrayStorage"#, binary).output
        #expect(symbol.contains(" .data.swift\t"))
        #expect(Int(symbol.prefix(8), radix: 16)?.isMultiple(of: 16) == true)
    }

    @Test(arguments: architectures)
    func everyKernelAndFormatGivesTheSameBytes(architecture: String) throws {
        let expected = String(utf8: try emulate("sheen-sweep", on: "x86_64")).split(separator: "\n")
        #expect(expected.count == 109)
        #expect(try String(utf8: emulate("sheen-sweep", on: architecture)).split(separator: "\n") == expected)
    }

    @Test(arguments: architectures)
    func theGallerysFramesAreTheSame(architecture: String) throws {
        let script = try run(Project.binary(), "demo", "--script").output
        let arguments = [
            "render", "--size", "480x400", "--keyboard", "yes", "--animate", "--fps", "10", "--output", "-", "-",
        ]
        let expected = try Program([Project.binary()] + arguments, input: script).finish().bytes
        #expect(expected.count > 500_000)
        #expect(try emulate("sheen", on: architecture, arguments, input: script) == expected)
    }

    @Test func filesDated2040AreLikeAnyOthers() throws {
        let directory = try TemporaryDirectory()
        let script = """
            cd "$0"; export SHEEN_SOCKET=$0/sheen.sock
            sheen() { qemu-arm-static "$program" "$@"; }
            program=$1; mkdir theme; printf '[theme]\\nbase = light\\n' >theme/theme.ini
            qemu-arm-static "$program" daemon --display memory:64x64 2>/dev/null &
            until sheen title Kept 2>/dev/null; do sleep 0.1; done
            until grep -qs Kept sheen.sock.state; do sleep 0.1; done
            kill -KILL $!; wait $! 2>/dev/null || true
            touch out errors; touch -d 2040-01-01 . ./* theme/*
            qemu-arm-static "$program" daemon --replace --display memory:64x64 2>/dev/null &
            trap 'kill $!' EXIT
            until sheen status >status 2>/dev/null; do kill -0 $!; sleep 0.1; done
            grep -o Kept status; sheen theme ./theme
            sheen run -- sh -c 'echo one; echo two >&2' >>out 2>>errors
            cat out
            """
        let program = try Project.binary("sheen-static", for: "armhf")
        let result = try Program(["sh", "-ec", script, directory.path, program]).finish(within: 120)
        #expect(result.output == "Kept\none\n", "\(result.errors)")
    }

    /// Beside each function that takes a time, the C library has another for a time of 64 bits.
    @Test func noCallCarriesATimeOf32Bits() throws {
        func symbols(_ kind: String, in file: String) throws -> Set<String> {
            let lines = try run("llvm-nm", "-D", "-j", kind, file).output.split(separator: "\n")
            return Set(lines.map { String($0.prefix { $0 != "@" }) })
        }
        let library = "\(Project.root)/.build/sysroot/armhf/lib/arm-linux-gnueabihf/libc.so.6"
        let offered = try symbols("--defined-only", in: library)
        let called = try symbols("--undefined-only", in: Project.binary(for: "armhf"))
        let narrow = called.filter { name in
            let stem = name.hasSuffix("64") ? String(name.dropLast(2)) : name
            return ["__\(stem)_time64", "__\(stem)64_time64", "__\(stem)64"].contains(where: offered.contains)
        }
        #expect(called.contains("__stat64_time64"))
        // The first is wider only in its offset, and Sheen gives the others no option that holds a time.
        #expect(narrow.subtracting(["pread", "getsockopt", "setsockopt"]) == [])
    }

    @Test(arguments: [("arm64", "aarch64", "virt", "cortex-a53"), ("armhf", "arm", "virt,highmem=off", "cortex-a15")])
    func aGuestShowsTheBarAndTakesATap(architecture: String, emulator: String, board: String, cpu: String) throws {
        let files = "\(Project.root)/.build/guests/bookworm-\(architecture)"
        let hardware = [
            "-M", board, "-cpu", cpu, "-device", "virtio-gpu-pci,id=card,xres=800,yres=480", "-device",
            "virtio-tablet-pci",
        ]
        let guest = try Guest(
            kernel: files + "/vmlinuz", initramfs: files + "/initramfs", hardware, append: "console=ttyAMA0 loglevel=1",
            emulator: emulator)
        try guest.awaitShell()
        try guest.run("load virtio_pci virtio_gpu virtio_input evdev")
        try guest.startDaemon()
        try guest.send(Samples.update)
        try guest.expectScreen(800, 480, after: Samples.update)
        try guest.run("sheen alert Q --button One --button Two --timeout 60 --id q --detach; sheen sync")
        let button = try guest.status().button("Two")
        try guest.stroke([Point(x: button.x / 800, y: button.y / 480)])
        #expect(try guest.run("sheen answer q") == "Two")
        #expect(try guest.status()["kernels"].string == "neon")
        #expect(try guest.problems() == "")
    }

    @Test func aSysrootThatLacksALibraryIsToldWhich() throws {
        let empty = try TemporaryDirectory()
        let result = try Program(
            [Project.root + "/Scripts/build-device", "arm64", "sheen"], environment: ["SYSROOT": empty.path]
        ).finish()
        #expect(result.status == 1)
        #expect(result.errors.contains("lacks the development files of libdrm"))
    }
}
