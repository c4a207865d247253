import SheenBase
import SheenRaster
import SheenValues

/// An open picture file of some format. Its errors start with the file's path.
package protocol PictureDecoder: AnyObject {
    var size: PixelSize { get }
    /// The seconds that each frame lasts. A still picture has one frame.
    var durations: [Double] { get }
    /// Whether a frame takes decoding all those before it, unless they have just been.
    var hasDependentFrames: Bool { get }
    var cost: DecodingCost { get }
    /// How much of the file ``verifyChecksums()`` goes through.
    var checksummedBytes: Int { get }
    /// Nil if its pixels are sRGB as they are stored.
    var colors: ColorConversion? { get }
    /// Those that it loads besides its format's own.
    var furtherLibraries: [PictureLibrary] { get }

    /// A sentence for each way in which it may show otherwise than it was meant to. This may take long.
    func findFlaws() -> [String]

    /// Finds damage without decoding, where the format allows that. Decoding finds it too.
    func verifyChecksums() throws(SheenError)
    func image(ofFrame index: Int, _ cutout: Cutout) throws(SheenError) -> Image
}

extension PictureDecoder {
    var hasDependentFrames: Bool { false }
    var cost: DecodingCost {
        DecodingCost(stored: size, convertsColors: colors != nil, usesProfile: colors?.library != nil)
    }
    var checksummedBytes: Int { 0 }
    var colors: ColorConversion? { nil }
    var furtherLibraries: [PictureLibrary] { colors?.library.map { [$0] } ?? [] }

    func findFlaws() -> [String] { colors?.flaw.map { [$0] } ?? [] }

    func verifyChecksums() throws(SheenError) {}
}

extension PixelSize {
    func checkAsPicture(_ name: String) throws(SheenError) {
        guard isWithinLimits else {
            throw SheenError("\(name) is \(text), and the limit is \(Self.longestSide) pixels a side")
        }
    }
}
