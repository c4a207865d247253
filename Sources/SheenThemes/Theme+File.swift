import SheenBase
import SheenWidgets

extension Theme {
    /// Reads the widgets' look from a theme file, or makes a theme to suit a picture. The file's fonts are held open,
    /// so they may be deleted afterwards.
    ///
    /// Lengths in percent or pixels are taken for a screen of the usual area, with a pixel to the point.
    /// - Throws: A ``SheenError`` with the file, the line and the cause of the first mistake.
    public init(file path: String) throws(SheenError) { self = try SplashTheme(file: path).widgets }
}
