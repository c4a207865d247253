import Sheen
import Testing

@testable import SheenTestSupport

/// The pictures for U-Boot and the Raspberry Pi's kernel, held against what those read and against ImageMagick's reading.
struct BootLoaderPictureTests {
    let bench = try! Workbench()

    func number(in file: [UInt8], at offset: Int, bytes: Int) -> Int {
        file[offset..<offset + bytes].reversed().reduce(0) { $0 << 8 | Int($1) }
    }

    @Test(arguments: [320, 321, 322, 323])
    func aBMPIsTheFirstFrameIn24BitsFromTheBottomUp(width: Int) throws {
        try bench.run("for name in a.png a.BMP a.BMP; do sheen render --size \(width)x240 --output $name; done")
        #expect(try bench.run("compare -metric AE a.png bmp:a.BMP null: 2>&1") == "0")
        let file = try bench.read("a.BMP")
        let fields = [(2, 4), (10, 4), (18, 4), (22, 4), (28, 2), (30, 4)].map { number(in: file, at: $0, bytes: $1) }
        #expect(fields == [file.count, 54, width, 240, 24, 0])
        #expect(file.count == 54 + (3 * width + 3) / 4 * 4 * 240)
    }

    @Test(arguments: [("mono", 0), ("default", 8), (ThemeFolder.gallery + "/highlands", 32)])
    func aTGAFitsTheKernelsPalette(theme: String, largestError: Int) throws {
        try bench.run(
            "for name in a.png a.tga b.tga; do sheen render --theme \(theme) --size 800x480 --output $name; done")
        let file = try bench.read("a.tga")
        #expect(try file == bench.read("b.tga"))
        #expect(file.prefix(18) == [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32, 3, 224, 1, 24, 0x20])
        #expect(Set(stride(from: 18, to: file.count, by: 3).map { number(in: file, at: $0, bytes: 3) }).count < 224)
        let error = try bench.run(
            "convert a.png '(' a.tga -auto-orient ')' -compose difference -composite -format '%[fx:round(255*maxima)]' info:"
        )
        #expect(try #require(Int(error)) <= largestError)
    }

    @Test(arguments: [
        ("--animate --output a.bmp", "only a PNG can be animated"), ("--size 3840x2160 --output a.tga", "too large"),
        ("--output notes.tga", "exists and is not a TGA"),
    ])
    func whatCannotBeWrittenIsRefused(options: String, cause: String) throws {
        let result = try bench.run(
            "echo Notes >notes.tga; ! sheen render \(options) 2>&1; cat notes.tga; find . -name 'a.*'")
        #expect(result.contains(cause) && result.hasSuffix("Notes"))
    }
}
