import Sheen

// The colours and text styles that the scenes share.

extension Color {
    static var paper: Color { Color(hex: 0xE4E8EE) }
    static var ink: Color { Color(hex: 0x14161B) }
    static var faintInk: Color { Color(hex: 0x5C6676) }
    static var outline: Color { Color(hex: 0xB8C0CC) }
    static var accent: Color { Color(hex: 0x007AFF) }

    /// A colour that is far from those of the frames and the items next to it.
    static func changing(frame: Int, item: Int = 0) -> Color {
        Color(hex: (UInt32(truncatingIfNeeded: 7 * frame + 13 * item + 1) &* 0x9E3779) & 0xFFFFFF)
    }
}

extension Theme {
    /// A light theme without gloss, which other toolkits can draw too.
    static var plain: Theme {
        var theme = Theme.default
        theme.background.colors = [.paper]
        theme.title.color = .ink
        theme.list.rowHeight = 64
        theme.list.textSize = 22
        theme.list.detailSize = 16
        theme.list.cornerRadius = 0
        theme.bar.trackColor = .outline
        theme.bar.borderWidth = 0
        theme.bar.shadowColor = .clear
        theme.bar.shimmers = false
        theme.bar.gloss = 0
        theme.bar.shading = 0
        return theme
    }
}

func label(_ text: String, size: Int, color: Color = .ink, weight: FontWeight = .regular) -> Label {
    Label(text, style: TextStyle(size: Double(size), color: color, weight: weight))
}
