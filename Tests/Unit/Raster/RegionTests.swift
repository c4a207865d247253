import Sheen
import Testing

@testable import SheenTestSupport

struct RegionTests {
    let size = PixelSize(width: 60, height: 40)

    func pixels(of rects: some Sequence<PixelRect>) -> [Int] {
        rects.flatMap { rect in
            (rect.minY..<rect.maxY).flatMap { y in (rect.minX..<rect.maxX).map { x in 100 * y + x } }
        }
    }

    @Test(arguments: 0..<20, Rotation.allCases)
    func itCoversEveryAddedPixelOnceHoweverItIsTurned(seed: Int, rotation: Rotation) {
        var random = Seeded(seed)
        // Small blocks seldom overlap, and so fill the region up.
        let side = seed.isMultiple(of: 2) ? 5 : 1
        let rects = (0...6 * seed).map { _ in
            PixelRect(
                x: .random(in: 0..<55, using: &random), y: .random(in: 0..<35, using: &random), width: side,
                height: side)
        }
        var region = Region()
        for rect in rects { region.add(rect) }
        let covered = pixels(of: region.turned(by: rotation, in: size))
        #expect(Set(covered).count == covered.count)
        #expect(Set(covered).isSuperset(of: pixels(of: rects.map { rotation.apply(to: $0, in: size) })))
    }

    @Test func anEndlessBlockIsKeptWithinBounds() {
        let region = Region(PixelRect(x: 0, y: 0, width: .max, height: .max))
        #expect(region.map { $0.intersection(PixelRect(size: size)) } == [PixelRect(size: size)])
    }
}
