import Sheen
import Testing

@testable import SheenTestSupport
@testable import SheenWidgets

/// Sheen's QR codes have the very modules of libqrencode's.
struct QRTests {
    func expectTheSameAsQrencode(_ text: String) throws {
        let picture = try Program(["qrencode", "-8", "-l", "M", "-m", "0", "-t", "ASCII"], input: text).finish().output
        let modules = picture.split(separator: "\n").flatMap { row in
            Array(row).enumerated().filter { $0.offset % 2 == 0 }.map { $0.element == "#" }
        }
        #expect(try QRMatrix(text).isDark == modules, "\(text.utf8.count) bytes")
    }

    @Test func inEveryVersion() throws {
        var random = Seeded(3)
        var versions: Set<Int> = []
        for length in Array(1...30) + Array(stride(from: 31, through: 2331, by: 20)) {
            let text = String((0..<length).map { _ in random.pick(Array("abcXYZ019:/?.")) })
            guard versions.insert(try #require(QRCodewords(Array(text.utf8))).version.number).inserted || length < 31
            else { continue }
            try expectTheSameAsQrencode(text)
        }
        #expect(versions.count == 40)
    }

    @Test func theLongestTextFitsAndALongerOneIsRefused() throws {
        let longest = String(repeating: "ü", count: 1165) + "x"
        try expectTheSameAsQrencode(longest)
        #expect(QRCode(longest + "x").error?.description.hasSuffix("is too long for a QR code") == true)
    }
}
