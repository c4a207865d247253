import SheenBehaviors
import SheenProtocol
import SheenValues

/// An alert, a list, a prompt or a sheet, with what all displays must agree on about it.
package struct Overlay: Equatable {
    package typealias Serial = Int64

    package let id: String
    /// Distinguishes this overlay from an earlier one with the same id.
    package let serial: Serial
    package let owner: UInt32
    /// A sheet's request is updated as a person moves or changes the sheet.
    package internal(set) var request: OverlayRequest
    package internal(set) var deadline: Double?
    /// When the idle timeout closes the overlay. Each key or touch postpones it.
    var idleDeadline: Double?
    /// How many requests have said that the last answer was wrong.
    package internal(set) var errorCount: Int = 0
    package internal(set) var behavior: Behavior
    /// Indexed by the raw value of ``ScrollArea``.
    var scrollPositions: [ScrollPosition] = ScrollArea.allCases.map { _ in ScrollPosition() }

    init(_ request: OverlayRequest, id: String, serial: Serial, owner: UInt32, deadline: Double?) {
        self.request = request
        self.id = id
        self.serial = serial
        self.owner = owner
        self.deadline = deadline
        behavior = Behavior(for: request)
    }

    package var traits: OverlayTraits { request.traits }
    package var isSheet: Bool { if case .sheet = request { true } else { false } }

    package var isPrompt: Bool { if case .prompt = request { true } else { false } }
    var expiry: Double? { [deadline, idleDeadline].compactMap { $0 }.min() }

    /// The titles of an alert's buttons.
    package func buttons(in words: Words) -> [String] {
        guard case .alert(let alert) = request else { return [] }
        return alert.buttons.isEmpty ? [words[.ok]] : alert.buttons
    }

    mutating func renewIdleDeadline(at now: Double) { idleDeadline = traits.idleTimeout.map { now + $0 } }

    package func position(of area: ScrollArea) -> ScrollPosition { scrollPositions[area.rawValue] }

    /// Makes every scroll area show the focus. Called when the focus has moved.
    mutating func scrollToFocus() {
        for index in scrollPositions.indices { scrollPositions[index].showsFocus = true }
    }

    /// Applies a new request from the owner with the same id. Returns false if the request is for another kind of
    /// overlay.
    mutating func update(with newRequest: OverlayRequest) -> Bool {
        switch (request, newRequest, behavior) {
        case (.alert(let old), .alert(var new), .alert(var alert)):
            new.isDetached = new.isDetached || old.isDetached
            request = .alert(new)
            alert.update(new.roles)
            behavior = .alert(alert)
            let hasSameButtons = new.buttons == old.buttons && new.destructiveButtons == old.destructiveButtons
            if !hasSameButtons || new.roles.harmless != old.roles.harmless { startAfresh() }
        case (.list(let old), .list(var new), .list(let list)) where new.isMultiple == old.isMultiple:
            new.isDetached = new.isDetached || old.isDetached
            request = .list(new)
            if new.defaults != old.defaults {
                startAfresh()
            } else if new.items != old.items || new.buttons != old.buttons {
                behavior = .list(list.following(from: old, to: new))
            }
        case (.prompt(let old), .prompt(let new), .prompt(var prompt))
        where new.isSecret == old.isSecret && new.takesOnlyDigits == old.takesOnlyDigits:
            request = newRequest
            prompt.buttons = new.buttons.all
            behavior = .prompt(prompt)
        case (.sheet(let old), .sheet(var new), _):
            new.detent = new.detent ?? old.detent
            request = .sheet(new)
            if new.showsLog != old.showsLog || new.isPlayground != old.isPlayground {
                scrollPositions = scrollPositions.map { _ in ScrollPosition() }
                startAfresh()
            }
        default:
            return false
        }
        return true
    }

    private mutating func startAfresh() {
        behavior = Behavior(for: request)
        scrollToFocus()
    }
}
