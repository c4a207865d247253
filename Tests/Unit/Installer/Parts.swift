import Sheen

@testable import SheenLayers
@testable import SheenSplash
@testable import SheenText
@testable import SheenWidgets

/// What can be seen on a screen, with the pixels that each thing takes.
struct Parts {
    struct Part {
        let layer: Layer
        /// For a text, around its lines.
        let frame: Rect
        /// What the layers around it leave of that.
        let visible: Rect
        let isInDialog: Bool
        /// The kind of layer that it is in.
        let owner: String

        var fontSize: Double? { layer.text?.block.style.pixelSize }

        var label: Label? { layer as? Label }
        var pixelSize: Double { layer.text.map { $0.block.size.height / Double($0.block.lineCount) / 1.2 } ?? 0 }
        var name: String { "\(label.map { String($0.string.prefix(24)) } ?? "\(type(of: layer))") at \(frame)" }
    }

    private(set) var all: [Part] = []

    init(of screen: Screen) {
        screen.refresh()
        let endless = Rect(x: -1e6, y: -1e6, width: 2e6, height: 2e6)
        collect(screen.scene.root, on: screen, clip: endless, isInDialog: false, owner: "")
    }

    private mutating func collect(_ layer: Layer, on screen: Screen, clip: Rect, isInDialog: Bool, owner: String) {
        guard !layer.isHidden, layer.opacity > 0, var frame = screen.scene.root.frame(of: layer) else { return }
        frame = frame.scaled(by: screen.scale)
        let isLogo = layer is Logo || (layer as? PictureView)?.style.section == "logo"
        let isPicture = layer is ProgressBar || layer is Badge || layer is QRCode || isLogo
        if let text = layer.text, !text.block.bounds.isEmpty {
            let ink = text.block.bounds.rect
            frame = Rect(
                x: frame.x + text.frame.x * screen.scale + ink.x, y: frame.y + text.frame.y * screen.scale,
                width: ink.width,
                height: text.block.size.height)
        }
        let visible = frame.intersection(clip)
        if (isPicture || layer.text != nil) && !visible.isEmpty {
            all.append(Part(layer: layer, frame: frame, visible: visible, isInDialog: isInDialog, owner: owner))
        }
        guard !isPicture else { return }
        let inner = layer is ScrollView || layer is TextField || layer is EntryField ? visible : clip
        for sublayer in layer.sublayers {
            collect(
                sublayer, on: screen, clip: inner, isInDialog: isInDialog || layer is Dialog,
                owner: "\(type(of: layer))")
        }
    }
}

extension Rect {
    func intersection(_ other: Rect) -> Rect {
        let origin = Point(x: max(x, other.x), y: max(y, other.y))
        return Rect(
            x: origin.x, y: origin.y, width: min(maxX, other.maxX) - origin.x, height: min(maxY, other.maxY) - origin.y)
    }

    /// To a pixel, as edges are rounded.
    func holds(_ other: Rect) -> Bool {
        other.x >= x - 1.01 && other.y >= y - 1.01 && other.maxX <= maxX + 1.01 && other.maxY <= maxY + 1.01
    }
}
