import SheenModel

/// Events that wait for the model. Views add to this queue, so they never call the runner or the model directly.
package final class EventQueue {
    /// Called when an event has been added. It must not dequeue the event, since a widget is still handling its input.
    package var onAdd: (() -> Void)?

    private var events: [Event] = []

    package init() {}

    package var isEmpty: Bool { events.isEmpty }

    package func add(_ event: Event) {
        events.append(event)
        onAdd?()
    }

    package func next() -> Event? { events.isEmpty ? nil : events.removeFirst() }
}
