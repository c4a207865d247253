import SheenKernels
import SheenRaster
import SheenText
import SheenValues

/// One step of drawing, in pixels: a mark at a place.
struct DrawItem {
    /// The item touches no pixel outside these bounds.
    var bounds: PixelRect
    /// For a fill, the area in which it hides all earlier items. For a group, the area that is neither clipped nor
    /// faded.
    var core: Core = .empty
    /// Where the mark's coordinates start.
    var origin: PixelPoint = .zero
    var opacity: UInt8 = 255
    /// Whether the mark's shape leaves out any pixel within the bounds.
    var isShaped: Bool = false
    /// The index of the shape's stencil, in a display list that has found it.
    var stencil: Int32?
    var mark: Mark

    mutating func move(by shift: PixelPoint) {
        (bounds, core, origin) = (bounds.offset(by: shift), core.offset(by: shift), origin + shift)
    }

    /// The memory of the picture that it shows in an area, if that picture is opaque and lies pixel on pixel.
    func opaquePixels(in area: PixelRect) -> (plane: Plane<UInt32>, rotation: Rotation)? {
        guard mark.kind == .picture else { return nil }
        return switch mark.action {
        case .fill(.image(let image, let frame)):
            image.plane.part(in: area.offset(by: -origin), ifLaidOver: frame).map { ($0, .upright) }
        case .kept(let picture):
            picture.surface.words(in: area.offset(by: -origin)).map { ($0, picture.surface.rotation) }
        default: nil
        }
    }
}

/// What an item draws. It is an object so that placing an item, as every frame does, copies little.
final class Mark {
    enum Action: Equatable {
        case fill(Shader)
        case path(PathCoverage, Shader)
        case text(TextInk, Transform, color: UInt32)
        case kept(KeptPicture)
        /// Saves the backdrop, except in the core.
        case beginGroup
        /// Brings the backdrop back outside the shape, and in part inside it if the group is translucent.
        case endGroup
        /// Until `endMask`, items draw the group's mask.
        case beginMask
        /// Ends the group by bringing the backdrop back outside the mask.
        case endMask
    }

    /// What planning a band needs to know of an action.
    enum Kind {
        /// A fill that is the same in every column, apart from the left and right ends of its shape.
        case evenFill
        /// An opaque picture.
        case picture
        /// Any other fill, a path or a text.
        case detail
        /// The beginning or end of a group or a mask, which is even as a fill can be.
        case group
    }

    /// What a fill covers, or a group is clipped to. Nil for all of the item's bounds.
    private(set) var shape: Shape?
    private(set) var action: Action
    private(set) var kind: Kind

    init(_ action: Action, shape: Shape? = nil) {
        self.shape = shape
        self.action = action
        kind = Self.kind(of: action)
    }

    var isKeptPicture: Bool { if case .kept = action { true } else { false } }

    /// Changes a mark, which saves an allocation. One that a screenshot still has to draw is replaced instead.
    /// - Parameter action: Nil leaves it as it is.
    static func update(_ mark: inout Mark, to action: Action?, shape: Shape?) {
        guard isKnownUniquelyReferenced(&mark) else {
            mark = Mark(action ?? mark.action, shape: shape)
            return
        }
        mark.shape = shape
        if let action { (mark.action, mark.kind) = (action, kind(of: action)) }
    }

    private static func kind(of action: Action) -> Kind {
        switch action {
        case .fill(.image(let image, _)): image.isOpaque ? .picture : .detail
        case .fill(let shader): shader.isUniformAlongRows ? .evenFill : .detail
        case .kept: .picture
        case .path, .text: .detail
        case .beginGroup, .endGroup, .beginMask, .endMask: .group
        }
    }
}
