import SheenBase
import SheenLayers
import SheenValues

// The modifiers that size, move and fade a node. Lengths are points.

extension Node {
    /// This node with a fixed width, a fixed height or both.
    public func size(width: Double? = nil, height: Double? = nil) -> Node {
        withTraits { ($0.width, $0.height) = (width ?? $0.width, height ?? $0.height) }
    }

    /// This node as wide as there is room for, up to a limit. In a wider room it is centred.
    public func maximumWidth(_ width: Double) -> Node { withTraits { $0.maximumWidth = width } }

    /// This node with a share of the spare room along its row or column. With 0, it keeps its own size.
    public func grow(_ share: Double = 1) -> Node { withTraits { $0.share = share } }

    /// This node with room on every side.
    public func padding(_ length: Double = 12) -> Node { padding(Insets(all: length)) }

    /// This node with room around it.
    public func padding(_ insets: Insets) -> Node { wrapped { box, _ in box.padding = insets } }

    /// This node at its own size, in one place of all the room that there is.
    public func placed(_ placement: Placement) -> Node {
        wrapped { box, context in (box.placement, context.growth) = (placement, .both) }
    }

    /// This node, from invisible at 0 to opaque at 1. It keeps its room.
    public func opacity(_ opacity: Double) -> Node { withTraits { $0.opacity *= opacity.clamped(to: 0...1) } }

    /// This node enlarged about its middle. It keeps its room.
    public func scale(_ factor: Double) -> Node { withTraits { $0.scale *= factor.clamped(to: 0...1000) } }

    /// This node turned clockwise about its middle.
    public func rotation(degrees: Double) -> Node { withTraits { $0.angle += degrees.isFinite ? degrees : 0 } }

    /// This node moved from its place. It keeps its room.
    public func offset(x: Double = 0, y: Double = 0) -> Node {
        withTraits { $0.offset = $0.offset + Point(x: x.isFinite ? x : 0, y: y.isFinite ? y : 0) }
    }

    /// This node within a layer of its own, which it fills.
    func wrapped(
        file: StaticString = #fileID, line: UInt = #line, _ update: @escaping (OverlayStack, inout NodeContext) -> Void
    ) -> Node {
        replacingEach { inner in
            Node(file: file, line: line) { context in
                let box = context.layer { OverlayStack() }
                update(box, &context)
                context.fill(box, with: inner, slot: context.slot.withinWrapper)
            }
        }
    }
}

extension Slot {
    /// A node keeps its way of growing when it is wrapped, but is no longer a row by itself.
    var withinWrapper: Slot { self == .cell || self == .free ? .column : self }
}
