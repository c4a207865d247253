import Foundation
import Sheen
import SheenBase
import Testing

@testable import SheenTestSupport

extension Sandbox {
    func expectAsRecorded(_ section: Transcript.Section) throws {
        let wire = section.needsDaemon ? try Wire(to: socket) : nil
        var lastSent = ""
        for step in section.steps {
            switch step {
            case .shell(let call):
                try expectAsRecorded(call, in: section.title)
            case .send(let line):
                try #require(wire).send((line + "\n").utf8)
                lastSent = line
            case .receive(let recorded):
                let reply = try #require(try wire?.line(), "\(section.title): no reply after \(lastSent)")
                #expect(recorded.matches(reply), "\(section.title): after \(lastSent)")
            }
        }
    }

    /// Compares with the status.json and the screen.png in one of a release's folders.
    func expectShowing(_ folder: String) throws {
        let recorded = RecordedLine(try #require(lines(ofFile: folder + "/status.json").first))
        let status = try perform("sheen sync && sheen status").output
        #expect(recorded.matches(status))
        try expectPicture(perform("sheen screenshot -").bytes, toBe: folder + "/screen.png")
    }

    private func expectAsRecorded(_ call: Transcript.Call, in title: String) throws {
        let result = try run(call.line)
        let place: Comment = "\(title): \(call.line)"
        #expect(result.status == call.status, place)
        #expect(text(result.output, matches: call.output), place)
        #expect(text(result.errors, matches: call.errors), place)
    }
}

/// Pixels are compared, since the compression may change.
/// - Parameter changed: Where the changelog announces that the picture looks different.
func expectPicture(_ png: [UInt8], toBe path: String, apartFrom changed: [PixelRect] = []) throws {
    let picture = try Image(decoding: png)
    let recorded = try Image(file: path)
    let copyName = path.replacing(Release.folder + "/", with: "").replacing("/", with: "-").replacing(".png", with: "")
    let (pixels, others) = (picture.pixels(outside: changed), recorded.pixels(outside: changed))
    let entry = "\(copyName) \(pixels.withUnsafeBytes { Array($0) }.fingerprint)"
    let isAnnounced = try lines(ofFile: Release.folder + "/redithered.txt").contains(entry)
    let isSame =
        picture.size == recorded.size && (pixels == others || isAnnounced && differOnlyInDither(pixels, others))
    let copy = isSame ? "" : try picture.saveAsFailure(copyName)
    #expect(isSame, "\(path) differs from \(copy), whose entry would be: \(entry)")
}

/// The releases dithered by a pixel's place on the screen, and not in its layer. That moves some pixels up by a level or
/// so and as many down, whereas another colour would move them all one way.
private func differOnlyInDither(_ pixels: [UInt32], _ others: [UInt32]) -> Bool {
    let differences = zip(pixels, others).filter { $0 != $1 }.map { zip($0.channels, $1.channels).map(-) }
    let drifts = (0..<4).map { channel in differences.reduce(0) { $0 + $1[channel] } }
    return differences.allSatisfy { $0.allSatisfy { abs($0) <= 3 } }
        && drifts.allSatisfy { 100 * abs($0) < pixels.count }
}

extension Image {
    func pixels(outside areas: [PixelRect]) -> [UInt32] {
        (0..<size.height).flatMap { y in
            plane.row(y).enumerated().filter { x, _ in
                !areas.contains { $0.minX..<$0.maxX ~= x && $0.minY..<$0.maxY ~= y }
            }.map(\.element)
        }
    }
}

/// Each line must be ended, the last one too.
private func text(_ text: String, matches recorded: [RecordedLine]) -> Bool {
    (recorded + [RecordedLine("")]).elementsEqual(text.components(separatedBy: "\n")) { $0.matches($1) }
}
