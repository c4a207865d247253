import SheenBase
import SheenRaster
import SheenValues

/// An open picture file of some format. Its errors start with the file's path.
package protocol PictureDecoder: AnyObject {
    var size: PixelSize { get }
    /// The seconds that each frame lasts. A still picture has one frame.
    var durations: [Double] { get }
    /// Whether decoding a frame needs all those before it decoded first, unless they just have been.
    var hasDependentFrames: Bool { get }
    var cost: DecodingCost { get }
    /// How much of the file ``verifyChecksums()`` goes through.
    var checksummedBytes: Int { get }
    /// The conversion to sRGB, or nil if the pixels are stored as sRGB.
    var colors: ColorConversion? { get }
    /// The libraries that the picture needs besides its format's own.
    var furtherLibraries: [PictureLibrary] { get }

    /// A warning for each way in which the picture may not show as it was meant to. This may take long.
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
