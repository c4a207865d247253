import SheenValues

/// Where a rounded rectangle is solid: two blocks that cross, and that leave out its corners.
package struct Core: Equatable {
    private var tall: PixelRect
    private var wide: PixelRect

    package static var empty: Core { Core(.empty) }

    package init(_ block: PixelRect) {
        tall = block
        wide = block
    }

    init(tall: PixelRect, wide: PixelRect) {
        self.tall = tall
        self.wide = wide
    }

    package func intersection(_ other: Core) -> Core {
        Core(tall: tall.intersection(other.tall), wide: wide.intersection(other.wide))
    }

    package func offset(by shift: PixelPoint) -> Core {
        Core(tall: tall.offset(by: shift), wide: wide.offset(by: shift))
    }

    package func contains(_ area: PixelRect) -> Bool { tall.contains(area) || wide.contains(area) }

    package func largestBlock(in area: PixelRect) -> PixelRect {
        let a = tall.intersection(area)
        let b = wide.intersection(area)
        return a.area >= b.area ? a : b
    }
}
