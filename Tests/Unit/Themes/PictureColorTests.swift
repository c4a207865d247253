import Sheen
import Testing

@testable import SheenTestSupport

/// Colour profiles, gamma and CMYK. The values that are written out are those that Chromium shows.
struct PictureColorTests {
    /// Pictures of four flat tiles, Debian's profiles, and a way to add chunks to a PNG.
    static let tools = """
        import io, struct, subprocess, zlib
        from PIL import ImageCms
        def icc(name): return open('/usr/share/color/icc/%s.icc' % name, 'rb').read()
        def tiles(mode, colors):
            a = Image.new(mode, (64, 16))
            for n, color in enumerate(colors): a.paste(color, (16 * n, 0, 16 * n + 16, 16))
            return a
        rgb = tiles('RGB', [(200, 90, 40), (40, 160, 90), (128, 128, 128), (20, 24, 40)])
        grey = tiles('L', [20, 80, 128, 220])
        inks = tiles('CMYK', [(255, 0, 255, 0), (0, 0, 0, 255), (0, 128, 255, 0), (200, 100, 0, 60)])
        adobe, swop = icc('colord/AdobeRGB1998'), icc('ghostscript/default_cmyk')
        def words(*values): return struct.pack('>%dI' % len(values), *values)
        def png(a, profile=None, **chunks):
            file = io.BytesIO(); a.save(file, 'PNG', icc_profile=profile); whole = file.getvalue()
            more = b''.join(words(len(v)) + k.encode() + v + words(zlib.crc32(k.encode() + v)) for k, v in chunks.items())
            open('a', 'wb').write(whole[:33] + more + whole[33:])
        def sh(command): subprocess.run(command, shell=True, check=True)

        """
    static let asStored: [UInt32] = [0xC85A28, 0x28A05A, 0x808080, 0x141828]
    static let fromAdobe: [UInt32] = [0xE45A1F, 0x00A155, 0x818181, 0x0A1124]
    static let fromProPhoto: [UInt32] = [0xFF391D, 0x00BF5E, 0x929292, 0x002138]
    static let fromLinearGrey: [UInt32] = [0x4F4F4F, 0x989898, 0xBCBCBC, 0xEFEFEF]
    static let cases: [(String, [UInt32])] = [
        ("png(rgb, adobe)", fromAdobe),
        ("png(rgb.convert('P', palette=1), adobe)", fromAdobe),
        ("png(rgb, adobe, gAMA=words(100000))", fromAdobe),
        ("png(rgb, gAMA=words(45455), cHRM=words(31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000))", fromAdobe),
        ("png(rgb, gAMA=words(55556), cHRM=words(34570, 35850, 73470, 26530, 15960, 84040, 3660, 10))", fromProPhoto),
        ("png(rgb, icc('colord/ProPhotoRGB')); sh('convert a -interlace PNG PNG48:a')", fromProPhoto),
        ("png(rgb, gAMA=words(55556))", [0xD26D35, 0x35B06D, 0x929292, 0x1A2035]),
        ("png(rgb, adobe, cICP=bytes([12, 13, 0, 1]))", [0xD8510D, 0x00A352, 0x808080, 0x131829]),
        ("png(rgb, icc('colord/Rec709'))", [0xCE6838, 0x38A968, 0x8C8C8C, 0x242838]),
        ("png(rgb, gAMA=words(100000), sRGB=b'0')", asStored),
        ("png(grey, gAMA=words(100000))", fromLinearGrey),
        ("png(grey, icc('Gray'))", fromLinearGrey),
        ("png(grey, icc('colord/ProPhotoRGB'))", [0x1A1A1A, 0x636363, 0x929292, 0xE3E3E3]),
        ("rgb.save('a', 'PNG', icc_profile=adobe, save_all=True, append_images=[rgb.rotate(9)])", fromAdobe),
        ("grey.save('a', 'JPEG', quality=100, icc_profile=icc('Gray'))", fromLinearGrey),
        ("rgb.save('a', 'JPEG', quality=100, subsampling=0, icc_profile=adobe + bytes(150000))", fromAdobe),
        ("rgb.save('a', 'WEBP', lossless=True, icc_profile=adobe)", fromAdobe),
        (
            "rgb.save('a', 'WEBP', lossless=True, icc_profile=adobe, save_all=True, append_images=[rgb.rotate(9)])",
            fromAdobe
        ),
        ("png(rgb, adobe); sh('convert a -type truecolor BMP:a')", fromAdobe),
    ]

    let folder = ThemeFolder()

    private func decoder(after code: String) throws -> any PictureDecoder {
        try folder.draw(Self.tools + code)
        return try KeptFile(folder.path("a")).decoder()
    }

    @Test(arguments: cases)
    func aPictureHasTheColorsThatABrowserGivesIt(code: String, expected: [UInt32]) throws {
        #expect(try decoder(after: code).findFlaws() == [])
        #expect(try folder.image("a").difference(fromTiles: expected) <= 3)
    }

    @Test(arguments: ["PNG", "WEBP"])
    func colorsAreConvertedBeforeAlphaIsApplied(format: String) throws {
        _ = try decoder(after: "rgb.putalpha(128); rgb.save('a', '\(format)', lossless=True, icc_profile=adobe)")
        let image = try folder.image("a")
        #expect(image.difference(fromTiles: Self.fromAdobe.map { UInt32(channels: $0.channels.map { $0 / 2 }) }) <= 2)
        #expect(image[8, 8] >> 24 == 128)
    }

    @Test(arguments: [
        "png(rgb, icc('sRGB'))", "png(rgb, icc('colord/sRGB'))", "png(grey, icc('ghostscript/default_gray'))",
        "png(rgb, ImageCms.ImageCmsProfile(ImageCms.createProfile('sRGB')).tobytes())",
        "png(rgb); sh('convert a PNG24:a')", "png(rgb, cICP=bytes([1, 13, 0, 1]))",
        "rgb.save('a', 'JPEG', icc_profile=icc('ghostscript/srgb'))", "rgb.save('a', 'WEBP', icc_profile=icc('sRGB'))",
    ])
    func whatIsSRGBIsLeftAlone(code: String) throws {
        let tagged = try decoder(after: code)
        #expect(tagged.colors == nil && tagged.furtherLibraries == [])
        #expect(try tagged.cost == decoder(after: "png(rgb)").cost)
    }

    @Test func aProfileIsReadByAHelperHoweverSmallThePicture() throws {
        let picture = try decoder(after: "png(rgb, adobe)")
        let supply = PictureSupply(
            size: picture.size, instructions: picture.cost.instructions(at: picture.size), from: [],
            on: DecodingSchedule(on: try EventLoop()) {}
        ) { frame throws(SheenError) in try picture.image(ofFrame: frame, Cutout(picture.size)) }
        #expect(supply.isSlow)
    }

    /// Pillow writes CMYK and ImageMagick YCCK. The profile takes three segments.
    @Test(arguments: ["pass", "sh('convert a JPEG:a')", "cut(b'\\xff\\xee')"], [true, false])
    func inksLookAsTheyPrint(change: String, hasProfile: Bool) throws {
        let picture = try decoder(
            after: """
                def cut(marker): whole = open('a', 'rb').read(); at = whole.index(marker + b'\\0\\x0eAdobe'); open('a', 'wb').write(whole[:at] + whole[at + 16:])
                inks.save('a', 'JPEG', quality=100, icc_profile=\(hasProfile ? "swop" : "None")); \(change)
                ImageCms.profileToProfile(inks, io.BytesIO(swop), ImageCms.createProfile('sRGB'), outputMode='RGB').save('b.png', icc_profile=None)
                """)
        #expect(try folder.image("a").difference(from: folder.image("b.png")).largest <= (hasProfile ? 3 : 7))
        let flaws = picture.findFlaws().joined()
        #expect(flaws.contains("has no colour profile, so its CMYK is taken to be SWOP's") != hasProfile)
        #expect(flaws.contains("without Adobe's marker") == change.hasPrefix("cut"))
    }

    @Test func inksWithNoProfileAreNearSWOPInEveryMixture() throws {
        _ = try decoder(
            after: """
                import random; random.seed(1)
                a = Image.frombytes('CMYK', (32, 32), bytes(random.choice([0, 255, random.randrange(256)]) for n in range(4096)))
                a = a.resize((256, 256), Image.NEAREST); a.save('a', 'JPEG', quality=100); a.save('b.jpg', quality=100, icc_profile=swop)
                """)
        let difference = try folder.image("a").difference(from: folder.image("b.jpg"))
        #expect(difference.mean < 5 && difference.largest <= 40, "\(difference)")
    }

    @Test(arguments: [
        ("png(rgb, adobe[:300])", "a colour profile that is damaged"),
        ("png(rgb, adobe[:128] + bytes(len(adobe)))", "a damaged colour profile"),
        ("png(rgb, swop)", "a colour profile for another kind of picture"),
        ("png(rgb, iCCP=b'a\\0\\0' + zlib.compress(bytes(5 << 20)))", "a colour profile that unpacks to over 4 MiB"),
        ("png(rgb, cICP=bytes([9, 16, 0, 1]))", "the colours of HDR"),
        (
            "rgb.save('a', 'JPEG', quality=100, subsampling=0, icc_profile=adobe); b = open('a', 'rb').read(); open('a', 'wb').write(b.replace(b'FILE\\0\\1\\1', b'FILE\\0\\1\\2'))",
            "only a part of a colour profile"
        ),
    ])
    func whatCannotBeConvertedStillShowsAndCheckSaysSo(code: String, cause: String) throws {
        _ = try decoder(after: code)
        #expect(try folder.image("a").difference(fromTiles: Self.asStored) <= 2)
        let findings = try folder.findings("[logo]\nimage = a\nwidth = 64")
        #expect(findings.count == 1 && findings[0].hasPrefix("a has " + cause), "\(findings)")
    }
}
