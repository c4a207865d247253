import SheenBase
import SheenLayers
import SheenValues
import SheenWidgets

/// Animates what an update does to containers: layers fade in and out, and their neighbours glide to their new places.
final class Motion {
    static var timing: Timing { Timing(duration: 0.2) }

    var isOn: Bool = false
    /// How often a container's sublayers have been replaced. A container around it may then move its own.
    private(set) var changeCount: Int = 0

    /// Layers that the next layout may move, and where they are before it.
    private var departures: [(layer: Layer, origin: Point)] = []
    private var departingContainers: [Layer] = []

    var hasDepartures: Bool { !departures.isEmpty }

    /// A container's decorations, and the layers that are still fading away, stay behind the new sublayers.
    func replaceSublayers(of container: Layer, by layers: [Layer], animated: Bool) {
        if animated {
            changeCount &+= 1
            let (old, new) = (Self.identities(of: container.sublayers), Self.identities(of: layers))
            for layer in container.sublayers where !layer.isOutOfFlow && !new.contains(ObjectIdentifier(layer)) {
                fadeOut(layer, from: container)
            }
            for layer in layers where !old.contains(ObjectIdentifier(layer)) { fadeIn(layer) }
        }
        container.sublayers = container.sublayers.filter { $0.isOutOfFlow } + layers
    }

    func noteDepartures(in container: Layer) {
        guard !departingContainers.contains(where: { $0 === container }) else { return }
        departingContainers.append(container)
        // A layer with no size has yet to be laid out.
        for layer in container.sublayers where layer.takesRoom && layer.bounds.size != .zero {
            departures.append((layer, layer.frame.origin))
        }
    }

    /// After layout: has each layer that was moved show where it was, and go from there.
    func startGlides() {
        for (layer, origin) in departures where layer.frame.origin != origin {
            let rest = layer.$displacement.target
            layer.displacement = layer.displacement + origin - layer.frame.origin
            layer.$displacement.animate(to: rest, Self.timing)
        }
        forgetDepartures()
    }

    func forgetDepartures() { (departures, departingContainers) = ([], []) }

    private static func identities(of layers: [Layer]) -> Set<ObjectIdentifier> {
        Set(layers.map(ObjectIdentifier.init))
    }

    private func fadeIn(_ layer: Layer) {
        let opacity = layer.$opacity.target
        // With no opacity at all, it could not take the focus.
        layer.opacity = min(opacity, 1e-3)
        layer.$opacity.animate(to: opacity, Self.timing)
    }

    private func fadeOut(_ layer: Layer, from container: Layer) {
        layer.removeFocus()
        (layer.isOutOfFlow, layer.acceptsInput) = (true, false)
        let identity = ObjectIdentifier(layer)
        let remove = container.lifetime.callback(to: container) { (container: Layer, _: Bool) in
            container.sublayers.removeAll { ObjectIdentifier($0) == identity }
        }
        layer.$opacity.animate(to: 0, Self.timing, completion: remove)
    }
}

extension Animated {
    /// Goes to a value, unless it is on its way there already.
    mutating func move(to value: Value, animated: Bool) {
        guard value != target else { return }
        if animated { animate(to: value, Motion.timing) } else { wrappedValue = value }
    }
}
