import SheenBase
import SheenSystem
import SheenValues

/// The frames of an animation, from one file or from a file for each. A still picture is a sequence of one.
package struct PictureSequence: Equatable, Sendable {
    /// How many files are opened to find the size and cost. Reading every file would delay the first frame.
    private static var sampledFiles: Int { 5 }
    /// The length in bytes beyond which a frame's file is taken to be slow to decode.
    private static var longFile: Int { 2 << 20 }

    package let files: [KeptFile]
    /// The commonest size among the frames sampled.
    package let size: PixelSize
    /// The seconds that each frame lasts, or 0 where the files do not say.
    package let durations: [Double]
    package let cost: DecodingCost
    /// A warning, if frames show in the wrong colours for lack of a library.
    package let libraryProblem: String?

    /// - Parameter files: At least one.
    package init(_ files: [KeptFile], within allowance: OpeningBudget = .unlimited) throws(SheenError) {
        let samples = min(files.count, Self.sampledFiles)
        var pictures: [PictureFile] = []
        for sample in 0..<samples {
            pictures.append(try PictureFile(files[sample * files.count / samples], within: allowance))
        }
        var commonest = pictures[0]
        func count(like picture: PictureFile) -> Int { pictures.count { $0.size == picture.size } }
        for picture in pictures where count(like: picture) > count(like: commonest) { commonest = picture }
        self.files = files
        size = commonest.size
        cost = commonest.cost
        libraryProblem = pictures.compactMap { $0.libraryProblem }.first
        durations = files.count == 1 ? commonest.durations : [Double](repeating: 0, count: files.count)
    }

    package var count: Int { durations.count }

    /// The cost of one frame, whose file may be far larger than the rest, or an SVG. Only a short file is read.
    package func cost(ofFrame index: Int) -> DecodingCost {
        guard files.count > 1 else { return cost }
        if (try? files[index].bytes(1, at: Self.longFile))?.isEmpty == false { return .unknown }
        // An error is ignored here, since decoding the frame reports it.
        return (try? PictureFile(files[index], within: OpeningBudget()))?.cost ?? cost
    }
}
