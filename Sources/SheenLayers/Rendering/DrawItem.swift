import SheenRaster
import SheenText
import SheenValues

/// One step of drawing, in pixels. It holds everything that its result depends on, so equal items draw alike.
struct DrawItem: Equatable {
    enum Action: Equatable {
        case fill(Shader)
        case path(PathCoverage, Shader)
        case text(TextInk, Transform, color: UInt32)
        /// Saves the backdrop, except in the core.
        case beginGroup
        /// Brings the backdrop back outside the shape, and in part inside it if the group is translucent.
        case endGroup
        /// Until `endMask`, items draw the group's mask.
        case beginMask
        /// Ends the group by bringing the backdrop back outside the mask.
        case endMask

        /// Whether it draws the same in every column, apart from the left and right ends of a shape.
        var isUniformAlongRows: Bool {
            switch self {
            case .fill(let shader): shader.isUniformAlongRows
            case .path, .text: false
            default: true
            }
        }
    }

    /// The item touches no pixel outside these bounds.
    var bounds: PixelRect
    /// For a fill, the area in which it hides all earlier items. For a group, the area that is neither clipped nor
    /// faded.
    var core: Core = .empty
    /// What a fill covers, or a group is clipped to. Nil for all of the bounds.
    var shape: Shape?
    var opacity: UInt8 = 255
    var action: Action

    /// Whether no earlier item shows in the area.
    func hides(_ area: PixelRect) -> Bool {
        if case .fill = action { core.contains(area) } else { false }
    }

    /// The area in which two items draw alike, if they differ only in their left and right ends, as a bar's fill does.
    func middle(sharedWith other: borrowing DrawItem) -> PixelRect? {
        guard bounds.minY == other.bounds.minY, bounds.maxY == other.bounds.maxY, opacity == other.opacity,
            action == other.action
        else { return nil }
        let common = bounds.intersection(other.bounds)
        switch (shape, other.shape) {
        case (nil, nil): return common
        case (let shape?, let otherShape?): return shape.middle(sharedWith: otherShape)?.intersection(common)
        default: return nil
        }
    }
}
