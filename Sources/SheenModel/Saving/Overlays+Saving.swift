extension Overlays {
    /// - Parameter open: What each of the open ones saves.
    func saved(with open: [JSON]) -> JSON {
        JSON([
            "open": .array(open), "answered": .array(answers.all.map { $0.saved }),
            "lastSerial": JSON(counter: lastSerial),
        ])
    }

    init(saved json: JSON) {
        for entry in json["answered"].elements { answers.add(Answer(saved: entry)) }
        for entry in json["open"].elements {
            // An overlay that a later version wrote may be of a kind that this one does not know.
            guard let overlay = Overlay(saved: entry, after: lastSerial), own(overlay.id, of: overlay.owner) == nil,
                (try? checkOwnRoom(for: overlay.request, of: overlay.owner, replacing: nil)) != nil
            else { continue }
            all.append(overlay)
            lastSerial = overlay.serial
        }
        lastSerial = max(lastSerial, json["lastSerial"].counter ?? 0)
    }
}

extension Overlay {
    /// Its request is written as the command that would open it, so a new kind of overlay needs nothing here.
    ///
    /// Version 0.1.0 opens every `command`, so a question that ends with its asker's connection goes by another name.
    var saved: JSON {
        let lineKey = traits.role == .question ? "attached" : "command"
        return JSON([
            "id": JSON(id), "serial": JSON(counter: serial), "owner": JSON(Double(owner)),
            lineKey: JSON(Command.open(request).line), "deadline": JSON(deadline),
            "idleDeadline": JSON(idleDeadline), "errors": JSON(errorCount),
            // The key that has the focus on a prompt's keyboard would give a secret away.
        ]).merging((isPrompt ? Interaction() : interaction).saved)
    }

    fileprivate init?(saved json: JSON, after lastSerial: Serial) {
        guard let id = json["id"].string, let line = json["command"].string ?? json["attached"].string,
            case .open(let request)? = try? Command.parse(line: Array(line.utf8))
        else { return nil }
        let serial = max(lastSerial + 1, json["serial"].counter ?? 0)
        self.init(request, id: id, serial: serial, owner: json["owner"].user, deadline: json["deadline"].number)
        idleDeadline = json["idleDeadline"].number
        errorCount = json["errors"].integer ?? 0
        interaction = Interaction(saved: json, for: request)
        // Version 0.1.0 wrote no serial number, and a focus even for a sheet that had none.
        if json["serial"] == .null && isSheet { interaction.focus = nil }
    }
}

extension Interaction {
    fileprivate var saved: JSON {
        JSON([
            "focus": JSON(focus.map { Double($0) }), "movedFocus": .bool(hasMovedFocus), "typed": .bool(hasTyped),
            "row": JSON(lastRow.map { Double($0) }),
            "ticks": .array(ticks.map { JSON($0) }), "keyboard": keyboardPage.saved, "revealed": .bool(isRevealed),
            "scroll": .array(scrollPositions.map { $0.saved }),
        ])
    }

    fileprivate init(saved json: JSON, for request: OverlayRequest) {
        let focusCount =
            switch request {
            case .alert(let alert): max(1, alert.buttons.count)
            case .list(let list): list.focusCount
            case .prompt: Int.max
            case .sheet: PlaygroundControl.allCases.count
            }
        focus = json["focus"].integer?.clamped(to: 1...focusCount)
        hasMovedFocus = json["movedFocus"].isTrue
        hasTyped = json["typed"].isTrue
        let itemCount = request.traits.choices?.count ?? 0
        ticks = json["ticks"].elements.compactMap { $0.integer }.filter { $0 >= 1 && $0 <= itemCount }
        lastRow = json["row"].integer
        keyboardPage = KeyboardPage(saved: json["keyboard"])
        isRevealed = json["revealed"].isTrue
        for (index, entry) in zip(scrollPositions.indices, json["scroll"].elements) {
            scrollPositions[index] = ScrollPosition(saved: entry)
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
    /// Root, if it is no user's id.
    fileprivate var user: UInt32 { number.flatMap { UInt32(exactly: $0) } ?? 0 }
}
