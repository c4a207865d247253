import Sheen
import SheenSettings
import Testing

@testable import SheenTestSupport

/// A theme with an SVG, where the helper that measures drawings has found no librsvg.
struct MissingDecoderTests {
    let folder = ThemeFolder()

    init() throws {
        try folder.draw("Image.new('RGB', (4, 4)).save('b.png'); open('a.svg', 'w').write('<svg/>')")
    }

    private func allowance(for path: String) throws -> OpeningBudget {
        let first = OpeningBudget()
        _ = try ThemeLibrary().load(path, within: first)
        var surveys = first.surveys
        for index in surveys.indices { surveys[index].finding = .lackOfLibrary }
        return OpeningBudget(knowing: surveys)
    }

    @Test(arguments: ["[logo]\nimage = a.svg", "[background]\nimage = a.svg", "[theme]\nbase = a.svg"])
    func onlyThatPictureGoes(keys: String) throws {
        let path = try folder.write(keys + "\n[label a]\ntext = Help desk\n[image b]\nimage = b.png")
        let allowance = try allowance(for: path)
        let theme = try ThemeLibrary().load(path, within: allowance)
        #expect(theme.labels.map(\.text) == ["Help desk"] && theme.pictureFiles.map(\.path) == [folder.path("b.png")])
        #expect(theme.origin.warnings.count == 1 && theme.origin.warnings[0].contains("needs librsvg-2.so.2"))
        // The daemon would otherwise ask its helper again and again.
        #expect(allowance.hasAllFindings)
        #expect(theme.paths.contains(folder.path("a.svg")))
    }

    @Test func slidesKeepTheirCaptions() throws {
        let path = try folder.write("[slides]\nimages = a.svg, b.png\ncaptions = A | B")
        let slides = try ThemeLibrary().load(path, within: allowance(for: path)).slides
        #expect(slides.pictures.map(\.file.path) == [folder.path("b.png")] && slides.captions == ["B"])
    }

    @Test func itIsAMistakeToCheckAndInAPictureThatIsTheWholeTheme() throws {
        let path = try folder.write("[logo]\nimage = a.svg")
        #expect(
            try SplashTheme.read(at: path, opener: ThemeFileOpener(within: allowance(for: path))).problems.count == 1)
        let lacking = try allowance(for: folder.path("a.svg"))
        #expect(throws: SheenError.self) { try ThemeLibrary().load(folder.path("a.svg"), within: lacking) }
    }
}
