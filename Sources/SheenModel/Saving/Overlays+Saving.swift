extension Overlays {
    var saved: JSON {
        JSON([
            "open": .array(all.map { $0.saved }), "answered": .array(answers.all.map { $0.saved }),
            "lastSerial": JSON(counter: lastSerial),
        ])
    }

    init(saved json: JSON) {
        for entry in json["answered"].elements { answers.add(Answers.Answer(saved: entry)) }
        for entry in json["open"].elements {
            // An overlay that a later version wrote may be of a kind that this one does not know.
            guard let overlay = Overlay(saved: entry, after: lastSerial), !isInUse(overlay.id),
                (try? checkRoom(for: overlay.request)) != nil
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
    fileprivate var saved: JSON {
        let lineKey = traits.role == .question ? "attached" : "command"
        return JSON([
            "id": JSON(id), "serial": JSON(counter: serial), "owner": JSON(Double(owner)),
            lineKey: JSON(Command.open(request).line), "deadline": JSON(deadline),
            "focus": JSON(interaction.focus.map { Double($0) }),
            "keyboard": JSON(interaction.keyboardPage.rawValue),
            "scroll": .array(interaction.scrollPositions.map { $0.saved }),
        ])
    }

    fileprivate init?(saved json: JSON, after lastSerial: Serial) {
        guard let id = json["id"].string, let line = json["command"].string ?? json["attached"].string,
            case .open(let request)? = try? Command.parse(line: Array(line.utf8))
        else { return nil }
        let serial = max(lastSerial + 1, json["serial"].counter ?? 0)
        self.init(request, id: id, serial: serial, owner: json["owner"].user, deadline: json["deadline"].number)
        // Version 0.1.0 wrote no serial number, and a focus even for a sheet that had none.
        if json["serial"] != .null || !isSheet {
            let count = traits.choices.map { max(1, $0.count) } ?? PlaygroundControl.allCases.count
            interaction.focus = json["focus"].integer?.clamped(to: 1...count)
        }
        interaction.keyboardPage = json["keyboard"].string.flatMap { KeyboardPage(rawValue: $0) } ?? .lower
        for (index, entry) in zip(interaction.scrollPositions.indices, json["scroll"].elements) {
            interaction.scrollPositions[index] = ScrollPosition(saved: entry)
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

extension Answers.Answer {
    fileprivate var saved: JSON {
        let reason: String? = if case .cancelled(let reason) = outcome { reason } else { nil }
        return JSON([
            "id": JSON(id), "owner": JSON(Double(owner)), "choice": outcome.choice ?? .null, "reason": JSON(reason),
        ])
    }

    fileprivate init(saved json: JSON) {
        let choice = json["choice"]
        let chosen: Outcome? = choice["index"].integer.map {
            .chosen(index: $0, title: choice["title"].string ?? "", timedOut: choice["by"].string == "timeout")
        }
        id = json["id"].string ?? ""
        owner = json["owner"].user
        outcome = chosen ?? .cancelled(json["reason"].string ?? "it was dismissed")
    }
}

extension JSON {
    /// Root, if it is no user's id.
    fileprivate var user: UInt32 { number.flatMap { UInt32(exactly: $0) } ?? 0 }
}
