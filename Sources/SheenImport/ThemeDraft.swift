import SheenBase
import SheenPictures
import SheenSystem
import SheenValues

/// Where a part is along one side of the screen. Its edge is at `point × screen − anchor × part + offset`.
struct Spot {
    var point: Double
    /// Outside 0 to 1, the part lies beside the point.
    var anchor: Double = 0.5
    /// In pixels.
    var offset: Double = 0
}

/// The theme that is being made: its text, its pictures, and what it lacks.
final class ThemeDraft {
    /// A correction in pixels, since Plymouth rounds a position down, and Sheen to the nearest pixel.
    private static var roundingShift: Double { 0.48 }

    private(set) var text: String
    /// The pictures to copy. Their new names are made here, so nothing in a theme decides where a file is written.
    private(set) var copies: [(source: String, name: String)] = []
    private(set) var omissions: [String] = []
    private let folder: String
    private var currentSection: String = ""

    init(_ theme: PlymouthTheme) {
        text = "# Imported from \(Files.name(of: theme.path).printableLine). The pictures keep that theme's licence.\n"
        folder = theme.imageFolder
    }

    func omit(_ sentence: String) { if !omissions.contains(sentence) { omissions.append(sentence) } }

    func section(_ name: String) {
        if name != currentSection { text += "\n[\(name)]\n" }
        currentSection = name
    }

    func set(_ key: String, _ value: String) { text += "\(key) = \(value)".trimmed + "\n" }

    func set(_ key: String, pixels: Double) { set(key, "\(Int(rounding: pixels).clamped(to: 0...4096))px") }

    func set(_ key: String, fraction: Double) { set(key, Self.percentage(fraction)) }

    /// Sets a key to a text, in quotes so that none of it reads as a comment.
    func set(_ key: String, words: String) {
        let line = words.printableLine.cut(toBytes: 500).pieces(separatedBy: "\"").joined(separator: "”")
        set(key, line.isEmpty ? "" : "\"\(line)\"")
    }

    func set(modes: [String]) {
        if modes.isEmpty { return set("show", "no") }
        if modes.count < 4 { set("modes", modes.joined(separator: ", ")) }
    }

    func set(frameRate: Double) {
        set("frame-rate", frameRate.clamped(to: 0.1...60).decimalText)
        if frameRate > 60 { omit("The animation is slower, since Sheen shows at most 60 of its frames a second.") }
    }

    func set(size: Size) {
        set("width", pixels: size.width)
        set("height", pixels: size.height)
    }

    /// Starts a section for a picture or for frames. Gives the first one's size, or nil if none can be read.
    func add(_ paths: [String], as name: String, in section: String? = nil) -> Size? {
        var readable: [String] = []
        var size: Size?
        for path in paths.prefix(Limit.frames) {
            guard let found = measure(path) else { continue }
            if found != size ?? found { omit("Frames of different sizes are all fitted into one box.") }
            size = size ?? found
            readable.append(path)
        }
        if paths.count > Limit.frames { omit("Only the first \(Limit.frames) of \(paths.count) frames play.") }
        guard let size else { return nil }
        self.section(section ?? "image " + name)
        let isStill = readable.count == 1
        set(isStill ? "image" : "frames", isStill ? name + ".png" : name)
        for (index, path) in readable.enumerated() {
            let number = String(utf8: "\(10_001 + index)".utf8.dropFirst())
            copies.append((path, isStill ? name + ".png" : "\(name)/\(number).png"))
        }
        return size
    }

    func measure(_ path: String) -> Size? {
        do { return PixelRect(size: try PictureFile(path).size).rect.size } catch {
            omit("A picture is left out: \(error.description.printableLine).")
            return nil
        }
    }

    func place(_ size: Size, x: Spot, y: Spot) {
        set("anchor", Self.percentage(x.anchor) + " " + Self.percentage(y.anchor))
        place(x, along: "x", part: size.width)
        place(y, along: "y", part: size.height)
    }

    private func place(_ spot: Spot, along axis: String, part: Double) {
        func isWhole(_ number: Double) -> Bool { abs(number - number.nearestWhole) < 1e-6 }
        // The sides of screens are multiples of 8 pixels.
        let isOnPixel = isWhole(spot.anchor * part - spot.offset) && isWhole(spot.point * 8)
        let gap = (spot.anchor.clamped(to: 0...1) - spot.anchor) * part
        let offset = (spot.offset + gap - (isOnPixel ? 0 : Self.roundingShift)).clamped(to: -4096...4096)
        set(axis, fraction: spot.point)
        if abs(offset) >= 0.005 { set("offset-" + axis, ((100 * offset).nearestWhole / 100).decimalText + "px") }
    }

    /// Makes the bar a plain rectangle, as Plymouth's are.
    func flattenBar() {
        for key in ["corner-radius", "border-width", "shadow-radius", "gloss", "shading"] { set(key, "0") }
        set("shadow-color", "#0000")
        set("shimmer", "no")
    }

    func omitUnusedPictures() {
        let unused = Files.names(in: folder).filter { name in
            name.hasSuffix(".png") && !copies.contains { Files.name(of: $0.source) == name }
        }
        guard !unused.isEmpty else { return }
        let rest = unused.count > 8 ? " and \(unused.count - 8) more" : ""
        omit("These pictures are not used: \(unused.prefix(8).joined(separator: ", ").printableLine)\(rest).")
    }

    /// From 0xRRGGBBAA.
    static func color(_ value: UInt32) -> String { color(Color(hex: value >> 8, alpha: Double(value & 0xFF) / 255)) }

    static func color(_ color: Color) -> String {
        let text = color.text
        return text.hasSuffix("ff") ? String(utf8: text.utf8.dropLast(2)) : text
    }

    private static func percentage(_ fraction: Double) -> String {
        ((fraction.clamped(to: 0...1) * 1e5).nearestWhole / 1e3).decimalText + "%"
    }
}
