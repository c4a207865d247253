import Sheen
import Testing

@testable import SheenTestSupport

struct RoundingTests {
    @Test func lengthsRoundAsTheStandardLibraryDoes() {
        var random = Seeded(4)
        let halves = (-9...9).map { Double($0) / 2 } + [-99_999_999.5, 99_999_999.5]
        let values = halves.flatMap { [$0.nextDown, $0, $0.nextUp] } + (0..<1000).map { _ in random.real(-1e8...1e8) }
        #expect(values.map { Int(rounding: $0) } == values.map { Int($0.rounded()) })
        #expect(values.map { Int(rounding: $0, .down) } == values.map { Int($0.rounded(.down)) })
        #expect(values.map { Int(rounding: $0, .up) } == values.map { Int($0.rounded(.up)) })
        let extremes = values + [0x1p52 - 0.5, 0x1p52 + 1, -1e300, .infinity]
        #expect(extremes.map(\.nearestWhole.bitPattern) == extremes.map { $0.rounded().bitPattern })
        #expect([.nan, -.infinity, 1e300].map { Int(rounding: $0) } == [-100_000_000, -100_000_000, 100_000_000])
    }
}
