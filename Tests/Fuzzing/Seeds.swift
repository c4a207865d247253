import Sheen
import SheenProtocol
import SheenSettings

extension FuzzTarget {
    /// Sound inputs, for a fuzzer or a property test to start from.
    package var seeds: [[UInt8]] {
        switch self {
        case .commands: Self.scripts.map { Array($0.utf8) }
        case .sequences:
            Self.scripts.enumerated().flatMap { index, script in
                [[0] + script.utf8, [UInt8(41 + 6 * index)] + script.utf8]
            }
        case .themes:
            Set(SplashTheme.keys.map(\.section)).sorted().map { section in
                let keys = SplashTheme.keys.filter { $0.section == section }.map {
                    "\($0.key) = \($0.key.contains("color") ? "#123456" : "40")\n"
                }
                return Array(("[\(section)]\n" + keys.joined()).utf8)
            } + [
                Array(Setting.all.map { "\($0.name) = 1\n" }.joined().utf8),
                Array("display=memory:9x9:rgb565\nmode=8x8@60\ncalibration=1 0 0 0 1 0".utf8),
            ]
        case .state:
            Self.scripts.map { script in
                let bench = Bench()
                bench.perform(script.utf8.split(separator: 0x0A).compactMap { try? Command.parse(line: $0) })
                return bench.runner.model.saved
            }
        case .plymouth:
            PlymouthRequest.Kind.allCases.map {
                PlymouthRequest($0, "42").bytes + PlymouthRequest($0, "fsckd:1:2:x").bytes + PlymouthRequest($0).bytes
            }
        case .fifo: [Array("MSG Hello\0PROGRESS -42\n77\nexit\nQUIT".utf8)]
        case .pipe:
            [
                "1.5 40\n62,5 %\n# <b>a</b> &amp; \\n\npulsate:true\nXXX\n5\nText\nXXX\n",
                "\r250 bytes copied, 1 s, 1 kB/s\r57%\n|--|\n..",
                "dlstatus:1:50:File\npmstatus:a:b:50.0:Text\n1 4 8 /dev/a\n 40% \u{1B}[1mSlot\n",
            ].map { Array($0.utf8) }
        case .swupdate:
            [2400, 2408, 2416].map { (size: Int) in
                let fields = (8..<size).map { (offset: Int) -> UInt8 in offset < 40 && offset % 4 == 0 ? 2 : 0 }
                return [1, 5, 8].flatMap { (status: UInt8) -> [UInt8] in [0, 0, 2, 0, status, 0, 0, 0] + fields }
            }
        case .passwords: [Array("[Ask]\nPID=0\nSocket=/run/x\nEcho=0\nNotAfter=99000000\nMessage=Passphrase:\n".utf8)]
        case .uevents:
            [Array((String(repeating: "-", count: 61) + "add@/x\0SUBSYSTEM=input\0\nchange@/y\0SUBSYSTEM=drm\0").utf8)]
        case .evdev:
            [0xFF, 0x5B].map { (trait: UInt8) in
                let events: [(type: UInt8, code: Int, value: UInt8)] = [
                    (3, 0x2F, 0), (3, 0x39, 1), (3, 0x35, 9), (3, 0x36, 9), (1, 0x14A, 1), (0, 0, 0), (2, 0, 9),
                    (1, 0x110, 1), (0, 3, 0), (0, 0, 0), (1, 30, 1), (1, 28, 1),
                ]
                return [UInt8](repeating: trait, count: 61)
                    + events.flatMap { [1, $0.type, UInt8($0.code & 0xFF), UInt8($0.code >> 8), $0.value, 0, 0, 0] }
            }
        case .bgrt:
            [
                [9, 8, 3, 3, 1] + "BM".utf8
                    + [0, 0, 54, 40, 2, 2, 0x18_0001, 0, 0, 0, 0, 0, 0, 9, 9, 9, 9].flatMap { (word: UInt32) in
                        withUnsafeBytes(of: word.littleEndian, [UInt8].init)
                    }
            ]
        case .png: [try! Image(size: PixelSize(width: 5, height: 4)) { x, y in Color(grey: Double(x * y) / 12) }.png()]
        case .dialog:
            [
                "--title|T|--yesno|A line\\nand another|8|40|--defaultno",
                "--separate-output|--checklist|Pick|9|40|2|a|First|on|b c|Second|off",
                "--colors|--default-item|2|--menu|\\Z1Red|0|0|0|1|One|2|Two|--and-widget|--inputbox|Name|0|0|x",
            ].map { Array($0.utf8) }
        case .machine:
            [
                "splash sheen.theme=\"a b\" sheen.rotate=90 video=DSI-1:800x480M-24@60D,rotate=90 fbcon=rotate:1 -- single",
                "id:2:initdefault:\n::sysinit:/etc/init.d/rcS\n/bin/sh\0/etc/init.d/S10first\0start",
                #"{"version":1,"seconds":12.5}"#, "pt_BR.UTF-8", "Serial {serial} {{x}",
            ].map { Array($0.utf8) }
        case .pictures:
            [
                Self.gif, Self.jpeg, Self.animatedPNG, Self.packedPicture, Self.calibratedPNG, Self.animatedWebP,
                Self.bmp(bits: 8, compression: 1, pixels: [2, 1, 0, 0, 0, 3, 0, 1, 0, 0, 0, 1]),
                Self.bmp(bits: 32, compression: 3, pixels: [UInt8](1...16)),
            ]
        case .drawings:
            [
                """
                <?xml version="1.0"?><!DOCTYPE svg [<!ENTITY a "b">]><svg xmlns:x="x"><style><![CDATA[:root{--a:red}]]>
                /* b */ @media screen and (prefers-color-scheme:light){g &gt; .a[x="1"] ~ #b,*{fill:var(--a,var(--b)) !important}}
                </style><g id="a" style='--b:light-dark(red,blue)'><path id="b" fill="var(--b)"/></g><use x:href="#a"/>
                <image href="data:image/gif;base64,R0lGODlh"/></svg>
                """
            ].map { Array($0.utf8) }
        case .fonts: [try! Files.read("/usr/share/fonts/truetype/noto/NotoSansThai-Regular.ttf", limit: 1 << 20)]
        case .imports:
            [
                "VerticalAlignment=.7\nBackgroundStartColor=0x102030\nTitleFont=Sans Bold 30\n[updates]\nUseProgressBar=true\nTitle=Wait",
                """
                shade.red = 0.2; Window.SetBackgroundTopColor(shade.red, 0, 1); # a comment
                for (i = 0; i < 2; i++) frames[i] = Image("f" + i + ".png").Scale(8, 4);
                player = Sprite(); player.SetX(Window.GetWidth(0) / 2 - frames[0].GetWidth() / 2); player.SetOpacity(0.5);
                fun refresh() { if (tick > 9) tick = 0; player.SetImage(frames[Math.Int(tick / 4) % 2]); tick++; }
                Plymouth.SetRefreshFunction(refresh);
                """,
            ].map { Array($0.utf8) }
        case .paths:
            (1...4).map { (step: Int) in (0..<60).map { (index: Int) in UInt8((50 + 37 * step * index) % 240) } }
        case .events:
            Self.scripts.map { script in
                // A key, a gesture and some time follow each command.
                script.utf8.split(separator: 0x0A).flatMap {
                    [0, 0] + $0 + [0x0A, 5, 5, 7, 2, 0, 0, 0, 0, 1, 1, 10, 1]
                }
            }
        }
    }

    /// Two frames of 2 × 2, each with a delay and a clear colour.
    private static var gif: [UInt8] {
        let control: [UInt8] = [0x21, 0xF9, 4, 9, 5, 0, 1, 0]
        let frame: [UInt8] = [0x2C, 0, 0, 0, 0, 2, 0, 2, 0, 0, 2, 3, 0x44, 0x02, 0x05, 0]
        let screen: [UInt8] = [2, 0, 2, 0, 0x80, 0, 0, 0, 0, 0, 255, 255, 255]
        return Array("GIF89a".utf8) + screen + control + frame + control + frame + [0x3B]
    }

    /// One grey block, which its EXIF turns.
    private static var jpeg: [UInt8] {
        func segment(_ marker: UInt8, _ body: [UInt8]) -> [UInt8] { [0xFF, marker, 0, UInt8(body.count + 2)] + body }
        let orientation: [UInt8] = [0, 0, 0, 8, 0, 1, 1, 0x12, 0, 3, 0, 0, 0, 1, 0, 6, 0, 0, 0, 0, 0, 0]
        let oneCode: [UInt8] = [1] + [UInt8](repeating: 0, count: 16)
        let segments: [[UInt8]] = [
            [0xFF, 0xD8], segment(0xE1, Array("Exif\0\0MM\0*".utf8) + orientation),
            segment(0xE2, Array("ICC_PROFILE\0".utf8) + [1, 2] + greyProfile.prefix(90)),
            segment(0xE2, Array("ICC_PROFILE\0".utf8) + [2, 2] + greyProfile.dropFirst(90)),
            segment(0xDB, [0] + [UInt8](repeating: 1, count: 64)), segment(0xC0, [8, 0, 5, 0, 8, 1, 1, 0x11, 0]),
            segment(0xC4, [0] + oneCode), segment(0xC4, [0x10] + oneCode), segment(0xDA, [1, 1, 0, 0, 63, 0]),
            [0x3F, 0xFF, 0xD9],
        ]
        return segments.flatMap { $0 }
    }

    /// With nothing but a curve of three points.
    private static var greyProfile: [UInt8] {
        let header =
            [0, 0, 0, 164, 0, 0, 0, 0, 2, 0, 0, 0] + Array("mntrGRAYXYZ ".utf8) + zeros(12) + Array("acsp".utf8)
        let tags = [0, 0, 0, 1] + Array("kTRC".utf8) + [0, 0, 0, 144, 0, 0, 0, 18]
        return header + zeros(88) + tags + Array("curv".utf8) + zeros(7) + [3, 0, 0, 64, 0, 255, 255, 0, 0]
    }

    private static func zeros(_ count: Int) -> [UInt8] { [UInt8](repeating: 0, count: count) }

    /// Four bytes for each, the lowest first.
    private static func words(_ values: UInt32...) -> [UInt8] { values.flatMap { withUnsafeBytes(of: $0, Array.init) } }

    /// Its chunks' checksums are wrong, which the target mends.
    private static var calibratedPNG: [UInt8] {
        func chunk(_ type: String, _ values: [UInt32]) -> [UInt8] {
            words(UInt32(4 * values.count).bigEndian) + type.utf8 + values.flatMap { words($0.bigEndian) } + zeros(4)
        }
        let plain = try! frames[0].png()
        let primaries = chunk("cHRM", [31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000])
        return plain[..<33] + chunk("gAMA", [55556]) + primaries + plain[33...]
    }

    /// Two frames of one lossless pixel, and a profile.
    private static var animatedWebP: [UInt8] {
        func chunk(_ type: String, _ body: [UInt8]) -> [UInt8] { type.utf8 + words(UInt32(body.count)) + body }
        let pixel = chunk("VP8L", [0x2F, 0, 0, 0, 0x10, 0x88, 0x88, 0x08])
        let frame = chunk("ANMF", zeros(12) + [50, 0, 0, 1] + pixel)
        let head = chunk("VP8X", [0x32] + zeros(9)) + chunk("ICCP", greyProfile) + chunk("ANIM", zeros(6))
        return chunk("RIFF", Array("WEBP".utf8) + head + frame + frame)
    }

    /// Of 2 × 2 pixels, with masks and two colours.
    private static func bmp(bits: UInt32, compression: UInt32, pixels: [UInt8]) -> [UInt8] {
        let header = words(0, 0, 78, 56, 2, 2, bits << 16 | 1, compression, 0, 0, 0, 2, 0)
        return Array("BM".utf8) + header + words(0xFF_0000, 0xFF00, 0xFF, 0xFF00_0000, 0, 0xFF_FFFF) + pixels
    }

    private static var frames: [Image] {
        [1, 2].map { step in
            try! Image(size: PixelSize(width: 9, height: 8)) { x, _ in Color(grey: x == step ? 1 : 0) }
        }
    }

    private static var animatedPNG: [UInt8] {
        var movie = AnimatedPNG()
        for (index, frame) in frames.enumerated() { try! movie.add(frame, at: Double(index)) }
        return movie.bytes(endingAt: 2)
    }

    private static var packedPicture: [UInt8] {
        var packer = PicturePacker(original: PixelSize(width: 18, height: 16))
        for (index, frame) in frames.enumerated() { packer.add(frame, seconds: 0.1, isUrgent: index == 0) }
        return packer.bytes
    }

    private static let scripts = [
        "language ar\nsteps A B --weights 1,2\nstep 2 x\nprogress none\ndone y\n[\"choose\",\"T\",\"--item\",\"a\\nb\",\"--multiple\",\"--detach\"]\nkey space\nkey enter\nask P --digits --initial 1 --error e --idle 1\nkey down\nkey enter\nevents\n",
        "mode update\nphase 10 90 --seconds 5\nprogress 3/8 --duration 0.1 --curve ease-in\ntitle Größe\nmessage \"a\\nb\"\nnote x\nprogress pulse\nfail עדכון 更新 ปิด e\u{301}\nstatus",
        "alert T M --button A --button B --default 2 --timeout 0.1 --qr x --detach --id a\nkey down\ntap 80 90\nanswer a\nask P --secret\ntype abc\nkey enter",
        "log one\nsheet T X --log --detent large --radius 9 --colors #123,#456 --angle 45 --undimmed --id s\ndrag 80 20 80 99 --seconds 0.05\ndetent medium\ndismiss --all",
        "sheet P --playground --edge-attached --no-grabber --qr x\nkey tab\nkey right\ntheme classic\nscreenshot\nrelease\nresume\nprogress 5 --boot\nunwatch 1\nquit --keep --timeout 1",
    ]
}

/// Writes the chosen target's seeds into the corpus, before libFuzzer reads it.
@_cdecl("LLVMFuzzerInitialize")
public func plantSeeds(_ count: UnsafeRawPointer?, _ arguments: UnsafeRawPointer?) -> Int32 {
    guard let corpus = ThisProcess.environment("SHEEN_FUZZ_CORPUS") else { return 0 }
    for (index, seed) in FuzzTarget.chosen.seeds.enumerated() { try! Files.write(seed, to: "\(corpus)/seed-\(index)") }
    return 0
}
