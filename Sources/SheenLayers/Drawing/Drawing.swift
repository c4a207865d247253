import SheenRaster
import SheenValues

/// What one layer draws, in pixels. Drawings form a tree like that of the layers, but only of those in sight.
///
/// Each drawing has coordinates of its own, which lie a whole number of pixels from its parent's. So a layer that moves
/// by whole pixels keeps its drawing, and paints the same bytes in another place.
final class Drawing {
    /// All that a drawing depends on besides its layer, in the drawing's coordinates.
    struct View: Equatable {
        /// From the layer's coordinates.
        var transform: Transform
        /// The combined rotation of the layer and its ancestors, applied after the transform. Nil if none is rotated.
        var turn: Matrix?
        /// The area that can be seen. It is `everywhere` for a layer that is wholly in sight, wherever that layer is.
        var visible: PixelRect
    }

    /// When one of a layer's own items is drawn.
    enum Stage {
        case background
        case innerShadow
        /// Before the children, and clipped if they are.
        case interior
        case border
    }

    struct Part {
        var stage: Stage
        var item: DrawItem
    }

    /// The layer's rounded rectangle, as far as it limits what is drawn. It always limits the inner shadow.
    final class Clip {
        /// It ends the group of what is clipped, and has the shape.
        var item: DrawItem
        let includesInterior: Bool

        init(_ item: DrawItem, includesInterior: Bool) { (self.item, self.includesInterior) = (item, includesInterior) }
    }

    /// An origin further than this from what is visible is not used, which keeps all coordinates small.
    static var farthestOrigin: Double { 2 * Double(PixelSize.longestSide) }
    static var everywhere: PixelRect {
        let reach = 6 * PixelSize.longestSide
        return PixelRect(minX: -reach, minY: -reach, maxX: reach, maxY: reach)
    }

    /// The layer is not held, since it may refer to the screen that holds this drawing.
    let layer: ObjectIdentifier
    /// The layer's index among its superlayer's sublayers.
    var slot: Int = 0
    /// Where its origin lies in its parent's coordinates.
    var origin: PixelPoint = .zero
    var opacity: UInt8 = 255
    /// Nil until it has been made.
    var view: View?

    var parts: [Part] = []
    var clip: Clip?
    var children: [Drawing] = []
    /// The `frame` of each child.
    var childFrames: BoxTree = BoxTree()
    /// The area in which children were looked for, in the layer's coordinates.
    var sight: Box = .empty
    var mask: Drawing?
    /// Around all that it paints.
    var bounds: PixelRect = .empty
    /// Whether it comes to a single item, which overlaps nothing and so can take the opacity itself.
    var isSingleItem: Bool = false

    /// Whether its parts leave out what cannot be seen, as those of a long text or a path do.
    var dependsOnSight: Bool = false
    /// For a layer that is turned as a picture.
    var upright: UprightPicture?
    #if !Lean
        /// For a layer that blurs its backdrop.
        var glass: Glass?
    #endif
    var keeping: KeptPictures.Record = KeptPictures.Record()

    init(of layer: Layer) { self.layer = ObjectIdentifier(layer) }

    /// Its bounds in its parent's coordinates.
    var frame: PixelRect { bounds.offset(by: origin) }

    /// Whether it is nothing but its parts.
    var isPlain: Bool { children.isEmpty && clip == nil && mask == nil && keeping.picture == nil }

    /// The largest block that its background hides. What lies behind shows there only by way of a `Glass`.
    var opaqueArea: PixelRect {
        for index in parts.indices where parts[index].stage == .background {
            let block = parts[index].item.core.largestBlock(in: bounds)
            if !block.isEmpty { return block }
        }
        return .empty
    }

    /// Works `bounds` out from the parts and the children.
    @_optimize(speed)
    func updateBounds() {
        var outer = PixelRect.empty
        var inner = children.isEmpty ? .empty : childFrames.union.pixels
        for index in parts.indices {
            let bounds = parts[index].item.bounds
            if parts[index].stage == .interior { inner = inner.union(bounds) } else { outer = outer.union(bounds) }
        }
        if let clip, clip.includesInterior { inner = inner.intersection(clip.item.bounds) }
        let all = outer.union(inner)
        bounds = all.isEmpty ? .empty : all
    }

    /// The index of the child for a sublayer, if that is in sight.
    func indexOfChild(at slot: Int) -> Int? {
        var (low, high) = (0, children.count)
        while low < high {
            let middle = (low + high) / 2
            if children[middle].slot < slot { low = middle + 1 } else { high = middle }
        }
        return low < children.count && children[low].slot == slot ? low : nil
    }
}

/// A layer drawn upright into a picture, which is then turned. The picture is kept while the layer does not change.
final class UprightPicture {
    let drawing: Drawing
    let damage: Damage = Damage()
    var image: Image?
    var reach: Double = 0
    /// The part of the drawing that the image shows.
    var area: PixelRect = .empty

    init(of layer: Layer) { drawing = Drawing(of: layer) }
}
