/// An alert, a prompt or a sheet, with what all displays must agree on about it.
package struct Overlay: Equatable {
    package typealias Serial = Int64

    package let id: String
    /// Tells it from an earlier overlay with the same id.
    package let serial: Serial
    var owner: UInt32
    /// A sheet's follows what a person does to it.
    package internal(set) var request: OverlayRequest
    package internal(set) var deadline: Double?
    package internal(set) var interaction: Interaction

    init(_ request: OverlayRequest, id: String, serial: Serial, owner: UInt32, deadline: Double?) {
        self.request = request
        self.id = id
        self.serial = serial
        self.owner = owner
        self.deadline = deadline
        interaction = Interaction(focus: request.traits.defaultChoice)
    }

    package var traits: OverlayTraits { request.traits }
    package var isSheet: Bool { traits.role == .sheet }

    /// The titles of its buttons. There are none unless it is answered by a choice.
    package func choices(in words: Words) -> [String] { traits.choices.map { $0.isEmpty ? [words[.ok]] : $0 } ?? [] }

    /// Takes a request that has repeated its id. False if that is of another kind.
    mutating func update(with newRequest: OverlayRequest, by user: UInt32) -> Bool {
        switch (request, newRequest) {
        case (.alert(let old), .alert(var new)):
            new.isDetached = new.isDetached || (old.isDetached && user == owner)
            if new.buttons != old.buttons || new.defaultButton != old.defaultButton {
                interaction.moveFocus(to: new.defaultButton ?? 1)
            }
            request = .alert(new)
        case (.prompt(let old), .prompt(let new)) where new.isSecret == old.isSecret:
            request = newRequest
        case (.sheet(let old), .sheet(var new)):
            new.detent = new.detent ?? old.detent
            if new.showsLog != old.showsLog || new.isPlayground != old.isPlayground { interaction = Interaction() }
            request = .sheet(new)
        default:
            return false
        }
        // Whoever asks a question must be the only one who can change it, or its answer could be forged.
        if !isSheet { owner = user }
        return true
    }
}

/// What a person has done to an overlay so far, typed text aside.
package struct Interaction: Equatable {
    /// The button or control with the focus, from 1.
    package internal(set) var focus: Int?
    package internal(set) var keyboardPage: KeyboardPage = .lower
    /// By the areas' raw values.
    var scrollPositions: [ScrollPosition] = ScrollArea.allCases.map { _ in ScrollPosition() }

    package func position(of area: ScrollArea) -> ScrollPosition { scrollPositions[area.rawValue] }

    mutating func moveFocus(to newFocus: Int) {
        focus = newFocus
        for index in scrollPositions.indices { scrollPositions[index].showsFocus = true }
    }
}

/// The parts of an overlay that scroll by themselves.
package enum ScrollArea: Int, CaseIterable {
    case body, buttons
}

/// How an overlay ended.
package enum Outcome: Equatable {
    case chosen(index: Int, title: String, timedOut: Bool)
    /// With the text that has been typed into that prompt.
    case submitted(Overlay.Serial)
    /// The person would not answer.
    case declined
    case cancelled(String)

    /// As a reply gives it.
    package var choice: JSON? {
        guard case .chosen(let index, let title, let timedOut) = self else { return nil }
        return JSON(["index": JSON(index), "title": JSON(title), "by": JSON(timedOut ? "timeout" : "user")])
    }
}
