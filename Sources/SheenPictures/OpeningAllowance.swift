import SheenBase
import SheenSystem
import SheenValues

/// How much slow work may be done as pictures are opened: verifying checksums, and surveys.
package final class OpeningAllowance {
    /// Parsing an SVG for its size, or decoding a picture for its backdrop. Either may take any time.
    package struct Survey {
        let path: String
        /// Nil if it has not been made.
        package var finding: Finding?
    }

    /// It is plain bytes, so a helper can hand it back.
    package enum Finding {
        case size(PixelSize)
        case backdrop(Color)
        case lackOfLibrary
    }

    package static var unlimited: OpeningAllowance { OpeningAllowance(bytes: nil) }
    /// About ten million instructions.
    package static var oneTurn: OpeningAllowance { OpeningAllowance(bytes: 2 << 20) }

    /// For the first picture, which is worth waiting for. Each drawing takes a process, and clients are waiting too.
    package static var atStart: OpeningAllowance {
        OpeningAllowance(bytes: nil, surveyLimit: 8, instructionLimit: 300_000_000)
    }

    package private(set) var hasSkippedChecksums: Bool = false
    /// In the order in which they were asked for.
    package private(set) var surveys: [Survey] = []

    private var bytes: Int?
    private let known: [Survey]
    private let surveyLimit: Int
    /// For decoding one picture.
    private let instructionLimit: Int64

    /// One that allows no slow work.
    /// - Parameter surveys: What was found when the same pictures were opened before.
    package convenience init(knowing surveys: [Survey] = []) { self.init(bytes: 0, known: surveys) }

    private init(bytes: Int?, known: [Survey] = [], surveyLimit: Int = .max, instructionLimit: Int64 = .max) {
        self.surveyLimit = surveyLimit
        self.instructionLimit = instructionLimit
        self.bytes = bytes
        self.known = known
    }

    /// If not, some pictures have been given a size or a backdrop that is not theirs.
    package var hasAllFindings: Bool { surveys.allSatisfy { $0.finding != nil } }

    package func finding(of survey: Survey, at index: Int) -> Finding? { surveys.finding(for: survey.path, at: index) }

    /// The colour of a page on which a picture stands alone. Nil if it is neither known nor allowed to be found out.
    package func backdrop(for picture: PictureSequence) throws(SheenError) -> Color? {
        let file = picture.files[0]
        // A drawing has a limit in seconds instead.
        let isQuick = file.isDrawing || Backdrop.instructions(for: picture) <= instructionLimit
        let finding = try survey(file, isQuick: isQuick) { () throws(SheenError) in
            .backdrop(try Backdrop.color(for: file.decoder()))
        }
        return if case .backdrop(let color) = finding { color } else { nil }
    }

    /// False if too little is left.
    func spend(checksummedBytes count: Int) -> Bool {
        guard let left = bytes else { return true }
        guard count <= left else {
            hasSkippedChecksums = true
            return false
        }
        bytes = left - count
        return true
    }

    /// Nil if it is neither known nor allowed to be found out.
    func size(ofDrawing file: KeptFile) throws(SheenError) -> PixelSize? {
        let finding = try survey(file) { () throws(SheenError) in
            do throws(SheenError) { return .size(try file.decoder().size) } catch {
                // A theme goes on without such a picture, so the helper has to hand this back as it would a size.
                guard error.isLackOfDecoder else { throw error }
                return .lackOfLibrary
            }
        }
        if case .lackOfLibrary = finding { throw PictureLibrary.rsvg.lack(for: file.path, format: PictureFormat.svg) }
        return if case .size(let size) = finding { size } else { nil }
    }

    private func survey(_ file: KeptFile, isQuick: Bool = true, by work: () throws(SheenError) -> Finding)
        throws(SheenError) -> Finding?
    {
        let isAllowed = bytes == nil && surveys.count < surveyLimit && isQuick
        let finding = isAllowed ? try work() : known.finding(for: file.path, at: surveys.count)
        surveys.append(Survey(path: file.path, finding: finding))
        return finding
    }
}

extension [OpeningAllowance.Survey] {
    fileprivate func finding(for path: String, at index: Int) -> OpeningAllowance.Finding? {
        index < count && self[index].path == path ? self[index].finding : nil
    }
}
