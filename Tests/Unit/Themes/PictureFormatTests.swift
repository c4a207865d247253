import Foundation
import Sheen
import Testing

@testable import SheenTestSupport

/// JPEG, GIF, APNG, WebP, BMP and SVG, through the real libraries, beside what Pillow makes of the same files.
struct PictureFormatTests {
    let folder = ThemeFolder()
    static let photograph =
        "a = Image.merge('RGB', [Image.linear_gradient('L').rotate(r).resize((96, 64)) for r in (0, 90, 30)])\n"

    @Test func aJPEGIsTurnedByItsEXIF() throws {
        try folder.draw(
            Self.photograph + """
                from PIL import ImageOps
                for n in range(1, 9):
                    exif = Image.Exif(); exif[0x112] = n; exif.endian = '<>'[n % 2]
                    a.save('%d.jpg' % n, exif=exif, progressive=n > 4)
                    ImageOps.exif_transpose(Image.open('%d.jpg' % n)).save('%d.png' % n)
                """)
        for number in 1...8 { #expect(try folder.image("\(number).jpg") == folder.image("\(number).png"), "\(number)") }
        let small = Cutout(PixelSize(width: 16, height: 24))
        let reduced = try PictureFile(folder.path("6.jpg")).image(small)
        #expect(try reduced.difference(from: PictureFile(folder.path("6.png")).image(small)).mean < 2)
    }

    @Test func aPNGIsTurnedByItsEXIF() throws {
        try folder.draw(
            Self.photograph
                + "exif = Image.Exif(); exif[0x112] = 6; a.save('a.png', exif=exif); a.rotate(-90, expand=True).save('b.png')"
        )
        #expect(try folder.image("a.png") == folder.image("b.png"))
    }

    @Test func aJPEGMayBeGrey() throws {
        try folder.draw(
            Self.photograph + "a.convert('L').save('a.jpg'); Image.open('a.jpg').convert('RGB').save('a.png')")
        #expect(try folder.image("a.jpg").difference(from: folder.image("a.png")).largest <= 1)
    }

    /// TurboJPEG 3.1 would write past the end of a reduced picture. libjpeg skips what is no marker, so that hides nothing.
    @Test(arguments: ["", "stray\\xff\\0\\xff"])
    func aLosslessJPEGNeverReachesTheLibrary(before: String) throws {
        try folder.draw(
            Self.photograph
                + "a.save('a.jpg'); b = open('a.jpg', 'rb').read(); open('a.jpg', 'wb').write(b.replace(b'\\xff\\xc0', b'\(before)\\xff\\xc3', 1))"
        )
        #expect(try folder.problems("[logo]\nimage = a.jpg").joined().contains("a.jpg is a lossless JPEG; save it as"))
    }

    @Test(arguments: [
        "cwebp -quiet a.png -o b", "cwebp -quiet -lossless a.png -o b", "cwebp -quiet -noalpha a.png -o b",
        "convert a.png BMP:b", "convert a.png -alpha off BMP3:b", "convert a.png -alpha off BMP2:b",
        "convert a.png -alpha off -define bmp:subtype=RGB565 BMP:b",
        "convert a.png -alpha off -colors 200 -compress RLE BMP3:b",
        "convert a.png -alpha off -colors 200 -compress none BMP3:b", "convert a.png -alpha off -colors 9 BMP2:b",
        "convert a.png -alpha off -monochrome BMP3:b",
    ])
    func aWebPOrABMPIsWhatImageMagickSees(command: String) throws {
        try folder.draw(Self.photograph + "a.putalpha(a.split()[1]); a.resize((61, 37)).save('a.png')")
        try run("sh", "-ec", "cd $0; \(command); convert b -strip PNG32:b.png", folder.directory.path)
        #expect(try folder.image("b").difference(from: folder.image("b.png")).largest <= 1)
    }

    /// From the top down, with four bits to the pixel: a run, a jump, and then pixels as they are.
    @Test func aBMPsRunsMaySkipPixels() throws {
        try folder.draw(
            """
            import struct
            header = struct.pack('<2sI4xIIiiHHI12xI4x', b'BM', 0, 66, 40, 6, -2, 1, 4, 2, 3)
            open('a.bmp', 'wb').write(header + bytes.fromhex('0000ff00 00ff0000 ff000000 0301 00020001 00032100 0001'))
            """)
        let image = try folder.image("a.bmp")
        #expect(Array(image.plane.row(0)) == [.red, .lime, .red, 0, 0, 0])
        #expect(Array(image.plane.row(1)) == [0, 0, 0, .blue, .lime, .red])
    }

    @Test(arguments: [
        ("gif", "disposal=1"), ("gif", "disposal=2, interlace=True"), ("png", "disposal=1, blend=1"),
        ("png", "disposal=2"), ("png", "default_image=False"), ("webp", "lossless=True"),
        ("webp", "lossless=True, minimize_size=True"),
    ])
    func anAnimationsFramesAreComposed(ending: String, options: String) throws {
        try folder.draw(
            """
            frames = [Image.new('RGBA', (40, 30), (0, 0, 0, 0)) for n in range(4)]
            for n, frame in enumerate(frames):
                frame.paste('white', (0, 0, 5, 30)); frame.paste(['red', 'lime', 'blue', 'yellow'][n], (8 * n + 6, 4 * n, 8 * n + 14, 4 * n + 9))
            frames[0].save('a.\(ending)', save_all=True, append_images=frames[1:], duration=[200, 50, 300, 0], \(options))
            a = Image.open('a.\(ending)')
            for n in range(4): a.seek(n); Image.alpha_composite(Image.new('RGBA', a.size), a.convert('RGBA')).save('%d.png' % n, default_image=True)
            """)
        let sequence = try PictureSequence([KeptFile(folder.path("a." + ending))])
        #expect(sequence.durations == [0.2, 0.05, 0.3, 0.1])
        let reader = FrameReader(sequence)
        for index in [0, 1, 3, 2, 0] {
            #expect(try reader.image(ofFrame: index, at: sequence.size) == folder.image("\(index).png"), "\(index)")
        }
    }

    @Test(arguments: [
        #"viewBox="0 0 20 10""#, #"width="20" height="10""#, #"width="100%" height="100%" viewBox="0 0 20 10""#,
    ])
    func anSVGIsSharpAtAnySize(size: String) throws {
        let drawing =
            #"<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg" \#(size)><path d="M5 0h5v5H5z" fill="red"/></svg>"#
        let file = try PictureFile(folder.directory.write(drawing.utf8, to: "a.svg"))
        #expect(file.size == PixelSize(width: 20, height: 10))
        let image = try file.image(Cutout(PixelSize(width: 400, height: 200)))
        #expect(image.area(of: .red) == PixelRect(x: 100, y: 0, width: 100, height: 100))
        #expect(image[99, 50] == 0)
    }

    @Test func anSVGReadsNoOtherFile() throws {
        try folder.draw(
            "Image.new('RGB', (4, 4), 'red').save('secret.png'); open('red.css', 'w').write('rect { fill: red }')")
        func drawing(_ link: String) throws -> Image {
            let text = """
                <?xml-stylesheet href="file://\(folder.path("red.css"))" type="text/css"?>
                <svg xmlns="http://www.w3.org/2000/svg" width="8" height="4"><rect x="4" width="4" height="4" fill="blue"/>
                <image href="\(link)" width="4" height="4"/></svg>
                """
            return try Image(file: folder.directory.write(text.utf8, to: "a.svg"))
        }
        for link in ["secret.png", folder.path("secret.png"), "file://" + folder.path("secret.png")] {
            #expect(try drawing(link).area(of: .red).isEmpty)
        }
        let embedded = try Data(contentsOf: URL(fileURLWithPath: folder.path("secret.png"))).base64EncodedString()
        #expect(
            try drawing("data:image/png;base64," + embedded).area(of: .red)
                == PixelRect(x: 0, y: 0, width: 4, height: 4))
    }

    @Test(arguments: [
        ("TIFF", "a TIFF"), ("PDF", "a PDF"), ("EPS", "an EPS"),
        ("ICO", "an icon"),
    ])
    func anotherFormatIsNamed(format: String, name: String) throws {
        try folder.draw("Image.new('RGB', (32, 32)).save('a.png', '\(format)')")
        let problem = try folder.problems("[logo]\nimage = a.png").joined()
        #expect(problem.contains("a.png is \(name)"))
        #expect(problem.contains("for example with: "))
    }

    /// Whatever is done to a file, decoding it ends, with a picture or with an error that names the file.
    @Test(arguments: ["a.jpg", "a.gif", "a.png", "a.webp", "a.bmp", "a.pixels"])
    func damageNeverTraps(name: String) throws {
        try folder.draw(
            Self.photograph + "a = a.resize((24, 16)); a.save('a.jpg', exif=Image.Exif()); a.save('a.bmp')\n"
                + "for name in 'a.gif', 'a.png', 'a.webp': a.save(name, save_all=True, append_images=[a.rotate(9)])")
        var packer = PicturePacker(original: PixelSize(width: 48, height: 32))
        for isUrgent in [true, false] { try packer.add(folder.image("a.png"), seconds: 1, isUrgent: isUrgent) }
        try Files.write(packer.bytes, to: folder.path("a.pixels"))
        let whole = try Files.read(folder.path(name), limit: 1 << 20)
        var random = Seeded(1)
        var refusals = 0
        for round in 0..<300 {
            var bytes = round % 4 == 0 ? Array(whole.prefix(Int.random(in: 1..<whole.count, using: &random))) : whole
            let reach = round % 2 == 0 ? bytes.count : min(bytes.count, 80)
            bytes[Int.random(in: 0..<reach, using: &random)] = .random(in: 0...255, using: &random)
            let path = try folder.directory.write(bytes, to: "damaged")
            do throws(SheenError) {
                let decoder = try KeptFile(path).decoder()
                for frame in decoder.durations.indices {
                    _ = try decoder.image(ofFrame: frame, Cutout(PixelSize(width: 4, height: 4)))
                }
            } catch {
                refusals += 1
                #expect(error.description.contains(path))
            }
        }
        #expect(refusals > 50)
    }
}
