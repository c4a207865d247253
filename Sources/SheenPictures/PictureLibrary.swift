import SheenBase
import SheenSystem

/// A library that is loaded only for the pictures that need it.
package struct PictureLibrary: Equatable, Sendable {
    static var turboJPEG: PictureLibrary { PictureLibrary(name: "libturbojpeg.so.0", package: "libturbojpeg0") }
    static var giflib: PictureLibrary { PictureLibrary(name: "libgif.so.7", package: "libgif7") }
    static var webP: PictureLibrary { PictureLibrary(name: "libwebpdemux.so.2", package: "libwebpdemux2") }
    static var rsvg: PictureLibrary { PictureLibrary(name: "librsvg-2.so.2", package: "librsvg2-2") }
    static var littleCMS: PictureLibrary { PictureLibrary(name: "liblcms2.so.2", package: "liblcms2-2") }

    /// The advice that helps even where no library can be installed.
    static var remedy: String { "convert the theme on another machine with sheen pack" }

    package let name: String
    /// The Debian package that has it.
    private let package: String

    /// Its name, and what to do where it is missing.
    var nameAndRemedy: String {
        let installing = DynamicLibrary.canBeLoaded ? "install \(package), or " : ""
        return "\(name); \(installing)\(Self.remedy)"
    }

    /// The error for a picture that cannot be decoded without this library.
    /// - Parameter format: The format's name with its article, such as "a GIF".
    func lack(for path: String, format: String) -> SheenError {
        SheenError(lackOfDecoder: "\(path) is \(format), which needs \(nameAndRemedy)")
    }

    func load() throws(SheenError) -> DynamicLibrary { try DynamicLibrary(name) }

    func isMissing(given error: SheenError) -> Bool {
        error.description.includes(name) && DynamicLibrary.isMissing(error)
    }
}
