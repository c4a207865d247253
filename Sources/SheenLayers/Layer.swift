import SheenBase
import SheenRaster
import SheenValues

/// A rounded rectangle with an appearance and sublayers. Lengths are points.
///
/// From back to front it shows its shadow, fill, inner shadow, sublayers and border. Change its properties freely:
/// the next frame follows by itself. A layer belongs in one place of one screen.
///
/// ```swift
/// let badge = Layer()
/// badge.frame = Rect(x: 20, y: 20, width: 40, height: 40)
/// badge.cornerRadius = 20
/// badge.fill = .color(Color(hex: 0xFF9500))
/// badge.$scale.animate(to: 1.3, Timing(duration: 0.5))
/// screen.content.sublayers.append(badge)
/// ```
open class Layer {
    /// The layer's own coordinates. Moving their origin scrolls the sublayers.
    @Animated public final var bounds: Rect = Rect(size: .zero)
    /// Where the anchor lies, in the superlayer's coordinates.
    @Animated public final var position: Point = .zero
    /// The point that the layer is placed by, and scales and turns about.
    ///
    /// (0, 0) is its top left corner and (1, 1) its bottom right.
    @Animated public final var anchor: Point = Point(x: 0.5, y: 0.5)
    /// Moves the layer away from its place. Unlike ``position``, layout leaves it alone, so it works in a ``Stack``.
    @Animated public final var displacement: Point = .zero
    /// Enlarges the layer with all that it holds.
    @Animated public final var scale: Double = 1
    /// Turns the layer with all that it holds, by so many degrees clockwise.
    @Animated public final var rotationAngle: Double = 0
    /// From 0 to 1. It applies to the layer and its sublayers as one picture. At 0, they get no input.
    @Animated public final var opacity: Double = 1
    /// At most half of the shorter side takes effect.
    @Animated public final var cornerRadius: Double = 0
    /// What the rounded rectangle is painted with. A fill that is at least half opaque keeps input from what it covers.
    @Animated public final var fill: Fill? = nil
    /// Drawn over the sublayers.
    @Animated public final var border: Border? = nil
    /// Drawn behind the layer, and not clipped to it.
    @Animated public final var shadow: Shadow? = nil
    /// Drawn inside the layer, over its fill.
    @Animated public final var innerShadow: Shadow? = nil
    /// Blurs what lies behind the rounded rectangle, as frosted glass does. It is the Gaussian's sigma, in points.
    ///
    /// The blur follows its backdrop from frame to frame, and lies under ``fill``, which can tint it. It takes effect
    /// from a quarter of a pixel up to 128 pixels. A layer that is rotated, or lies within one that is, blurs nothing.
    public final var backdropBlur: Double = 0 { didSet { if backdropBlur != oldValue { tracker.note(.look) } } }
    /// Whether sublayers show, and take touches, only inside the rounded rectangle.
    public final var clipsToBounds: Bool = false {
        didSet { if clipsToBounds != oldValue { tracker.note(.look) } }
    }
    /// A hidden layer is neither drawn nor given input, but its animations go on.
    public final var isHidden: Bool = false { didSet { if isHidden != oldValue { noteChangeOfRoom() } } }
    /// The layer shows only where this one, placed like a sublayer, is opaque.
    public final var mask: Layer? {
        didSet {
            if mask?.contains(self) == true { mask = nil }
            replaceChildren(sublayers, mask: oldValue)
        }
    }
    /// The layers within this one, from back to front.
    ///
    /// A layer cannot be within itself, so any layer that contains this one is left out.
    public final var sublayers: [Layer] = [] {
        didSet {
            if sublayers.contains(where: { $0.contains(self) }) { sublayers.removeAll { $0.contains(self) } }
            replaceChildren(oldValue, mask: mask)
        }
    }
    /// The limits that a ``Stack`` keeps its size within.
    public final var sizing: Sizing = Sizing() { didSet { if sizing != oldValue { noteChangeOfRoom() } } }
    /// The direction of this layer and all that it holds. With nil, that follows the language of its
    /// ``environment``, or else the layer around it.
    ///
    /// From right to left, x runs leftwards from the right edge, so frames, paths, gradients, touches and the arrow
    /// keys are all mirrored with no work of yours. Set it to `leftToRight` on a layer that must not be mirrored, such
    /// as a clock.
    public final var layoutDirection: LayoutDirection? {
        didSet { if layoutDirection != oldValue { tracker.note(.placement) } }
    }
    /// Whether it calls ``setNeedsLayout()`` whenever its size or its layout may have changed.
    ///
    /// A frame then spends nothing on it while it is still. For a subclass of your own this is false, since Sheen cannot
    /// see its properties change. So it is *polled*: it is measured and laid out in every frame, unless it lies within a
    /// hidden layer. A subclass of which there are hundreds sets this to true in its initializer, and then:
    ///
    /// - calls ``setNeedsLayout()`` when a property of its own changes, unless that is ``Animated``;
    /// - measures its sublayers with ``preferredSize(width:in:)``, so that Sheen knows which sizes it depends on;
    /// - has one natural size, which ``sizeThatFits(width:in:)`` gives for every width that is at least as wide.
    public final var reportsChanges: Bool = false { didSet { setNeedsLayout() } }

    /// What a test or a screen reader calls it, in place of the label in its ``accessibility``.
    ///
    /// An empty one leaves it out with all that it holds, as a decoration.
    public final var accessibilityLabel: String?

    /// True for a layer that its superlayer's layout passes over, although it shows.
    package final var isOutOfFlow: Bool = false
    /// False keeps touches and keys from it and from its sublayers.
    package final var acceptsInput: Bool = true
    /// True for a layer that only darkens the others, and so does not keep input from them however dark it is.
    package final var isVeil: Bool = false
    /// True has it take every touch within its bounds, and keep them from its sublayers.
    package final var interceptsTouches: Bool = false
    /// Whether every tap of a quick series counts, even if the first has replaced the sublayer under the finger, as on
    /// a keyboard. Otherwise such a second tap is ignored.
    package final var expectsQuickTaps: Bool = false
    /// Whether the key that ``handle(_:)`` has now is part of a scanner's burst. Sheen's own widgets then do not act on
    /// it, and a layer of the user's can still read the code.
    package internal(set) final var isHandlingScannedKey: Bool = false
    /// Whether its animations, and its sublayers', may get fewer frames on a busy machine. Repeating animations may get
    /// fewer whatever this says.
    package final var givesWay: Bool = false

    /// Whether its fill is only there until a new one is ready.
    package final var showsOutdatedFill: Bool = false

    /// Drawn over the fill.
    final var text: PlacedText? { didSet { if text != oldValue { tracker.note(.look) } } }
    /// Whether its direction differs from its superlayer's, as of the last frame.
    final var isFlipped: Bool = false { didSet { if isFlipped != oldValue { tracker.note(.placement) } } }
    final let tracker: ChangeTracker = ChangeTracker()
    final var measurements: Measurements = Measurements()
    /// What it was last laid out with.
    final var lastInheritance: LayoutContext.Inheritance?
    /// Around all that it may draw, in its superlayer's coordinates and as of the last frame.
    final var extent: Box = .empty
    /// Around what it draws without its sublayers, in its own coordinates.
    final var ownExtent: Box = .empty
    /// The `extent` of each sublayer.
    final var sublayerExtents: BoxTree = BoxTree()
    final var overrides: Overrides?
    /// The superlayer's resolved environment, and this layer's. Each is nil until that layer or an ancestor sets
    /// something.
    final var outerEnvironment: ResolvedEnvironment?
    final var resolvedEnvironment: ResolvedEnvironment?
    private var madeLifetime: Lifetime?

    /// An empty layer with no size.
    public init() {
        _bounds.report([.frame, .look, .layout], to: tracker)
        _position.report([.frame, .placement], to: tracker)
        _anchor.report([.frame, .placement], to: tracker)
        _displacement.report(.placement, to: tracker)
        _scale.report(.placement, to: tracker)
        _rotationAngle.report(.placement, to: tracker)
        _opacity.report(.placement, to: tracker)
        _cornerRadius.report([.look, .layout], to: tracker)
        _fill.report(.look, to: tracker)
        _border.report(.look, to: tracker)
        _shadow.report(.look, to: tracker)
        _innerShadow.report(.look, to: tracker)
        reportsChanges = isExactly(Layer.self)
    }

    deinit {
        madeLifetime?.end()
        detachChildren(sublayers, mask: mask)
    }

    /// Guards the callbacks that a widget gives to its parts. A library user can reach those parts through
    /// ``sublayers``, and keep them after the widget is gone.
    package final var lifetime: Lifetime {
        let lifetime = madeLifetime ?? Lifetime()
        madeLifetime = lifetime
        return lifetime
    }

    /// Where the layer lies in its superlayer, before scaling and turning.
    public final var frame: Rect {
        get { Rect(origin: position - Rect(size: bounds.size).point(at: anchor), size: bounds.size) }
        set {
            bounds = Rect(origin: bounds.origin, size: newValue.size)
            position = newValue.point(at: anchor)
        }
    }

    /// Takes a layer out of ``sublayers``.
    public final func remove(_ sublayer: Layer) { sublayers.removeAll { $0 === sublayer } }

    /// The size in points that its contents need, if it may be at most so wide. A plain layer needs none.
    ///
    /// A subclass overrides this to have a size of its own in a ``Stack``. It may be called in every frame, for
    /// several widths and for an infinite one, so it should be cheap.
    open func sizeThatFits(width: Double, in context: LayoutContext) -> Size { .zero }

    /// The least height in points that its contents need at that width, which by default is their full height.
    ///
    /// A layer that scrolls or shrinks overrides this. A stack makes no layer lower than it.
    open func leastHeight(width: Double, in context: LayoutContext) -> Double {
        sizeThatFits(width: width, in: context).height
    }

    /// How far its first line of text stands below its top, if it is that wide and has its own height. Nil for a layer
    /// with no text.
    open func firstBaseline(width: Double, in context: LayoutContext) -> Double? { nil }

    /// Places the sublayers. It should be cheap when nothing has changed.
    ///
    /// For a subclass it is called before every frame, unless the layer ``reportsChanges`` or lies within a hidden one.
    open func layout(in context: LayoutContext) {}

    /// Called when the theme, the language or anything else that it inherits may have changed, as on joining a screen.
    ///
    /// A subclass overrides this to take its colours and sizes from the new theme, and calls it.
    open func environmentDidChange(_ change: EnvironmentChange) {}

    /// Brings the animated properties up to date. A subclass with its own overrides this, and calls it.
    open func advance(_ tick: inout Tick) {
        tick.advance(&_bounds)
        tick.advance(&_position)
        tick.advance(&_anchor)
        tick.advance(&_displacement)
        tick.advance(&_scale)
        tick.advance(&_rotationAngle)
        tick.advance(&_opacity)
        tick.advance(&_cornerRadius)
        tick.advance(&_fill)
        tick.advance(&_border)
        tick.advance(&_shadow)
        tick.advance(&_innerShadow)
    }

    /// What it is to a test or a screen reader. Nil for a layer that only decorates, or only holds others.
    open var accessibility: Accessibility? { nil }

    /// Whether the layer takes a touch. The innermost layer that does gets it.
    ///
    /// This is asked when a touch begins, and once more, with the phase `moved`, if it turns into a drag. A layer
    /// around the first taker can take it over then, as a list does from a button on it.
    open func wants(_ touch: Touch) -> Bool { false }

    /// Follows a touch that the layer has taken.
    open func handle(_ touch: Touch) {}

    /// Acts on a key, and says whether that used it up. Layers are asked from front to back.
    open func handle(_ key: Key) -> Bool { false }

    /// The height that ``sizeThatFits(width:in:)`` gives. A stack finds it without asking its layers for their widths.
    func heightThatFits(width: Double, in context: LayoutContext) -> Double {
        sizeThatFits(width: width, in: context).height
    }

    /// Whether anything of it can show.
    final var isDrawn: Bool { !isHidden && opacity > 0 && scale > 0 && rotationAngle.isFinite }
    /// What is left of the way that its position is being animated along. Nil while that is at rest.
    final var wayAhead: (remainder: Point, meanSpeed: Double)? { _position.wayAhead ?? _displacement.wayAhead }

    /// Where the anchor shows, in the superlayer's coordinates.
    final var shownPosition: Point { position + displacement }

    /// Whether its superlayer's layout gives it a place.
    package final var takesRoom: Bool { !isHidden && !isOutOfFlow }

    final var hasShadow: Bool { !_shadow.isNil() }
    final var hasInnerShadow: Bool { !_innerShadow.isNil() }
    final var hasBorder: Bool { !_border.isNil() }

    /// Whether its rounded rectangle shows, or limits what does.
    final var hasShape: Bool {
        !_fill.isNil() || hasShadow || hasInnerShadow || hasBorder || clipsToBounds || backdropBlur > 0
    }
    final var hasInterior: Bool { !sublayers.isEmpty || text != nil || asPathLayer != nil }

    /// This layer, if it is a `PathLayer`. An override is quicker than a cast.
    var asPathLayer: PathLayer? { nil }

    /// From this layer's coordinates to its superlayer's, but for its rotation.
    final var transform: Transform {
        let pivot = bounds.point(at: isFlipped ? Point(x: 1 - anchor.x, y: anchor.y) : anchor)
        var transform = Transform(scale: scale, offset: .zero, isMirrored: isFlipped)
        transform.offset = shownPosition - transform.apply(toShift: pivot)
        return transform
    }

    /// From its superlayer's coordinates to this layer's.
    final func convertFromSuperlayer(_ point: Point) -> Point {
        transform.undo(
            rotationAngle == 0 ? point : Matrix(turning: -rotationAngle, about: shownPosition).apply(to: point))
    }

    /// Whether it is that layer, or holds it at any depth.
    package final func contains(_ other: Layer) -> Bool { other.tracker.isWithin(tracker) }

    /// Reports a change in the room that it takes in its superlayer.
    private func noteChangeOfRoom() {
        tracker.note([.placement, .size])
        tracker.noteInSuperlayers([.size, .layout])
    }
}
