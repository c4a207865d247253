import SheenModel

/// Events that wait for the model. Views add to it, and so call nothing above them.
package final class EventQueue {
    /// Called when an event has been added. It must not take the event out, since a widget is still at work.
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
