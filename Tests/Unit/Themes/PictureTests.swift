import Foundation
import Sheen
import SheenSplash
import Testing

@testable import SheenTestSupport

/// A theme's backgrounds and logos.
struct PictureTests {
    let folder = ThemeFolder()
    let red: UInt32 = 0xFFFF_0000
    let blue: UInt32 = 0xFF00_00FF

    /// Pillow cannot write most of these, so they are put together by hand: 5 × 3, each sample from its place.
    @Test(
        arguments: [
            (0, 1), (0, 4), (0, 8), (0, 16), (2, 8), (2, 16), (3, 2), (3, 8), (4, 8), (4, 16), (6, 8), (6, 16),
        ], [0, 1])
    func everyKindOfPNGIsRead(kind: (type: Int, depth: Int), interlace: Int) throws {
        try folder.draw(
            """
            import struct, zlib
            kind, depth, interlace = \(kind.type), \(kind.depth), \(interlace)
            count, top = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[kind], (1 << depth) - 1
            sample = lambda x, y, c: (x + 2 * y + c) % 4 * top // 3 if depth > 1 else (x + y) % 2
            passes = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)] if interlace else [(0, 0, 1, 1)]
            rows = [''.join(format(sample(x, y, c), '0%db' % depth) for x in range(x0, 5, dx) for c in range(count)) for x0, y0, dx, dy in passes for y in range(y0, 3, dy)]
            data = b''.join(bytes([0] + [int(row[i:i + 8].ljust(8, '0'), 2) for i in range(0, len(row), 8)]) for row in rows)
            chunk = lambda name, body: struct.pack('>I', len(body)) + name + body + struct.pack('>I', zlib.crc32(name + body))
            palette = chunk(b'PLTE', bytes(v for i in range(top + 1) for v in [i * 255 // top] * 3)) + chunk(b'tRNS', bytes([255, 0])) if kind == 3 else b''
            header = chunk(b'IHDR', struct.pack('>IIBBBBB', 5, 3, depth, kind, 0, 0, interlace))
            open('a.png', 'wb').write(b'\\x89PNG\\r\\n\\x1a\\n' + header + palette + chunk(b'IDAT', zlib.compress(data)) + chunk(b'IEND', b''))
            """)
        let expected = try Image(size: PixelSize(width: 5, height: 3)) { x, y in
            func level(_ channel: Int) -> Double {
                kind.depth > 1 ? Double((x + 2 * y + channel) % 4) / 3 : Double((x + y) % 2)
            }
            return switch kind.type {
            case 2, 6: Color(red: level(0), green: level(1), blue: level(2), alpha: kind.type == 6 ? level(3) : 1)
            case 3: Color(grey: level(0), alpha: kind.depth == 2 && level(0) == 1.0 / 3 ? 0 : 1)
            default: Color(grey: level(0), alpha: kind.type == 4 ? level(1) : 1)
            }
        }
        let image = try folder.image("a.png")
        #expect(image.difference(from: expected).largest <= 1)
        #expect((0..<5).allSatisfy { image[$0, 1] >> 24 == expected[$0, 1] >> 24 })
    }

    @Test func aFileThatIsTooLargeCutShortOrDamagedIsRefusedUndecoded() throws {
        try folder.draw(
            """
            Image.effect_noise((64, 64), 50).save('a.png'); good = open('a.png', 'rb').read()
            open('huge.png', 'wb').write(good[:16] + (100000).to_bytes(4, 'big') + good[20:33])
            open('short.png', 'wb').write(good[:900]); open('flipped.png', 'wb').write(good[:900] + bytes([good[900] ^ 1]) + good[901:])
            """)
        let problems = try ["huge", "short", "flipped"].flatMap { try folder.problems("[logo]\nimage = \($0).png") }
        #expect(
            problems.map { $0.after("theme.ini:2: [logo] image: ") } == [
                "huge.png is 100000x64, and the limit is 8192 pixels a side", "short.png is cut short",
                "flipped.png is damaged: a checksum is wrong",
            ])
    }

    @Test(arguments: [(23, 17), (100, 80), (333, 91)])
    func scalingEqualsPillowsBicubic(width: Int, height: Int) throws {
        try folder.draw(
            "a = Image.merge('RGB', [Image.effect_mandelbrot((100, 80), (-2, -1, 1, 1), n).point(lambda v: 40 + v * 2 // 3) for n in (9, 20, 50)])\n"
                + "a.save('a.png'); a.resize((\(width), \(height)), Image.BICUBIC).save('b.png')")
        let scaled = try PictureFile(folder.directory.path + "/a.png").image(
            Cutout(PixelSize(width: width, height: height)))
        #expect(try scaled.difference(from: folder.image("b.png")).largest <= 2)
        #expect(scaled.isOpaque)
    }

    @Test func aBackgroundCoversFitsOrIsCentredAndKeepsOnlyWhatShows() throws {
        try folder.draw(
            "a = Image.new('RGB', (2000, 100), 'blue'); a.paste('red', (900, 0, 1100, 100)); a.save('a.png')")
        func picture(_ fit: String) throws -> Image {
            try folder.picture("[background]\ncolor = #000\nimage = a.png\nfit = " + fit, "title", "fail")
        }
        let cover = try picture("cover")
        let contain = try picture("contain")
        let centre = try picture("Centre")
        #expect([cover[0, 0], cover[319, 239]] == [red, red])
        #expect([contain[0, 111], contain[0, 113], contain[160, 113]] == [0xFF00_0000, blue, red])
        #expect([centre[59, 69], centre[59, 70], centre[60, 70]] == [0xFF00_0000, blue, red])

        let stage = try Stage((320, 240), theme: folder.theme("[background]\nimage = a.png"))
        guard case .image(let kept)? = stage.screen.content.sublayers[0].sublayers[0].sublayers[0].fill else {
            throw Failure("no picture")
        }
        #expect(kept.size == PixelSize(width: 320, height: 240))
    }

    @Test func framesPlayInTheOrderOfTheirNumbers() throws {
        try folder.draw(
            "os.mkdir('f')\nfor n, c in [(1, 'red'), (2, 'blue'), (10, 'lime')]: Image.new('RGB', (8, 8), c).save('f/%d.png' % n)"
        )
        let stage = try Stage((320, 240), theme: folder.theme("[logo]\nframes = f\nframe-rate = 2"))
        let colors = try [0.25, 0.5, 0.5, 0.5].map { seconds in
            try stage.play("sync", "sleep \(seconds)")
            return stage.displays[0].picture()[160, 60]
        }
        #expect(colors == [red, blue, 0xFF00_FF00, red])
    }

    @Test(arguments: [
        (Rotation.upright, 150, PixelRect(x: 150, y: 40, width: 20, height: 10)),
        (.upright, 500, PixelRect(x: 150, y: 87, width: 20, height: 10)),
        (.upsideDown, 150, PixelRect(x: 150, y: 40, width: 20, height: 10)),
    ])
    func theFirmwaresLogoStaysWhereItWas(rotation: Rotation, x: Int, expected: PixelRect) throws {
        try folder.draw(
            "a = Image.new('RGB', (20, 10), 'blue'); a.putpixel((0, 0), (255, 0, 0)); a.save('image', 'BMP')\n"
                + "open('xoffset', 'w').write('\(x)\\n'); open('yoffset', 'w').write('\(rotation == .upright ? 40 : 190)\\n')"
        )
        var theme = SplashTheme()
        theme.logo.firmware = FirmwareLogo(directory: folder.directory.path)
        let page = SplashLayer(theme: theme, rotation: rotation)
        page.frame = Rect(x: 0, y: 0, width: 320, height: 240)
        let picture = try Scene(320, 240, page).picture(at: 0)
        let first = picture[expected.minX, expected.minY]
        let last = picture[expected.maxX - 1, expected.maxY - 1]
        #expect([first, last] == (rotation == .upright ? [red, blue] : [blue, red]))
        #expect(picture[expected.minX - 1, expected.minY] == 0xFF00_0000)
    }

    @Test func fontsAndPicturesOutliveTheirFiles() throws {
        try folder.draw("Image.new('RGB', (8, 8), 'red').save('a.png')")
        try run("cp", Project.fontDirectory + "/Inter-Italic.otf", ScriptTests.chinese, folder.directory.path)
        let text = "[background]\nimage = a.png\n[text]\nfont = Inter-Italic.otf\nfallback-fonts = wqy-microhei.ttc:1"
        let expected = try folder.picture(text, "alert 更新 Später")
        let theme = try folder.theme(text)
        try FileManager.default.removeItem(atPath: folder.directory.path)
        let stage = try Stage((320, 240), theme: theme)
        try stage.play("alert 更新 Später")
        #expect(try stage.picture() == expected)
        #expect(stage.status["missing"].elements == [])
        #expect(expected[0, 0].channels[2] > 100)
    }
}
