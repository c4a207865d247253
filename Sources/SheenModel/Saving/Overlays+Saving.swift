import SheenBase
import SheenBehaviors
import SheenProtocol
import SheenValues

extension Overlays {
    var saved: JSON {
        JSON([
            "open": .array(lasting.map { $0.saved }), "answered": .array(answers.all.map { $0.saved }),
            "lastSerial": JSON(counter: lastSerial),
        ])
    }

    init(saved json: JSON) {
        // A state that was saved is restored whole, whatever the limit on its text.
        for entry in json["answered"].elements { answers.add(Answer(saved: entry), withinBytes: .max) }
        for entry in json["open"].elements {
            // An overlay that a later version wrote may be of a kind that this one does not know.
            guard let overlay = Overlay(saved: entry, after: lastSerial), own(overlay.id, of: overlay.owner) == nil,
                (try? checkCount(for: overlay.request, of: overlay.owner)) != nil
            else { continue }
            all.append(overlay)
            lastSerial = overlay.serial
        }
        lastSerial = max(lastSerial, json["lastSerial"].counter ?? 0)
    }
}

extension Overlay {
    /// Its request is written as the command that would open it, so a new kind of overlay needs nothing here.
    fileprivate var saved: JSON {
        JSON([
            "id": JSON(id), "serial": JSON(counter: serial), "owner": JSON(Double(owner)),
            "command": JSON(Command.open(request).line), "deadline": JSON(deadline), "idleDeadline": JSON(idleDeadline),
            "scroll": .array(scrollPositions.map { $0.saved }),
        ]).merging(behavior.saved)
    }

    fileprivate init?(saved json: JSON, after lastSerial: Serial) {
        guard let id = json["id"].string, let line = json["command"].string,
            case .open(let request)? = try? Command.parse(line: Array(line.utf8)), request.traits.role != .question
        else { return nil }
        let serial = max(lastSerial + 1, json["serial"].counter ?? 0)
        self.init(request, id: id, serial: serial, owner: json["owner"].user, deadline: json["deadline"].number)
        idleDeadline = json["idleDeadline"].number
        behavior.restore(from: json, of: request)
        for (index, entry) in zip(scrollPositions.indices, json["scroll"].elements) {
            scrollPositions[index] = ScrollPosition(saved: entry)
        }
    }
}

// A prompt is never detached, so its behaviour is not saved.
extension Behavior {
    fileprivate var saved: JSON {
        func focus(_ place: Int?) -> JSON { JSON(["focus": JSON(place.map { Double($0) })]) }
        switch self {
        case .alert(let alert): return focus(alert.focus)
        case .sheet(let sheet, let control): return focus(PlaygroundControl.place(of: control, on: sheet))
        case .list(let list):
            return JSON([
                "focus": JSON(list.focus), "row": JSON(list.currentRow), "ticks": .array(list.ticks.map { JSON($0) }),
                "movedFocus": .bool(list.hasMovedFocus), "typed": .bool(list.hasUsedSpace),
            ])
        case .prompt: return JSON([:])
        }
    }

    fileprivate mutating func restore(from json: JSON, of request: OverlayRequest) {
        let focus = json["focus"].integer
        switch (request, self) {
        case (_, .alert(let alert)): self = .alert(AlertBehavior(alert.roles, focus: focus))
        case (.sheet, _): self = .sheet(focusAt: focus)
        case (.list(let request), .list(var list)):
            list.currentRow = json["row"].integer ?? 1
            list.focus = focus ?? 1
            list.ticks = json["ticks"].elements.compactMap { $0.integer }.filter {
                request.items.indices.contains($0 - 1)
            }
            list.hasMovedFocus = json["movedFocus"].isTrue
            list.hasUsedSpace = json["typed"].isTrue
            self = .list(list)
        default: break
        }
    }
}

extension ScrollPosition {
    fileprivate var saved: JSON {
        JSON(["offset": JSON(offset), "droppedLines": JSON(counter: droppedLines), "showsFocus": .bool(showsFocus)])
    }

    fileprivate init(saved json: JSON) {
        self.init(
            offset: json["offset"].number, droppedLines: json["droppedLines"].counter ?? 0,
            showsFocus: json["showsFocus"].isTrue)
    }
}

extension Answer {
    fileprivate var saved: JSON {
        JSON([
            "id": JSON(id), "owner": JSON(Double(owner)), "choice": outcome.choice ?? .null,
            "reason": JSON(outcome.refusal?.description), "unread": .bool(isUnread),
        ])
    }

    fileprivate init(saved json: JSON) {
        let choice = json["choice"]
        let timedOut = choice["by"].string == "timeout"
        id = json["id"].string ?? ""
        owner = json["owner"].user
        isUnread = json["unread"].isTrue
        if let index = choice["index"].integer {
            let chosen = Choice(index: index, title: choice["title"].string ?? "", bytes: choice["bytes"].string)
            outcome = .chosen(chosen, timedOut: timedOut, isCancel: choice["cancelled"].isTrue)
        } else if case .array(let indices) = choice["indices"] {
            let (titles, bytes) = (choice["titles"].elements, choice["bytes"].elements)
            let ticked = (0..<min(indices.count, titles.count)).map {
                Choice(
                    index: indices[$0].integer ?? 0, title: titles[$0].string ?? "",
                    bytes: bytes.dropFirst($0).first?.string)
            }
            let state = Outcome.ticked(ticked, timedOut: timedOut)
            outcome =
                choice["button"].integer.map { .extraButton($0, state, current: choice["current"].integer) } ?? state
        } else if let number = choice["button"].integer {
            outcome = .extraButton(number, .declined)
        } else {
            let reason = json["reason"].string ?? "it was dismissed"
            outcome = reason == Cancellation.declined.rawValue ? .declined : .cancelled(reason)
        }
    }
}

extension JSON {
    /// The value as a user id, or root's if it is not a valid id.
    fileprivate var user: UInt32 { number.flatMap { UInt32(exactly: $0) } ?? 0 }
}
