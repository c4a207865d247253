import SheenBase
import SheenThemes
import SheenValues
import SheenWidgets

/// An imported theme, changed as little as it takes for every text to pass `sheen check`.
///
/// It draws the screens, takes the mildest remedy for what is illegible, and draws them again. Texts get another colour
/// if one will do. Otherwise the background gets a scrim, and a picture under a text makes room for it or fades.
package struct LegibleTheme {
    /// The screens to test on. Imported pictures keep their size in pixels, so which texts lie over them depends on
    /// both a screen's size and its shape.
    private static var viewports: [Viewport] {
        [(800, 480), (480, 800), (1024, 600), (1024, 768), (1280, 800), (1920, 1080)].map {
            Viewport(PixelSize(width: $0.0, height: $0.1))
        }
    }
    /// Small screens. Few themes were drawn for them, so they are not worth spoiling a picture on every other screen.
    private static var smallViewports: [Viewport] {
        [Viewport(PixelSize(width: 480, height: 272)), Viewport(PixelSize(width: 320, height: 240))]
    }
    /// A limit on the rounds of mending, which is more than all remedies together take.
    private static var mostRounds: Int { 40 }
    private static var scrimStep: Double { 0.15 }

    private enum Side: String {
        case top, bottom
    }

    private let path: String
    private let fontDirectory: String
    private var file: ThemeText
    private var notes: [(subject: String, sentence: String)] = []
    /// The colour for recoloured texts: white or black, like the theme's texts unless the other is far more legible.
    private var ink: Color?
    private var scrim: Double = 0
    /// How often a picture has been made fainter, or left out of updates.
    private var degradedPictureCount: Int = 0
    /// The edges that the message has not yet been moved to.
    private var sidesForMessage: [Side] = [.bottom, .top]

    /// - Parameter path: The path that the theme file will have, beside its pictures.
    package init(_ text: String, at path: String, fontDirectory: String) throws(SheenError) {
        self.path = path
        self.fontDirectory = fontDirectory
        file = ThemeText(text)
        // Most problems are settled on the first two screens, which are quick to draw.
        try mend(inTurn: [Array(Self.viewports.prefix(2)), Self.viewports])
        try mendSmallScreens()
    }

    package var text: String { file.text }
    /// A sentence for each change.
    package var changes: [String] { notes.map { $0.sentence } }

    private mutating func mendSmallScreens() throws(SheenError) {
        if try mendsSmallScreensWithoutSacrifice() { return }
        let theme = SplashTheme.read(file.file, at: path).theme
        let illegible = try Sighting.all(in: theme, on: Self.smallViewports, fontDirectory: fontDirectory)
            .filter { !$0.text.isLegible }
        guard !illegible.isEmpty else { return }
        var trial = self
        for picture in illegible.flatMap({ $0.pictures }) { trial.shrinkOnSmallScreens(picture.section) }
        if trial.text != text, try trial.mendsSmallScreensWithoutSacrifice() {
            self = trial
        } else {
            note("On a screen of 480x272 or 320x240, some texts are hard to read; sheen check --size names them.")
        }
    }

    /// Mends the small screens, unless a picture would be faded or left out of updates. False means nothing changed.
    private mutating func mendsSmallScreensWithoutSacrifice() throws(SheenError) -> Bool {
        var trial = self
        try trial.mend(inTurn: [Self.smallViewports])
        if trial.degradedPictureCount == degradedPictureCount && trial.text != text {
            try trial.mend(inTurn: [Self.smallViewports + Self.viewports])
        }
        guard trial.degradedPictureCount == degradedPictureCount else { return false }
        self = trial
        return true
    }

    /// Restates a picture's height as a share of 480 pixels, so that it shrinks on shorter screens. On taller ones, its
    /// width keeps it at its size.
    private mutating func shrinkOnSmallScreens(_ section: String) {
        let lowest = 480
        guard let height = file.value(of: "height", in: section), height.hasSuffix("px"),
            let pixels = Int(String(utf8: height.utf8.dropLast(2))), pixels <= lowest
        else { return }
        file.set("height", to: "\((100 * pixels + lowest - 1) / lowest)%", in: section)
        note(
            "\(SplashTheme.heading(of: section)) is smaller on a screen under \(lowest) pixels high, to leave room for texts."
        )
    }

    private mutating func mend(inTurn groups: [[Viewport]]) throws(SheenError) {
        // First without the pictures, so that whatever is still illegible with them is known to be caused by them.
        for hasPictures in [false, true] {
            for viewports in groups { try mend(on: viewports, hasPictures: hasPictures) }
        }
    }

    private mutating func mend(on viewports: [Viewport], hasPictures: Bool) throws(SheenError) {
        for _ in 0..<Self.mostRounds {
            var theme = SplashTheme.read(file.file, at: path).theme
            if hasPictures && theme.images.isEmpty { return }
            if !hasPictures { theme.images = [] }
            let sightings = try Sighting.all(in: theme, on: viewports, fontDirectory: fontDirectory)
            if takesRemedy(for: sightings, in: theme) { continue }
            return
        }
        note("Some texts are still hard to read; sheen check names them.")
    }

    /// Applies the mildest remedy. Returns false if there is nothing to mend.
    private mutating func takesRemedy(for sightings: [Sighting], in theme: SplashTheme) -> Bool {
        if clearsClutter(among: sightings, in: theme) { return true }
        let illegible = sightings.filter { !$0.text.isLegible }
        guard !illegible.isEmpty else { return false }

        func count(legibleIn ink: Color) -> Int { sightings.count { $0.text.isLegible(in: ink) } }
        let (own, other): (Color, Color) =
            theme.widgets.title.color.contrast(with: .white) < 3 ? (.white, .black) : (.black, .white)
        let ink = self.ink ?? (count(legibleIn: other) > 4 * count(legibleIn: own) ? other : own)
        self.ink = ink
        let before = file.text
        for role in Sighting.Role.allCases where illegible.contains(where: { $0.role == role }) {
            recolor(role, sightings.filter { $0.role == role }, preferring: ink)
        }
        if file.text == before { clearGround(under: illegible, in: theme, for: ink) }
        return true
    }

    /// Separates texts from logos under them, which look cluttered at any contrast, unless the theme has put the text
    /// there. Returns false if nothing changed.
    private mutating func clearsClutter(among sightings: [Sighting], in theme: SplashTheme) -> Bool {
        let before = file.text
        let cluttered = sightings.filter { $0.pictures.contains { !$0.isScenery } }
        for picture in cluttered.filter({ $0.sample.hasNews }).flatMap({ $0.pictures }) where !picture.isScenery {
            giveWay(picture.section)
        }
        let roles = cluttered.filter { !$0.sample.hasNews }.map { $0.role }
        if roles.contains(.title) && !theme.places.title.placement.hasHeight { move("title", to: .top) }
        let isMessageAsThemed = theme.places.message.placement.hasHeight && sidesForMessage.first == .bottom
        if roles.contains(.message) && !isMessageAsThemed { moveMessage() }
        return file.text != before
    }

    private mutating func recolor(_ role: Sighting.Role, _ sightings: [Sighting], preferring ink: Color) {
        // A failure's message stays red if it can.
        let reds: [UInt32] = ink == .white ? [0xFF9A91, 0xFFD9D5] : [0xB3170E, 0x6E0C06]
        let inks = (role == .failure ? reds.map { Color(hex: $0) } : []) + [ink, ink == .white ? .black : .white]
        let chosen = inks.first { candidate in sightings.allSatisfy { $0.text.isLegible(in: candidate) } } ?? ink
        for key in role.colorKeys { file.set(key, to: chosen.text, in: role.rawValue) }
        note("Some texts have another colour, so that they can be read.")
    }

    private mutating func clearGround(under illegible: [Sighting], in theme: SplashTheme, for ink: Color) {
        func pictures(where isMeant: (SampleScreen) -> Bool) -> [SplashTheme.Picture] {
            let sections = illegible.filter { isMeant($0.sample) }.flatMap { $0.pictures }.map { $0.section }
            return theme.images.filter { sections.contains($0.section) }
        }
        let underNews = pictures { $0.hasNews }
        let underUpdate = pictures { $0.isUpdate }
        let underAny = pictures { _ in true }
        if underAny.isEmpty && sidesForMessage.first == .bottom
            && illegible.allSatisfy({ $0.role == .message || $0.role == .failure })
        {
            moveMessage()
        } else if underAny.isEmpty {
            scrim = min(1, scrim + Self.scrimStep)
            file.set("scrim", to: (ink == .white ? Color.black : .white).withAlpha(scrim).text, in: "background")
            let change = ink == .white ? "darker" : "lighter"
            note(
                "The background is \(Int(rounding: 100 * scrim))% \(change), so that texts can be read.", about: "scrim"
            )
        } else if !underNews.isEmpty {
            for picture in underNews { giveWay(picture.section) }
        } else if !underUpdate.isEmpty {
            for picture in underUpdate { leaveOutOfUpdates(picture) }
        } else if !sidesForMessage.isEmpty, illegible.contains(where: { $0.role == .message }) {
            moveMessage()
        } else {
            for picture in underAny { fade(picture) }
        }
    }

    private mutating func giveWay(_ section: String) {
        file.set("gives-way", to: "yes", in: section)
        note("Pictures under the texts of a failure, a checklist or a success are left out of those screens.")
    }

    private mutating func leaveOutOfUpdates(_ picture: SplashTheme.Picture) {
        degradedPictureCount += 1
        let modes = picture.visibility.modes.filter { $0 != "update" }
        file.set(
            modes.isEmpty ? "show" : "modes", to: modes.isEmpty ? "no" : modes.joined(separator: ", "),
            in: picture.section)
        note("\(SplashTheme.heading(of: picture.section)) is left out of updates, whose texts would lie on it.")
    }

    private mutating func moveMessage() {
        if !sidesForMessage.isEmpty { move("message", to: sidesForMessage.removeFirst()) }
    }

    private mutating func move(_ section: String, to side: Side) {
        // A message keeps to the very edge, so that it is clear of the title and the note.
        let y = side == .bottom ? "98%" : section == "title" ? "8%" : "2%"
        for (key, value) in [("anchor", side.rawValue), ("x", "50%"), ("y", y), ("offset-y", "0")] {
            file.set(key, to: value, in: section)
        }
        note("The \(section) is at the \(side.rawValue), so that it can be read.", about: section)
    }

    private mutating func fade(_ picture: SplashTheme.Picture) {
        degradedPictureCount += 1
        let percent = max(0, Int(rounding: 100 * picture.opacity) - 20)
        file.set("opacity", to: "\(percent)%", in: picture.section)
        note("\(SplashTheme.heading(of: picture.section)) is fainter, so that the texts on it can be read.")
    }

    /// Records a change.
    /// - Parameter subject: A key for the change, if this sentence replaces an earlier one with that key.
    private mutating func note(_ sentence: String, about subject: String? = nil) {
        notes.removeAll { $0.subject == subject ?? sentence }
        notes.append((subject ?? sentence, sentence))
    }
}
