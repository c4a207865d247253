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

    /// All that the usual program takes from libraries which it loads on demand, but for SVG.
    func expectTheUsualProgramsScriptsAndPictures() throws {
        let bench = try Workbench()
        try bench.run(
            """
            photo='\(ThemeFolder.gallery)/highlands/noon.jpg'
            convert "$photo" -resize 200x -profile /usr/share/color/icc/sRGB.icc -profile /usr/share/color/icc/colord/AdobeRGB1998.icc wide.jpg
            for kind in gif webp; do convert "$photo" -resize 200x photo.$kind; done
            """)
        let scenes = [
            "language ar\nmode update\nmessage جارٍ تثبيت الإصدار 2.1 (Sheen)",
            "title עדכון מערכת\nmessage กำลังปรับปรุง अद्यतन स्थापित",
            "message " + String(repeating: "更新しています。「電源」を切らないで、", count: 3), "alert Scan --qr https://example.com/a",
            "theme \(ThemeFolder.gallery)/highlands", "theme ./wide.jpg", "theme ./photo.gif", "theme ./photo.webp",
        ]
        let program = "\(emulator) -cpu \(cpu) '\(try Project.binary("sheen-static", for: architecture))'"
        for scene in scenes {
            let render = "render --size 480x320 --output - script"
            let errors = try bench.run(
                "echo '\(scene)' >script; sheen \(render) >usual; \(program) \(render) 2>&1 >static")
            #expect(errors == "")
            // On a 32-bit CPU, FreeType rounds a few pixels of the Hebrew font differently, in the usual program too.
            let levels = emulator == "qemu-arm-static" && scene.hasPrefix("title עדכון") ? 1 : 0
            let (usual, own) = (try Image(decoding: bench.read("usual")), try Image(decoding: bench.read("static")))
            #expect(usual.difference(from: own).largest <= levels, "\(scene)")
        }
    }
}
