import Sheen
import SheenRunner

/// The daemon's core on a double-buffered memory display: animation, layout, damage, drawing and write-out.
package struct Panel {
    package let display: MemoryDisplay
    package let player: ScriptPlayer

    /// - Parameter size: Of the upright picture.
    package init(
        _ size: PixelSize, format: PixelFormat = .xrgb8888, rotation: Rotation = .upright,
        theme: SplashTheme = SplashTheme()
    ) throws(SheenError) {
        let stored = rotation.apply(to: size)
        display = try MemoryDisplay(width: stored.width, height: stored.height, format: format, rotation: rotation)
        player = try ScriptPlayer(Application.Options(displays: .only(display)), theme: theme, log: .standardError)
    }

    package func play(_ lines: [String]) throws(SheenError) { try player.play(lines, name: "benchmark") }

    /// Plays a motion that has been set up, and says how many frames it took.
    @discardableResult
    package func play(_ motion: Motion) throws(SheenError) -> Int {
        let before = display.frameCount
        try play(motion.commands + ["sleep \(motion.seconds.decimalText)"])
        return display.frameCount - before
    }
}

extension SplashTheme {
    /// The default theme over a picture in which, as in a photograph, no two neighbours need be alike.
    package static func overAPhotograph(of size: PixelSize) throws(SheenError) -> SplashTheme {
        let photograph = try Image(size: size) { x, y in
            let grain = Double((x * 7 + y * 13 + x * y % 11) % 16) / 255
            return Color(
                red: Double(x) / Double(2 * size.width) + grain, green: Double(y) / Double(2 * size.height),
                blue: 0.3 + grain)
        }
        let folder = try Files.makeTemporaryDirectory()
        let paths = [folder + "/photograph.png", folder + "/theme.ini"]
        try Files.write(photograph.png(), to: paths[0])
        try Files.write(Array("[background]\nimage = photograph.png\n".utf8), to: paths[1])
        // A theme keeps its files open.
        let theme = try SplashTheme(file: paths[1])
        for path in paths + [folder] { try Files.remove(path) }
        return theme
    }
}
