import Sheen
import SheenModel
import SheenProtocol
import SheenSplash

extension SplashRunner {
    /// The check for missing characters covers only `checkedChoices` items of a list, and `checkedBytes` of each text.
    private static var checkedChoices: Int { 32 }
    private static var checkedBytes: Int { 8192 }

    /// The reply to `status`. Typed text is never in it.
    /// - Parameter listingKeyboard: For a trusted user, who is also told of the frames that typing has caused.
    package func status(listingKeyboard: Bool) -> JSON {
        update()
        if model.overlays.question != nil { views.first?.screen.refresh() }
        let page = model.splash
        let lines = page.lines(in: model.words, at: now)
        let showing = model.overlays.showing
        let overlayTexts = showing.flatMap {
            [$0.traits.title, $0.traits.text] + ($0.traits.choices ?? []).prefix(Self.checkedChoices)
        }
        let pageTexts =
            [lines.title, lines.message, lines.noteWithFigures] + page.checklistRows.map { $0.title + $0.detail }
        return JSON([
            "version": JSON(sheenVersion),
            "progress": JSON(page.progress.isKnown ? page.progress.target(at: now) * 100 : nil),
            "transfer": page.transfer(at: now)?.json ?? .null,
            "title": JSON(lines.title),
            "message": JSON(lines.message),
            "note": JSON(lines.noteWithFigures),
            "mode": JSON(page.mode.rawValue),
            "failed": .bool(page.failure != nil),
            "done": .bool(page.isDone),
            "notice": .bool(page.isNotice),
            "language": JSON(model.words.language.code),
            "values": model.values.json,
            "words": buttonWords,
            "steps": page.checklistRows.json,
            "buttons": .array((views.first?.keyButtons ?? []).map { Self.describe(button: $0.title, at: $0.frame) }),
            "frames": JSON(counter: listingKeyboard ? views.frameCount : views.framesOutsidePrompts),
            "kernels": JSON(Kernels.best.name),
            "displays": displaysAsJSON,
            "overlays": .array(showing.map { describe($0, listingKeyboard: listingKeyboard) }),
            "waiting": JSON(model.overlays.all.count - showing.count),
            "missing": .array(
                missingCharacters(in: pageTexts + theme.labels.map { viewState.fill($0.text) } + overlayTexts)),
        ])
    }

    var displaysAsJSON: JSON { .array(host.screens.map { Self.describe($0.display.info) }) }

    /// The translated titles that a script can use for its own buttons.
    private var buttonWords: JSON {
        let keys: [Words.Key] = [.ok, .cancel, .yes, .no, .proceed, .help, .extra]
        return .object(keys: keys.map { $0.rawValue }, values: keys.map { JSON(model.words[$0]) })
    }

    private func missingCharacters(in texts: [String]) -> [JSON] {
        (host.fonts?.missingCharacters(in: texts.map { $0.cut(toBytes: Self.checkedBytes, ending: "") }.joined())
            ?? []).map { JSON(String($0)) }
    }

    private func describe(_ overlay: Overlay, listingKeyboard: Bool) -> JSON {
        let placed = views.first?.buttons(of: overlay.serial, withKeyboard: listingKeyboard)
        let buttons =
            placed?.map { Self.describe(button: $0.title, at: $0.frame) }
            ?? overlay.buttons(in: model.words).map { Self.describe(button: $0, at: nil) }
        let detent = model.overlays.detent(of: overlay)?.rawValue
        return overlay.description.merging(JSON(["detent": JSON(detent), "buttons": .array(buttons)]))
    }

    private static func describe(button title: String, at frame: Rect?) -> JSON {
        func pixels(_ length: Double?) -> JSON { JSON(length?.rounded()) }
        return JSON([
            "title": JSON(title), "x": pixels(frame?.x), "y": pixels(frame?.y), "width": pixels(frame?.width),
            "height": pixels(frame?.height),
        ])
    }

    private static func describe(_ info: DisplayInfo) -> JSON {
        JSON([
            "name": JSON(info.name), "backend": JSON(info.backend), "width": JSON(info.uprightSize.width),
            "height": JSON(info.uprightSize.height), "format": JSON(info.glass.format.name),
            "rotation": JSON(info.glass.rotation.rawValue),
        ])
    }
}

extension Overlay {
    /// The fields that `status` and `events` both give for an overlay.
    var description: JSON { JSON(["id": JSON(id), "kind": JSON(traits.kind), "title": JSON(traits.title)]) }
}

extension [Checklist.Row] {
    var json: JSON {
        .array(
            map {
                JSON(["title": JSON($0.title), "state": JSON($0.state.rawValue), "detail": JSON($0.detail)])
            })
    }
}
