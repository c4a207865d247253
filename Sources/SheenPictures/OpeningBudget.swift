import SheenBase
import SheenSystem
import SheenValues

/// A budget for the slow work of opening pictures: verifying checksums, and making a ``Survey``.
package final class OpeningBudget {
    /// Parsing an SVG for its size, or decoding a picture for its backdrop. Either may take any time.
    package struct Survey {
        let path: String
        /// The survey's result, or nil if the survey has not been made.
        package var finding: Finding?
    }

    /// The result of a survey. It is plain bytes, so a helper process can hand it back.
    package enum Finding {
        case size(PixelSize)
        case backdrop(Color)
        case lackOfLibrary
    }

    package static var unlimited: OpeningBudget { OpeningBudget(bytes: nil) }
    /// A budget for one turn of the loop: about ten million instructions.
    package static var oneTurn: OpeningBudget { OpeningBudget(bytes: 2 << 20) }

    /// The budget for the first picture on screen, which is worth waiting for. It is limited because each SVG takes a
    /// process, and clients are waiting too.
    package static var atStart: OpeningBudget {
        OpeningBudget(bytes: nil, surveyLimit: 8, instructionLimit: 300_000_000)
    }

    package private(set) var hasSkippedChecksums: Bool = false
    /// The surveys, in the order in which they were asked for.
    package private(set) var surveys: [Survey] = []

    private var bytes: Int?
    private let known: [Survey]
    private let surveyLimit: Int
    /// The most instructions to spend on decoding one picture for its backdrop.
    private let instructionLimit: Int64

    /// A budget that allows no slow work.
    /// - Parameter surveys: What was found when the same pictures were opened before.
    package convenience init(knowing surveys: [Survey] = []) { self.init(bytes: 0, known: surveys) }

    private init(bytes: Int?, known: [Survey] = [], surveyLimit: Int = .max, instructionLimit: Int64 = .max) {
        self.surveyLimit = surveyLimit
        self.instructionLimit = instructionLimit
        self.bytes = bytes
        self.known = known
    }

    /// Whether every survey has a result. If not, some pictures have been given a placeholder size or backdrop.
    package var hasAllFindings: Bool { surveys.allSatisfy { $0.finding != nil } }

    package func finding(of survey: Survey, at index: Int) -> Finding? { surveys.finding(for: survey.path, at: index) }

    /// The background colour for a picture shown alone. Nil if it is not known and the budget does not allow a survey.
    package func backdrop(for picture: PictureSequence) throws(SheenError) -> Color? {
        let file = picture.files[0]
        // An SVG has a time limit instead of an instruction limit.
        let isQuick = file.isDrawing || Backdrop.instructions(for: picture) <= instructionLimit
        let finding = try survey(file, isQuick: isQuick) { () throws(SheenError) in
            .backdrop(try Backdrop.color(for: file.decoder()))
        }
        return if case .backdrop(let color) = finding { color } else { nil }
    }

    /// Charges bytes to the checksum budget. Returns false if too little is left.
    func spend(checksummedBytes count: Int) -> Bool {
        guard let left = bytes else { return true }
        guard count <= left else {
            hasSkippedChecksums = true
            return false
        }
        bytes = left - count
        return true
    }

    /// The size of an SVG. Nil if it is not known and the budget does not allow a survey.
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

extension [OpeningBudget.Survey] {
    fileprivate func finding(for path: String, at index: Int) -> OpeningBudget.Finding? {
        index < count && self[index].path == path ? self[index].finding : nil
    }
}
