import SheenBase
import SheenPictures
import SheenSystem
import SheenValues

/// The theme for a picture that is given in place of a theme file: the picture in the middle, and nothing else unless
/// there is something to report, such as an update or a failure.
package enum PictureTheme {
    /// The box that the picture is fitted into, in points. A smaller picture is not enlarged, unless it is a drawing.
    private static var box: Size { Size(width: 340, height: 130) }

    /// Whether a theme's file is a picture, by its name or else by its first bytes.
    package static func isMeant(by path: String) -> Bool {
        guard !path.hasSuffix(".ini"), Files.kind(of: path) == .other else { return false }
        return PictureFormat.isNamedAsOne(path) || (try? KeptFile(path)).map(PictureFormat.startsAsOne) == true
    }

    /// The text of that theme as a theme file, without the key that names the picture.
    static func text(for picture: PictureSequence, on backdrop: Color) -> String {
        let isDrawing = picture.files[0].isDrawing
        let width = isDrawing ? box.width : min(box.width, Double(picture.size.width))
        let height = isDrawing ? box.height : min(box.height, Double(picture.size.height))
        let isLight = backdrop.contrast(with: .black) > backdrop.contrast(with: .white)
        // A failure still has its texts: its message shows in every mode, and only the usual titles are emptied here.
        return """
            [theme]
            base = \(isLight ? "light" : "default")
            [background]
            colors = \(backdrop.text)
            [text]
            color = \(isLight ? "#000000" : "#ffffff")
            [logo]
            width = \(width.decimalText)
            height = \(height.decimalText)
            y = 50%
            gives-way = yes
            [bar]
            modes = update
            y = 80%
            [message]
            modes = update
            [words]
            boot =
            shutdown =
            reboot =
            """
    }
}
