@_exported import SheenRaster
@_exported import SheenSystem
@_exported import SheenText

/// A rounded rectangle with an appearance and sublayers. Lengths are points.
///
/// From back to front it shows its shadow, fill, inner shadow, sublayers and border. Change its properties freely:
/// each frame finds out for itself what has changed. A layer belongs in one place of one scene.
open class Layer {
    /// The layer's own coordinates. Moving their origin scrolls the sublayers.
    @Animated public final var bounds: Rect = Rect(size: .zero)
    /// Where the anchor lies, in the superlayer's coordinates.
    @Animated public final var position: Point = .zero
    /// The point that the layer is placed by and scales about: (0, 0) is its top left corner and (1, 1) its bottom right.
    @Animated public final var anchor: Point = Point(x: 0.5, y: 0.5)
    /// Enlarges the layer with all that it holds.
    @Animated public final var scale: Double = 1
    /// Applies to the layer and its sublayers as one picture.
    @Animated public final var opacity: Double = 1
    /// At most half of the shorter side takes effect.
    @Animated public final var cornerRadius: Double = 0
    /// What the rounded rectangle is painted with.
    @Animated public final var fill: Fill? = nil
    /// Drawn over the sublayers.
    @Animated public final var border: Border? = nil
    /// Drawn behind the layer, and not clipped to it.
    @Animated public final var shadow: Shadow? = nil
    /// Drawn inside the layer, over its fill.
    @Animated public final var innerShadow: Shadow? = nil
    /// Whether sublayers show, and take touches, only inside the rounded rectangle.
    public final var clipsToBounds: Bool = false
    /// A hidden layer is neither drawn nor given input, but its animations go on.
    public final var isHidden: Bool = false
    /// The layer shows only where this one, placed like a sublayer, is opaque.
    public final var mask: Layer?
    /// From back to front.
    public final var sublayers: [Layer] = []

    /// Whether its animations, and its sublayers', may get fewer frames on a busy machine. Repeating ones always may.
    package final var givesWay: Bool = false

    /// Drawn over the fill.
    final var text: PlacedText?

    /// An empty layer with no size.
    public init() {}

    /// Where the layer lies in its superlayer, before scaling.
    public final var frame: Rect {
        get { Rect(origin: position - Rect(size: bounds.size).point(at: anchor), size: bounds.size) }
        set {
            bounds = Rect(origin: bounds.origin, size: newValue.size)
            position = newValue.point(at: anchor)
        }
    }

    /// Takes a layer out of ``sublayers``.
    public final func remove(_ sublayer: Layer) { sublayers.removeAll { $0 === sublayer } }

    /// Called before every frame, to place the sublayers. It should be cheap when nothing has changed.
    open func layout(in context: LayoutContext) {}

    /// Brings the animated properties up to date. A subclass with its own overrides this, and calls it.
    open func advance(_ tick: inout Tick) {
        tick.advance(&_bounds)
        tick.advance(&_position)
        tick.advance(&_anchor)
        tick.advance(&_scale)
        tick.advance(&_opacity)
        tick.advance(&_cornerRadius)
        tick.advance(&_fill)
        tick.advance(&_border)
        tick.advance(&_shadow)
        tick.advance(&_innerShadow)
    }

    /// Whether the layer takes a touch. The innermost layer that does gets it.
    ///
    /// This is asked when a touch begins, and once more, with the phase `moved`, if it turns into a drag. A layer
    /// around the first taker can take it over then, as a list does from a button on it.
    open func wants(_ touch: Touch) -> Bool { false }

    /// Follows a touch that the layer has taken.
    open func handle(_ touch: Touch) {}

    /// Acts on a key, and says whether that used it up. Layers are asked from front to back.
    open func handle(_ key: Key) -> Bool { false }

    final var hasShadow: Bool { !_shadow.isNil() }
    final var hasInnerShadow: Bool { !_innerShadow.isNil() }
    final var hasBorder: Bool { !_border.isNil() }

    /// From this layer's coordinates to its superlayer's.
    final var transform: Transform { Transform(scale: scale, offset: position - bounds.point(at: anchor) * scale) }
}
