/// What the next frame has to do for a layer.
struct Changes: OptionSet {
    let rawValue: UInt16

    /// The layer has been moved, scaled, turned, faded or hidden as a whole.
    static var placement: Changes { Changes(rawValue: 1) }
    /// What it draws by itself has changed.
    static var look: Changes { Changes(rawValue: 2) }
    /// Its list of sublayers has changed.
    static var sublayers: Changes { Changes(rawValue: 4) }
    /// Its frame has been set, which its superlayer's layout may want to undo.
    static var frame: Changes { Changes(rawValue: 8) }
    /// It has to be laid out.
    static var layout: Changes { Changes(rawValue: 16) }
    /// It may need another size.
    static var size: Changes { Changes(rawValue: 32) }
    /// A layer within it may need another size.
    static var sizeWithin: Changes { Changes(rawValue: 64) }
    /// It is animated, and so is visited even if nothing else has changed.
    static var visit: Changes { Changes(rawValue: 128) }
    /// A layer within it may draw differently.
    static var drawingWithin: Changes { Changes(rawValue: 256) }
    /// It is polled, and was last seen in a layer that is not hidden.
    static var poll: Changes { Changes(rawValue: 512) }

    /// For a property of which nothing more is known.
    static var content: Changes { [.look, .layout, .size] }
    /// The changes that are dealt with once the layer has been drawn.
    static var drawn: Changes { [.placement, .look, .sublayers, .frame, .drawingWithin] }
}

/// Records what has changed in one layer, and which of its sublayers lead to other changes.
///
/// A layer is *active* while it, or a layer within it, has pending changes. A frame visits only active layers.
/// Trackers refer upwards and layers downwards, so both can hold strong references.
final class ChangeTracker {
    /// A *slot* is the index of a sublayer. The mask has the slot after the last sublayer.
    private typealias Place = (superlayer: ChangeTracker, slot: Int)

    var pending: Changes = [.content, .sublayers]
    private(set) var isActive: Bool = true
    /// The sublayers that are active.
    var active: Slots = Slots()
    /// The sublayers whose size can change unnoticed, since they are polled or hold a layer that is.
    var volatile: Slots = Slots()
    /// The sublayers that have asked for the focus, or hold a layer that has.
    private(set) var focusing: Slots = Slots()

    private var hasAskedForFocus: Bool = false
    /// There is usually one. A header that two pages take turns to show has two.
    private var places: [Place] = []

    /// Whether the layer, or one within it, may draw differently.
    var needsDrawing: Bool { !pending.isDisjoint(with: .drawn) }

    /// Records changes, and makes the way to this layer active.
    @_optimize(speed)
    func note(_ changes: Changes) {
        var above: Changes = changes.contains(.frame) ? .layout : []
        let new = changes.subtracting(pending)
        if !new.isDisjoint(with: [.size, .sizeWithin]) { above.insert(.sizeWithin) }
        if !new.isDisjoint(with: .drawn) { above.insert(.drawingWithin) }
        pending.formUnion(changes)
        if !isActive || !above.isEmpty { noteInSuperlayers(above) }
    }

    @_optimize(speed)
    func noteInSuperlayers(_ changes: Changes) {
        isActive = true
        for place in places {
            place.superlayer.active[place.slot] = true
            place.superlayer.note(changes)
        }
    }

    /// Ends a frame, once the sublayers' trackers have done so.
    func finishFrame() {
        pending.subtract(.drawn)
        isActive = !pending.isEmpty || !active.isEmpty
    }

    func noteFocus() {
        guard !hasAskedForFocus else { return }
        hasAskedForFocus = true
        for place in places { place.superlayer.noteFocus(in: place.slot) }
    }

    func attach(to superlayer: ChangeTracker, at slot: Int) {
        places.append((superlayer, slot))
        superlayer.active[slot] = true
        note(.placement)
        if hasAskedForFocus { superlayer.noteFocus(in: slot) }
    }

    func detach(from superlayer: ChangeTracker, at slot: Int) {
        places.removeAll { $0.superlayer === superlayer && $0.slot == slot }
        superlayer.active[slot] = false
        superlayer.volatile[slot] = false
        superlayer.focusing[slot] = false
    }

    /// Whether this is the other tracker, or that of a layer within the other's.
    func isWithin(_ other: ChangeTracker) -> Bool {
        self === other || places.contains { $0.superlayer.isWithin(other) }
    }

    private func noteFocus(in slot: Int) {
        focusing[slot] = true
        noteFocus()
    }
}
