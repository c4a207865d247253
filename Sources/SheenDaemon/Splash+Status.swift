import Sheen
import SheenProtocol

/// The version of this release.
package var sheenVersion: String { "0.1.0" }

extension Splash {
    /// The reply to `status`. Typed text is never in it.
    package var status: JSON {
        let lines: (title: String, message: String, note: String) = state.lines(in: theme.words, at: now)
        if state.overlays.question != nil { views.first?.screen.refresh() }
        let showing: [Overlay] = state.overlays.showing
        return JSON([
            "version": JSON(sheenVersion),
            "progress": JSON(state.progress.isPulsing ? nil : state.progress.target(at: now) * 100),
            "title": JSON(lines.title), "message": JSON(lines.message), "note": JSON(lines.note),
            "mode": JSON(state.mode.rawValue), "failed": .bool(state.failure != nil),
            "frames": JSON(Double(application.screens.reduce(pastFrames) { $0 + $1.frameCount })),
            "kernels": JSON(Kernels.best.name),
            "displays": .array(application.screens.map { Self.describe($0.display.info) }),
            "overlays": .array(showing.map { describe($0) }),
            "waiting": JSON(state.overlays.all.count - showing.count),
            "missing": .array(
                missingCharacters(in: [lines.title, lines.message, lines.note] + showing.flatMap { $0.texts })),
        ])
    }

    private func missingCharacters(in texts: [String]) -> [JSON] {
        (application.fonts?.missingCharacters(in: texts.joined()) ?? []).map { JSON(String($0)) }
    }

    private static func describe(_ info: DisplayInfo) -> JSON {
        JSON([
            "name": JSON(info.name), "backend": JSON(info.backend), "width": JSON(info.uprightSize.width),
            "height": JSON(info.uprightSize.height),
            "format": JSON(info.format.name), "rotation": JSON(info.rotation.rawValue),
        ])
    }

    private func describe(_ overlay: Overlay) -> JSON {
        var placed: [(title: String, frame: Rect?)] =
            views.first?.buttons(of: overlay).map { ($0.title, $0.frame) } ?? []
        var (title, detent): (String, Sheet.Detent?) = ("", nil)
        switch overlay.content {
        case .alert(let request, _):
            title = request.title
            if placed.isEmpty {
                placed = (request.buttons.isEmpty ? [theme.words[.ok]] : request.buttons).map { ($0, nil) }
            }
        case .prompt(let request, _):
            title = request.title
        case .sheet(let request):
            // A sheet under another is held at large.
            (title, detent) = (
                request.title, overlay.serial == state.overlays.sheets.last?.serial ? request.detent ?? .medium : .large
            )
        }
        let buttons: [JSON] = placed.map { title, frame in
            func pixels(_ length: Double?) -> JSON { JSON(length?.rounded()) }
            return JSON([
                "title": JSON(title), "x": pixels(frame?.x), "y": pixels(frame?.y), "width": pixels(frame?.width),
                "height": pixels(frame?.height),
            ])
        }
        return JSON([
            "id": JSON(overlay.id), "kind": JSON(overlay.kind), "title": JSON(title), "detent": JSON(detent?.rawValue),
            "buttons": .array(buttons),
        ])
    }
}
