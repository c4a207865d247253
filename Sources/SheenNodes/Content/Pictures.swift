// swift-format-ignore-file: AlwaysUseLowerCamelCase

import SheenBase
import SheenRaster
import SheenSystem
import SheenWidgets

/// A picture from a PNG, JPEG, GIF or SVG file. With `.contain` it keeps its own size, and otherwise it grows.
///
/// A file that cannot be read is named in the log, and leaves its room empty.
public func Photo(_ path: String, fit: ImageView.Fit = .contain) -> Node {
    let photo = Node { context in
        let screen = context.scope.screen
        let view: ImageView = context.layer {
            let view = ImageView()
            do throws(SheenError) { try view.show(file: path) } catch { screen?.problems?.report(error.description) }
            return view
        }
        context.show(view, fit: fit)
    }
    return Node(group: [photo.id(path)])
}

/// A picture from memory. With `.contain` it keeps its own size, and otherwise it grows.
public func Photo(_ image: Image, fit: ImageView.Fit = .contain) -> Node {
    Node { context in
        let (view, shown) = (context.layer { ImageView(image) }, context.state { image })
        if shown.wrappedValue !== image { view.show(image) }
        shown.wrappedValue = image
        context.show(view, fit: fit)
    }
}

/// A QR code for a text, so many points wide. By default that is as the theme says.
public func QR(_ text: String, side: Double? = nil) -> Node {
    Node { context in
        let code = context.layer { QRCode() }
        (code.string, code.side) = (text, side ?? context.look.theme.code.size)
    }
}

extension NodeContext {
    fileprivate mutating func show(_ view: ImageView, fit: ImageView.Fit) {
        view.fit = fit
        growth = fit == .contain || fit == .center ? [] : .both
    }
}
