import SheenBase
import SheenSystem
import SheenValues

/// Converts a theme for Plymouth's two-step module, which draws pictures of fixed names in places that keys give.
final class TwoStepImport {
    /// Sheen's modes, with Plymouth's sections for them.
    private static var modes: [(name: String, section: String)] {
        [("boot", "boot-up"), ("update", "updates"), ("shutdown", "shutdown"), ("reboot", "reboot")]
    }
    /// A line's height for each pixel of its font's size, in Cantarell, which Debian's themes use.
    private static var lineHeight: Double { 1.4 }

    private let theme: PlymouthTheme
    private let draft: ThemeDraft
    private let folder: String
    private let x: Spot
    private let y: Spot

    init(_ theme: PlymouthTheme, into draft: ThemeDraft) {
        self.theme = theme
        self.draft = draft
        folder = theme.imageFolder
        x = Spot(point: theme.number("horizontalalignment") ?? 0.5)
        y = Spot(point: theme.number("verticalalignment") ?? 0.5)
    }

    func convert() {
        addBackground()
        let height = addAnimations()
        if let size = add(file("corner-image"), as: "corner") {
            let x = Spot(point: 1, anchor: 1 + 20 / size.width)
            draft.place(size, x: x, y: Spot(point: 1, anchor: 1 + 20 / size.height))
        }
        if let size = add(file("header-image"), as: "header") {
            draft.place(size, x: Spot(point: 0.5), y: Spot(point: y.point, anchor: 1 + height / 2 / size.height))
        }
        addTitles()
        addMessages(underBar: addBar(), underAnimation: Spot(point: y.point, anchor: 0, offset: height / 2))
        if theme.text("title", in: "system-upgrade") ?? theme.text("title", in: "firmware-upgrade") != nil {
            draft.omit("System and firmware upgrades look like any other update.")
        }
    }

    private func addBackground() {
        let firmwareModes = modes(with: "usefirmwarebackground")
        let fallback = firmwareModes.isEmpty ? [] : file("bgrt-fallback")
        if draft.add(file("background-tile"), as: "tile", in: "background") == nil {
            draft.section("background")
        } else {
            draft.set("fit", "tile")
        }
        // These defaults are compiled into Debian's Plymouth.
        let colors = color("backgroundstartcolor", or: 0x807C71) + ", " + color("backgroundendcolor", or: 0x3A362F)
        draft.set("colors", fallback.isEmpty ? colors : "#000000")
        if !firmwareModes.isEmpty {
            if add(fallback, as: "logo", in: "logo") == nil { draft.section("logo") }
            draft.set("y", fraction: 0.382)
            draft.set("firmware", "yes")
            draft.set(modes: firmwareModes)
        }

        // Debian puts its own logo into the initramfs as the watermark, so that logo shows only at boot.
        let own = file("watermark")
        let debian = theme.root.map { existing($0 + "/usr/share/desktop-base/debian-logos/logo-text-version-64.png") }
        guard let size = add(own.isEmpty ? debian ?? [] : own, as: "watermark") else { return }
        let x = theme.number("watermarkhorizontalalignment") ?? 1
        let y = theme.number("watermarkverticalalignment") ?? 0.5
        draft.place(size, x: Spot(point: x, anchor: x), y: Spot(point: y, anchor: y))
        if own.isEmpty { draft.set(modes: ["boot"]) }
    }

    /// Adds the animations, and returns the height of the tallest that shows during a boot.
    private func addAnimations() -> Double {
        let throbber = frames("throbber-")
        let ending = frames("animation-")
        let lacksEnding = ending.isEmpty && frames("startup-animation-").isEmpty
        var throbbing: [String] = []
        var progressing: [String] = []
        var ended: [String] = []
        for (mode, section) in Self.modes {
            let hasBar = theme.flag("useprogressbar", in: section) ?? false
            guard theme.flag("useanimation", in: section) ?? !hasBar else { continue }
            let ends = theme.flag("useendanimation", in: section) ?? true
            let isLeaving = mode == "shutdown" || mode == "reboot"
            if !isLeaving { progressing.append(mode) }
            // A shutdown goes straight to the end animation, and a theme without one uses its throbber as that.
            if ends && isLeaving { ended.append(mode) } else if !ends || !lacksEnding { throbbing.append(mode) }
            guard ends && mode != "update" else { continue }
            draft.omit("The animation that ends a boot is left out, and a shutdown shows its last frame.")
        }
        let throbberHeight = animate(throbber, as: "throbber", in: throbbing)
        // The throbber's loop takes two seconds, however many frames it has.
        if throbberHeight > 0 { draft.set(frameRate: Double(throbber.count) / 2) }
        let progressHeight = animate(frames("progress-"), as: "progress", in: progressing)
        if progressHeight > 0 {
            draft.set("follow-progress", "yes")
            if theme.text("transition") ?? "none" != "none" { draft.omit("Frames do not fade into each other.") }
        }
        let last = frames("shutdown-animation-").last ?? ending.last ?? throbber.last
        _ = animate(last.map { [$0] } ?? [], as: "ending", in: ended)
        return max(throbberHeight, progressHeight)
    }

    /// Adds an animation and returns its height, which is 0 if it does not show.
    private func animate(_ paths: [String], as name: String, in modes: [String]) -> Double {
        guard !modes.isEmpty, let size = add(paths, as: name) else { return 0 }
        draft.place(size, x: x, y: y)
        draft.set(modes: modes)
        return size.height
    }

    /// Adds the progress bar, and returns the position of its lower edge.
    private func addBar() -> Spot {
        let width = theme.number("progressbarwidth") ?? 400
        let height = (theme.number("progressbarheight") ?? 5).clamped(to: 0...512)
        let x = theme.number("progressbarhorizontalalignment") ?? x.point
        let y = theme.number("progressbarverticalalignment") ?? y.point
        draft.section("bar")
        draft.set(modes: modes(with: "useprogressbar"))
        if width < 0 { draft.set("width", fraction: 1) } else { draft.set("width", pixels: width) }
        draft.set("height", pixels: height)
        let across = width < 0 ? Spot(point: 0.5) : Spot(point: x, anchor: x)
        draft.place(Size(width: max(0, width), height: height), x: across, y: Spot(point: y, anchor: y))
        draft.set("color", color("progressbarforegroundcolor", or: 0))
        draft.set("track-color", color("progressbarbackgroundcolor", or: 0xFFFFFF))
        draft.flattenBar()
        return Spot(point: y, anchor: 0, offset: (1 - y) * height)
    }

    private func addTitles() {
        draft.section("words")
        var hasSubtitle = false
        for (mode, section) in Self.modes {
            if mode != "update" { draft.set(mode, words: theme.text("title", in: section) ?? "") }
            guard theme.text("subtitle", in: section) != nil else { continue }
            hasSubtitle = true
            if mode != "update" { draft.omit("The subtitle for \(mode) is left out.") }
        }
        // An update always gets a title and a warning, so that nobody takes it for a hung boot and switches off.
        for (key, source, what) in [
            ("update", "title", "title"), ("update-note", "subtitle", "warning not to switch off"),
        ] {
            if let words = theme.text(source, in: "updates"), !words.printableLine.trimmed.isEmpty {
                draft.set(key, words: words)
            } else {
                draft.omit("An update has Sheen's own \(what), since the theme has none.")
            }
        }
        draft.set("percent", words: "{}% complete")
        // An empty line stands between the title and the subtitle.
        let title = lineHeight(of: "titlefont")
        let subtitle = hasSubtitle ? lineHeight(of: "font") : 0
        let alignment = theme.number("titleverticalalignment") ?? 0.5
        let themed = Spot(point: alignment, anchor: 0, offset: -alignment * (title + 2 * subtitle))
        // A theme with no titles has its pictures where Plymouth would put a title, so ours goes lower down.
        let hasTitles = hasSubtitle || Self.modes.contains { theme.text("title", in: $0.section) != nil }
        let top = hasTitles ? themed : Spot(point: 0.8, anchor: 0, offset: -title)
        addLine("title", font: "titlefont", at: top)
        addLine("note", font: "font", at: top, gap: title + subtitle)
        if theme.number("titlehorizontalalignment") ?? 0.5 != 0.5 { draft.omit("Titles are centred.") }
    }

    private func addMessages(underBar: Spot, underAnimation: Spot) {
        let gap: Double = 10
        let isBelow = theme.flag("messagebelowanimation") ?? false
        let speaking = modes(with: "suppressmessages", being: false)
        let counting = modes(with: "progressbarshowpercentcomplete")
        let corner = Spot(point: 0, anchor: 0)
        let lowest = speaking.contains("update") && underBar.point > underAnimation.point ? underBar : underAnimation
        addLine("message", font: "font", at: isBelow ? lowest : corner, gap: gap, isCentered: isBelow)
        draft.set(modes: speaking)
        // Plymouth shows the message and the percentage in turn, in one place. Here the percentage goes a line lower.
        let shift = counting.contains { speaking.contains($0) } ? lineHeight(of: "font") : 0
        addLine("percentage", font: "font", at: isBelow ? underBar : corner, gap: gap + shift, isCentered: isBelow)
        draft.set(modes: counting)
    }

    /// - Parameter gap: The pixels between the spot and the line's top.
    private func addLine(_ section: String, font: String, at top: Spot, gap: Double = 0, isCentered: Bool = true) {
        draft.section(section)
        draft.set("color", "#ffffff")
        draft.set("size", pixels: size(of: font))
        draft.set("bold", theme.text(font)?.includes("Bold") == true ? "yes" : "no")
        draft.set("align", isCentered ? "center" : "left")
        draft.set("width", fraction: 0.98)
        draft.place(.zero, x: Spot(point: 0.5), y: Spot(point: top.point, anchor: 0, offset: top.offset + gap))
    }

    /// A font's size in pixels. Its name ends in its size, in points of 1/72 inch at 96 pixels an inch.
    private func size(of font: String) -> Double {
        let points = Double(decimal: theme.text(font)?.pieces(separatedBy: " ").last ?? "") ?? 12
        return (points * 96 / 72).clamped(to: 4...128)
    }

    private func lineHeight(of font: String) -> Double { size(of: font) * Self.lineHeight }

    /// Plymouth reads a number as 0xRRGGBBAA only if it is too large for 0xRRGGBB.
    private func color(_ key: String, or standard: Double) -> String {
        let value = UInt32((theme.number(key) ?? standard).clamped(to: 0...0xFFFF_FFFF))
        return ThemeDraft.color(value > 0xFFFFFF ? value : value << 8 | 0xFF)
    }

    private func modes(with key: String, being wanted: Bool = true) -> [String] {
        var names: [String] = []
        for (name, section) in Self.modes where theme.flag(key, in: section) ?? false == wanted { names.append(name) }
        return names
    }

    private func add(_ paths: [String], as name: String, in section: String? = nil) -> Size? {
        guard let size = draft.add(paths, as: name, in: section) else { return nil }
        draft.set(size: size)
        return size
    }

    private func existing(_ path: String) -> [String] { Files.kind(of: path) == nil ? [] : [path] }

    private func file(_ name: String) -> [String] { existing("\(folder)/\(name).png") }

    private func frames(_ prefix: String) -> [String] {
        var paths: [String] = []
        for name in Files.names(in: folder) where name.hasPrefix(prefix) && name.hasSuffix(".png") {
            paths.append(folder + "/" + name)
        }
        return paths
    }
}
