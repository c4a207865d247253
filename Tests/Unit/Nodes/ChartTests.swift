import Foundation
import Sheen
import Testing

@testable import SheenTestSupport

struct ChartTests {
    func picture(_ values: [Double], _ style: ChartStyle, range: ClosedRange<Double>? = 0...10) throws -> Image {
        try Kiosk.showing { Chart(values, style: style, range: range).color(Color(hex: 0xFF0000)) }.picture()
    }

    /// The stretches of columns that have any of the series' colour.
    func stretches(in picture: Image) -> Int {
        let inked = (0..<picture.size.width).map { x in
            (0..<picture.size.height).contains { picture[x, $0] >> 16 & 0xFF > 2 * (picture[x, $0] & 0xFF) + 40 }
        }
        return zip([false] + inked, inked).count { !$0 && $1 }
    }

    @Test(arguments: [ChartStyle.line, .area], [Double.nan, .infinity]) func aMissingValueIsAGap(
        style: ChartStyle, missing: Double
    ) throws {
        #expect(stretches(in: try picture([2, 4, 6, 5, 3, 7, 8], style)) == 1)
        #expect(stretches(in: try picture([2, 4, missing, 5, missing, 7, 8], style)) == 3)
    }

    @Test(arguments: [ChartStyle.line, .area, .bars]) func aChartWithNoRoomShowsNothing(style: ChartStyle) throws {
        let chart = Chart((0..<1000).map { Double($0 % 7) }, style: style)
        let kiosk = try Kiosk.showing {
            for size in [(12.0, 200.0), (200, 12), (0, 0)] { chart.size(width: size.0, height: size.1) }
        }
        #expect(try kiosk.picture() == Kiosk.showing {}.picture())
    }

    @Test func aMissingValueHasNoBar() throws { #expect(stretches(in: try picture([2, .nan, 6, 5], .bars)) == 3) }

    @Test(arguments: [ChartStyle.line, .area, .bars]) func noPeakIsLostAmongManyValues(style: ChartStyle) throws {
        var values = [Double](repeating: 1, count: 100_000)
        let flat = try picture(values, style)
        values[77_777] = 9
        let peaked = try picture(values, style)
        let rows = (0..<320).filter { y in (0..<480).contains { flat[$0, y] != peaked[$0, y] } }
        #expect(rows.count > 200)
    }

    @Test func theAxisHasRoundNumbersInTheLanguagesForm() throws {
        let kiosk = try Kiosk.showing { Chart([0.12, 0.31, 0.27]).size(height: 150).language(Language("de")) }
        #expect(kiosk.shown(Label.self).map(\.string) == ["0,10", "0,15", "0,20", "0,25", "0,30", "0,35"])
    }

    @Test(
        arguments: [[], [.nan], [5], [1e308, -1e308], [1e-300, 2e-300], [1e12, 1e12], [3, 1e30, 4]] as [[Double]])
    func oddValuesStayWithinTheChart(values: [Double]) throws {
        for style in [ChartStyle.line, .area, .bars] {
            let kiosk = try Kiosk.showing { Chart(values, style: style).size(width: 200, height: 100) }
            let (picture, empty) = (kiosk.picture(), try Kiosk.showing {}.picture())
            let outside =
                (0..<320).flatMap { y in [135, 345].map { ($0, y) } }
                + (0..<480).flatMap { x in [105, 215].map { (x, $0) } }
            #expect(outside.allSatisfy { picture[$0, $1] == empty[$0, $1] } && picture != empty)
        }
    }
}
