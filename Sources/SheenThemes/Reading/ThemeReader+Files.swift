import SheenBase
import SheenPictures
import SheenSystem
import SheenText
import SheenValues

// Keys that name files. An empty value clears the files that a base has named.
extension ThemeReader {
    private static var mostSlides: Int { 100 }
    private static var mostFonts: Int { 32 }

    func read(_ key: String, _ picture: inout PictureFile?) {
        if isCleared(key) { picture = nil }
        load(key) { name throws(SheenError) in picture = try opener.picture(at: resolve(name)) }
    }

    /// Reads pictures from a comma-separated list of folders, patterns and files.
    func read(_ key: String, _ pictures: inout [PictureFile]) {
        if entry(key) != nil {
            pictures = []
            opener.omittedSlides = []
        }
        load(key) { value throws(SheenError) in
            let paths = try paths(in: value, limit: Self.mostSlides, prefersPNG: false)
            for (index, path) in paths.enumerated() {
                let picture = try opener.picture(at: path)
                if let picture { pictures.append(picture) } else { opener.omittedSlides.append(index) }
            }
        }
    }

    /// Reads a picture's frames from the key `image` or `frames`. If both are set, `frames` wins.
    func readFrames(_ frames: inout PictureSequence?) {
        if isCleared("image") || isCleared("frames") { frames = nil }
        load("image") { name throws(SheenError) in frames = try opener.sequence(at: [resolve(name)]) }
        load("frames") { value throws(SheenError) in
            if entry("image")?.value.isEmpty == false {
                remark("image is hidden, as frames takes its place; to have both, put the frames in [spinner]")
            }
            frames = try opener.sequence(at: paths(in: value, limit: Limit.frames, prefersPNG: true))
        }
    }

    func read(_ key: String, _ font: inout FontFile?, weight: FontWeight) {
        if isCleared(key) { font = nil }
        load(key) { name throws(SheenError) in font = try openFont(name, weight: weight) }
    }

    func read(_ key: String, _ fonts: inout [FontFile], weight: FontWeight) {
        if isCleared(key) { fonts = [] }
        load(key) { value throws(SheenError) in
            let names = Self.list(value)
            guard names.count <= Self.mostFonts else { throw SheenError("a chain has at most \(Self.mostFonts) fonts") }
            fonts = []
            for name in names { fonts.append(try openFont(name, weight: weight)) }
        }
    }

    /// Splits a value at its commas. A name in double quotes may contain commas.
    private static func list(_ value: String) -> [String] {
        var names = [""]
        for (index, part) in value.pieces(separatedBy: "\"").enumerated() {
            let pieces = index % 2 == 0 ? part.pieces(separatedBy: ",") : [part]
            names[names.count - 1] += pieces[0]
            names += pieces.dropFirst()
        }
        return names.map { $0.trimmed }.filter { !$0.isEmpty }
    }

    private func isCleared(_ key: String) -> Bool { entry(key)?.value.isEmpty == true }

    private func openFont(_ name: String, weight: FontWeight) throws(SheenError) -> FontFile {
        let font = try FontFile(resolve(name), weight: weight)
        _ = try Typeface(font)
        return font
    }

    private func paths(in value: String, limit: Int, prefersPNG: Bool) throws(SheenError) -> [String] {
        // If the whole value names a file, any comma in it is part of that name.
        let names = Files.kind(of: resolve(value)) == nil ? Self.list(value) : [value]
        var paths: [String] = []
        for name in names where paths.count <= limit { paths += try Self.expand(resolve(name), prefersPNG: prefersPNG) }
        guard (1...limit).contains(paths.count) else {
            throw SheenError("there must be 1 to \(limit) pictures, and \(value.excerpt) gives \(paths.count)")
        }
        return paths
    }

    /// The pictures in a folder, or those that match a name with a `*` in it, in the order of their numbers.
    /// - Parameter prefersPNG: Whether to take only the PNG files, if there are any. Frames often lie beside the
    ///   drawing or the preview that they were made from.
    private static func expand(_ path: String, prefersPNG: Bool) throws(SheenError) -> [String] {
        let pattern = Files.isDirectory(path) ? path + "/*" : path
        guard let (start, rest) = Files.name(of: pattern).split(before: "*") else { return [path] }
        let folder = Files.directory(of: pattern)
        let end = String(utf8: rest.utf8.dropFirst()).asciiLowercased
        let names = Files.names(in: folder).filter { name in
            let lower = name.asciiLowercased
            let isPicture = PictureFormat.isNamedAsOne(name)
            return isPicture && !name.hasPrefix(".") && name.hasPrefix(start) && lower.hasSuffix(end)
        }
        let pngs = prefersPNG ? names.filter { $0.asciiLowercased.hasSuffix(".png") } : []
        return (pngs.isEmpty ? names : pngs).map { folder + "/" + $0 }
    }
}
