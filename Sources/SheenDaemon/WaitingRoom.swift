import Sheen
import SheenProtocol

/// The replies that are not known yet, and what each is waiting for.
final class WaitingRoom {
    enum Reason: Equatable {
        case overlay(serial: Int64)
        case stillness
        case darkness
        case exit
    }

    private var waiting: [(reason: Reason, ticket: Ticket)] = []

    var isEmpty: Bool { waiting.isEmpty }

    func isAnyoneWaiting(for reason: Reason) -> Bool { waiting.contains { $0.reason == reason } }

    func ticket(for reason: Reason) -> Ticket {
        let ticket: Ticket = Ticket()
        waiting.append((reason, ticket))
        return ticket
    }

    /// Gives what the ticket was waiting for, if it still was.
    func remove(_ ticket: Ticket) -> Reason? {
        waiting.firstIndex { $0.ticket === ticket }.map { waiting.remove(at: $0).reason }
    }

    /// Replies to all who wait for that: with the outcome, or else with a plain `ok`.
    func end(_ reason: Reason, with outcome: Outcome? = nil) {
        let tickets: [Ticket] = waiting.filter { $0.reason == reason }.map { $0.ticket }
        waiting.removeAll { $0.reason == reason }
        for ticket in tickets {
            if let outcome { ticket.resolve(outcome) } else { ticket.resolve(.ok(nil)) }
        }
    }

    /// Replies to everyone. Questions are cancelled.
    func close() {
        while let reason = waiting.first?.reason {
            if case .overlay = reason { end(reason, with: .cancelled("the splash has ended")) } else { end(reason) }
        }
    }
}
