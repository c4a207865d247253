import SheenBase
import SheenPictures
import SheenRaster
import SheenSystem
import SheenValues

/// Converts a script theme. It is read for two screens, which shows how its places and sizes follow the screen's.
final class ScriptImport {
    private let draft: ThemeDraft
    private let large: ScriptScene
    private let small: ScriptScene
    private var partCount: Int = 0
    private var hasBar: Bool = false

    init(_ theme: PlymouthTheme, into draft: ThemeDraft) throws(SheenError) {
        let name = theme.text("scriptfile") ?? ""
        guard !name.isEmpty, let path = theme.locate(name) else {
            throw SheenError("cannot find the script \(name.excerpt) that \(theme.path) names")
        }
        let script = try Files.readWithoutWaiting(path, limit: INIFile.sizeLimit)
        let tokens = scriptTokens(of: script)
        self.draft = draft
        large = ScriptScene(Size(width: 1920, height: 1080), of: theme, draft: draft)
        small = ScriptScene(Size(width: 800, height: 600), of: theme, draft: draft)
        ScriptReader(tokens, into: large).read()
        ScriptReader(tokens, into: small).read()
    }

    func convert() {
        draft.section("background")
        draft.set("colors", ThemeDraft.color(large.topColor) + ", " + ThemeDraft.color(large.bottomColor))
        for sprite in large.sprites.sorted(by: { $0.z < $1.z }) {
            if sprite.opacity > 0 {
                add(sprite)
            } else if let paths = sprite.picture?.paths, paths.count > 1 {
                let name = Files.name(of: paths[0]).excerpt
                draft.omit("The frames from \(name) are left out, since it could not be read when they show.")
            }
        }
        if draft.copies.isEmpty { draft.omit("No picture could be taken from the script, so only its colours show.") }
        if !hasBar {
            draft.section("bar")
            draft.set(modes: ["update"])
            draft.set("y", fraction: 0.84)
        }
        draft.section("percentage")
        // The script leaves no room for a number by its own bar.
        draft.set(modes: hasBar ? [] : ["update"])
        draft.section("words")
        for mode in ["boot", "shutdown", "reboot"] { draft.set(mode, "") }
        draft.section("text")
        draft.set("color", Color(hex: large.bottomColor >> 8).contrast(with: .white) < 3 ? "#000000" : "#ffffff")
        draft.omit("Messages and the progress of an update are shown in Sheen's own way.")
    }

    private func add(_ sprite: ScriptValue.Sprite) {
        guard let picture = sprite.picture, picture.size.width >= 1, picture.size.height >= 1 else { return }
        let twin = small.sprites.first { $0.origin == sprite.origin } ?? sprite
        let size = picture.size
        let smallSize = twin.picture?.size ?? size
        let name = Files.name(of: picture.paths[0]).excerpt
        if sprite.x == nil || sprite.y == nil {
            let isKept = picture.paths.count > 1
            draft.omit("The place of \(name) could not be read, so it is \(isKept ? "centred" : "left out").")
            guard isKept else { return }
        }
        if !picture.isBar, draft.copies.isEmpty, picture.paths.count == 1, size != smallSize,
            let fit = fit(size, smallSize)
        {
            if draft.add(picture.paths, as: "background", in: "background") != nil { draft.set("fit", fit) }
            return
        }
        var x = spot((sprite.x, size.width, large.screen.width), (twin.x, smallSize.width, small.screen.width))
        var y = spot((sprite.y, size.height, large.screen.height), (twin.y, smallSize.height, small.screen.height))
        if large.hasLostTrack && !sprite.isPlaced {
            draft.omit("The place of \(name) could not be read, so it is centred.")
            x = Spot(point: 0.5)
            y = x
        }
        if picture.isBar {
            let track = large.sprites.last { $0.picture?.isBar == false && $0.isTrack(of: sprite) }
            return addBar(picture, on: track, opacity: sprite.opacity, x: x, y: y)
        }

        let paths = picture.pace?.step ?? 0 < 0 ? picture.paths.reversed() : picture.paths
        partCount += 1
        guard let natural = draft.add(paths, as: (paths.count > 1 ? "frames-" : "picture-") + "\(partCount)") else {
            return
        }
        if size == smallSize {
            draft.set(size: size)
        } else {
            draft.set("width", fraction: max(size.width / large.screen.width, smallSize.width / small.screen.width))
            draft.set(
                "height", fraction: max(size.height / large.screen.height, smallSize.height / small.screen.height))
        }
        if !hasShape(size, of: natural) || !hasShape(smallSize, of: natural) {
            draft.omit("The script stretches \(name), which here keeps its proportions.")
        }
        draft.place(size, x: x, y: y)
        // A checklist and a success move the bar, which would leave its track behind.
        if large.sprites.contains(where: sprite.isTrack) { draft.set("gives-way", "yes") }
        if sprite.opacity < 1 { draft.set("opacity", fraction: sprite.opacity) }
        guard paths.count > 1 else { return }
        if picture.pace?.followsProgress == true { return draft.set("follow-progress", "yes") }
        let rate = abs(picture.pace?.step ?? 0) * large.refreshRate
        draft.set(frameRate: rate > 0 ? rate : 25)
        if rate == 0 {
            draft.omit("The timing of the frames from \(name) could not be read, so they loop at 25 a second.")
        }
    }

    private func addBar(
        _ picture: ScriptValue.Picture, on track: ScriptValue.Sprite?, opacity: Double, x: Spot, y: Spot
    ) {
        hasBar = true
        let (above, below) = (Color(hex: large.topColor >> 8).levels, Color(hex: large.bottomColor >> 8).levels)
        let page = Color(levels: above + (below - above) * y.point)
        // If the picture is damaged, Sheen's own colour serves.
        let bar = BarPicture(path: picture.paths[0], on: page)
        let rows = bar?.rows ?? 0..<1
        let height = (picture.size.height * (rows.upperBound - rows.lowerBound)).clamped(to: 1...512)
        let size = Size(width: picture.size.width, height: height.nearestWhole)
        var top = y
        top.offset +=
            (picture.size.height * rows.lowerBound).nearestWhole - y.anchor * (picture.size.height - size.height)
        draft.section("bar")
        draft.set(size: size)
        draft.place(size, x: x, y: top)
        if let color = bar?.color {
            draft.set("color", ThemeDraft.color(color.withAlpha(color.alpha * min(1, opacity))))
        }
        // Some screens leave the track's picture out (`gives-way`), and the bar still has to show its full length.
        let trackColor = track.map { solidColor(of: $0) ?? (bar?.color ?? .white).withAlpha(0.2) }
        draft.set("track-color", trackColor.map(ThemeDraft.color) ?? "#0000")
        draft.flattenBar()
        draft.omit("The progress bar has one colour in place of its picture.")
    }

    /// The colour at a sprite's middle. Nil if the page shows through there.
    private func solidColor(of sprite: ScriptValue.Sprite) -> Color? {
        guard let path = sprite.picture?.paths.first, let image = try? Image(decoding: PlymouthTheme.picture(at: path))
        else { return nil }
        let color = Color(premultiplied: image[image.size.width / 2, image.size.height / 2])
        return color.alpha * sprite.opacity >= 1 ? color : nil
    }

    /// The `fit` with which a picture of these sizes fills the two screens. Nil if it does not fill them.
    private func fit(_ size: Size, _ smallSize: Size) -> String? {
        let spare = [
            large.screen.width - size.width, large.screen.height - size.height,
            small.screen.width - smallSize.width, small.screen.height - smallSize.height,
        ]
        if spare.allSatisfy({ abs($0) < 1 }) { return "stretch" }
        if spare.allSatisfy({ $0 < 1 }) { return "cover" }
        guard abs(min(spare[2], spare[3])) < 1, hasShape(size, of: smallSize) else { return nil }
        if min(spare[0], spare[1]) >= 1 { draft.omit("The picture is also enlarged to fit a screen, not only shrunk.") }
        return "contain"
    }

    private func hasShape(_ size: Size, of other: Size) -> Bool {
        abs(size.width * other.height / (size.height * other.width) - 1) < 0.02
    }

    /// The spot that puts the part's edge where the script does on both screens, or else on the first.
    private func spot(
        _ a: (edge: Double?, part: Double, screen: Double), _ b: (edge: Double?, part: Double, screen: Double)
    ) -> Spot {
        guard let edge = a.edge, let otherEdge = b.edge else { return Spot(point: 0.5) }
        let shrinkage = a.part / a.screen - b.part / b.screen
        let anchor = (otherEdge / b.screen - edge / a.screen) / shrinkage
        let point = (edge + anchor * a.part) / a.screen
        // A gap beside a part that grows with the screen would have to grow too.
        let hasFixedGap = a.part == b.part || abs(anchor - 0.5) < 0.501
        guard abs(shrinkage) > 1e-6, abs(point - 0.5) < 0.501, hasFixedGap else {
            return Spot(point: (edge + a.part / 2) / a.screen)
        }
        return Spot(point: point, anchor: anchor)
    }
}
