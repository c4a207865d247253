import Sheen
import SheenImport

/// The files that come with a theme: pictures, fonts, and Plymouth's descriptions and scripts.
package enum FuzzedFiles {
    /// A larger picture would only make the fuzzer slow.
    private static let mostPixels: Int64 = 1 << 16
    private static let picture = try! Image(size: PixelSize(width: 4, height: 2)) { _, _ in .white }.png()

    /// Says whether all of its frames could be decoded.
    @discardableResult
    package static func decodePicture(_ bytes: [UInt8]) -> Bool {
        withFolder(of: [("picture", bytes)]) { folder in
            let file = try! KeptFile(folder + "/picture")
            // librsvg runs in a process of its own, and the code of ours that reads an SVG has a target to itself.
            guard (try? PictureFormat(of: file))?.name != PictureFormat.svg,
                let sequence = try? PictureSequence([file]),
                max(PixelRect(size: sequence.size).area, sequence.cost.instructions(at: sequence.size) / 200)
                    <= mostPixels
            else { return false }
            let reader = FrameReader(sequence)
            let frames = Array((0..<sequence.count).prefix(6)) + [0]
            return frames.allSatisfy { (try? reader.image(ofFrame: $0, at: PixelSize(width: 7, height: 5))) != nil }
        }
    }

    /// Says whether nothing in it would differ from what a browser draws.
    @discardableResult
    package static func reviewDrawing(_ bytes: [UInt8]) -> Bool { SVGReview(of: bytes, name: "").flaws.isEmpty }

    /// Says whether the font could be opened.
    @discardableResult
    package static func setText(inFont bytes: [UInt8]) -> Bool {
        withFolder(of: [("font", bytes)]) { folder in
            guard let fonts = try? FontFamily(regular: folder + "/font") else { return false }
            // The first line is kerned by Sheen, and the second shaped by HarfBuzz.
            let label = Label("AV-12 ,.\u{A0}x\nกำลัง e\u{301}")
            label.frame = Rect(x: 0, y: 0, width: 40, height: 60)
            let scene = Scene(size: PixelSize(width: 40, height: 60), scale: 1, fonts: fonts)
            scene.root.sublayers = [label]
            scene.update(at: 0)
            return (try? scene.picture()) != nil
        }
    }

    /// The bytes are the keys of a two-step theme if they start with a capital, and else a script.
    /// Says whether there is a theme in them, which must then have no mistakes.
    @discardableResult
    package static func importTheme(_ bytes: [UInt8]) -> Bool {
        let receivesKeys = (0x41...0x5A).contains(bytes.first ?? 0)
        // No input is to name one of this machine's own files.
        guard !receivesKeys || !bytes.contains(UInt8(ascii: "/")) else { return false }
        let module = receivesKeys ? "two-step" : "script"
        let head =
            "[Plymouth Theme]\nModuleName=\(module)\n[\(module)]\nScriptFile=/themes/a/a.script\nImageDir=/themes/a\n"
        let pictures = ["f0", "f1", "throbber-1", "throbber-2", "progress-0", "watermark"].map {
            ($0 + ".png", picture)
        }
        let files = [("a.plymouth", Array(head.utf8) + (receivesKeys ? bytes : [])), ("a.script", bytes)] + pictures
        return withFolder(of: files) { folder in
            guard let result = try? PlymouthImport(folder), (try? result.write(to: folder + "/out")) != nil else {
                return false
            }
            let path = folder + "/out/theme.ini"
            let problems = SplashTheme.read(try! INIFile(path: path), at: path).problems
            precondition(problems.isEmpty, problems[0])
            return true
        }
    }

    static func withFolder<Result>(of files: [(name: String, bytes: [UInt8])], _ body: (String) -> Result) -> Result {
        let folder = try! Files.makeTemporaryDirectory()
        defer { remove(folder) }
        for (name, bytes) in files { try! Files.write(bytes, to: folder + "/" + name) }
        return body(folder)
    }

    private static func remove(_ path: String) {
        if Files.kind(of: path) == .directory {
            for name in Files.names(in: path) { remove(path + "/" + name) }
        }
        try! Files.remove(path)
    }
}
