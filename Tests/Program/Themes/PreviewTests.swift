import Sheen
import Testing

@testable import SheenTestSupport

/// `sheen preview`, under Xvfb.
struct PreviewTests {
    @Test func itShowsAPictureAsAThemeAndFollowsItsFile() throws {
        let folder = ThemeFolder()
        let desktop = try Desktop(400, 240)
        try folder.draw("Image.new('RGB', (200, 200), 'red').save('a.png')")
        let preview = try Program(
            [Project.binary(), "preview", folder.path("a.png"), "--size", "400x240"], environment: desktop.environment)
        defer { withExtendedLifetime(preview) {} }
        try eventually("the picture") { try !desktop.picture().area(of: .red).isEmpty }
        try folder.draw("Image.new('RGB', (200, 200), 'lime').save('b.png'); os.rename('b.png', 'a.png')")
        try eventually("the new picture") { try !desktop.picture().area(of: .lime).isEmpty }
    }

    @Test func itGoesThroughTheModesAndFollowsEachSave() throws {
        let folder = ThemeFolder()
        let desktop = try Desktop(400, 240)
        try folder.draw("Image.new('RGB', (4, 4), 'blue').save('a.png')")
        let image = "[image a]\nimage = a.png\nanchor = top-left\nmargin = 0\nmodes = update\n"
        try folder.write(image + "[background]\ncolor = red")
        let preview = try Program(
            ["sh", "-c", #"cd "$1"; exec "$0" preview --size 400x240 >&2"#, Project.binary(), folder.directory.path],
            environment: desktop.environment)
        func awaitCorner(_ color: UInt32) throws {
            try eventually("a corner of \(String(color, radix: 16))") { try desktop.picture()[1, 1] == color }
        }
        try awaitCorner(.red)
        try awaitCorner(.blue)
        try desktop.xdotool("mousemove", "9", "9", "key", "space")

        // As editors save: into a new file, which then takes the old one's name.
        try folder.draw("Image.new('RGB', (4, 4), 'lime').save('b.png'); os.rename('b.png', 'a.png')")
        try awaitCorner(.lime)
        try folder.write("[background]\ncolour = reed")
        try eventually("the mistake") { preview.errors.contains("theme.ini:2: [background] colour must be") }
        try awaitCorner(.lime)
        try folder.write("[background]\ncolor = red")
        try awaitCorner(.red)
        try desktop.xdotool("key", "Right")
        try eventually("the next screen") { preview.errors.hasSuffix("steps\n") }
    }
}
