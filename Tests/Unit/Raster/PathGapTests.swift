import Sheen
import Testing

@testable import SheenRaster
@testable import SheenTestSupport

/// That a point which is not finite leaves a gap in a path.
struct PathGapTests {
    static let gaps = [Point(x: .nan, y: 5), Point(x: 5, y: .infinity), Point(x: -.infinity, y: .nan)]
    let before = [Point(x: 10, y: 20), Point(x: 30, y: 60), Point(x: 50, y: 25)]
    let after = [Point(x: 70, y: 90), Point(x: 90, y: 40), Point(x: 110, y: 80)]

    var twoContours: Path {
        var path = Path(through: before)
        path.append(Path(through: after))
        return path
    }

    @Test(arguments: gaps)
    func theNextFinitePointStartsAnotherContour(gap: Point) throws {
        let path = Path(through: [gap] + before + [gap, gap] + after)
        #expect(path.elements == twoContours.elements)
        #expect(path.bounds == Rect(x: 10, y: 20, width: 100, height: 70))
        let drawn = try PathTests().picture(PathLayer(path, stroke: Stroke(.color(.white), width: 3)))
        #expect(drawn.area(of: 0xFFFF_FFFF).minY >= 19 && (55..<65).allSatisfy { drawn[$0, 57] == 0xFF00_0000 })
    }

    @Test(arguments: gaps, 0..<4)
    func aCurveToOrFromOrByItIsLeftOut(gap: Point, place: Int) {
        var path = Path(through: before)
        let control = Point(x: 500, y: 500)
        if place == 0 { path.move(to: gap) }
        if place == 1 { path.curve(to: gap, control: control) }
        path.curve(to: after[0], control1: place == 2 ? gap : control, control2: place == 3 ? gap : control)
        for point in after.dropFirst() { path.line(to: point) }
        #expect(path.elements == twoContours.elements)
    }

    @Test(arguments: gaps)
    func aGapAtTheEndIsNotClosedAndOutlastsAppending(gap: Point) {
        var path = Path()
        path.append(Path(through: before + [gap], isClosed: true))
        for point in after { path.line(to: point) }
        #expect(path.elements == twoContours.elements)
        #expect(Path(through: [gap]).bounds == Rect(size: .zero))
    }

    @Test(arguments: gaps)
    func closingLeadsToTheStartAndNotToTheGap(gap: Point) {
        var expected = twoContours
        expected.line(to: before[0])
        #expect(Path(through: before + [gap] + after, isClosed: true).elements == expected.elements)
        #expect(Path(through: [gap] + after, isClosed: true).elements == Path(through: after).elements)
    }

    /// A path that differed from itself would be rasterized anew with each change of its layer.
    @Test(arguments: gaps)
    func pathsWithTheSameGapsAreEqual(gap: Point) {
        #expect(Path(through: [gap] + before + [gap]) == Path(through: [gap, gap] + before + [gap]))
    }
}
