import SheenDisplay

// The values of settings, from text as people write it.

extension Settings.Output {
    init?(_ spec: String) {
        let parts: [String] = spec.pieces(separatedBy: ":")
        // A device's path may have colons of its own.
        let device: String? = parts.count > 1 ? parts.dropFirst().joined(separator: ":") : nil
        switch parts[0].asciiLowercased {
        case "drm": self = .hardware(.drm(device))
        case "fbdev": self = .hardware(.fbdev(device))
        case "memory" where (2...3).contains(parts.count):
            guard let size = PixelSize(parts[1]),
                let format = parts.count == 3 ? PixelFormat(name: parts[2]) : .xrgb8888
            else { return nil }
            self = .memory(size, format)
        case "window":
            guard let size = WindowDisplay.size(inSpec: spec) else { return nil }
            self = .window(size)
        default: return nil
        }
    }
}

extension DisplayOptions.Mode {
    init?(_ text: String) {
        let parts: [String] = text.pieces(separatedBy: "@")
        let rate: Double? = parts.count == 2 ? Double(decimal: parts[1].trimmed) : nil
        guard let size = PixelSize(parts[0]), parts.count == 1 || rate != nil else { return nil }
        self.init(size: size, refreshRate: rate)
    }
}

extension DisplayOptions.Margins {
    /// One to four numbers of pixels, with blanks or commas between them, in the order of CSS.
    init?(_ text: String) {
        let words = text.utf8.split { $0.isBlank || $0 == UInt8(ascii: ",") }.map { String(utf8: $0) }
        let sides = words.compactMap { Int($0) }.filter { (0...PixelSize.longestSide).contains($0) }
        guard sides.count == words.count, (1...4).contains(sides.count) else { return nil }
        let right = sides[min(1, sides.count - 1)]
        self.init(
            top: sides[0], right: right, bottom: sides[sides.count > 2 ? 2 : 0],
            left: sides.count > 3 ? sides[3] : right)
    }
}

extension Double {
    /// `1.08` or `27:25`.
    init?(pixelAspect text: String) {
        let terms = text.pieces(separatedBy: ":").map { Double(decimal: $0.trimmed) }
        guard terms.count <= 2, let width = terms[0], let height = terms.count == 2 ? terms[1] : 1, width > 0,
            DisplayOptions.pixelAspects.contains(width / height)
        else { return nil }
        self = width / height
    }

    init?(scale text: String) {
        guard let scale = Double(decimal: text), (0.25...16).contains(scale) else { return nil }
        self = scale
    }

    /// `80` or `80%`. A dark panel would hide the boot, so 0 is refused, and with it a fraction such as 0.8.
    init?(brightness text: String) {
        guard let percent = Double(text, unit: "%"), (1...100).contains(percent) else { return nil }
        self = percent
    }

    /// `90` or `90s`.
    init?(seconds text: String) {
        guard let seconds = Double(text, unit: "s"), seconds > 0 else { return nil }
        self = seconds
    }

    private init?(_ text: String, unit: String) {
        self.init(decimal: text.hasSuffix(unit) ? String(utf8: text.utf8.dropLast(unit.utf8.count)).trimmed : text)
    }
}
