import SheenBase
import SheenValues

/// A panel that rises from the bottom of the screen.
public struct SheetRequest: Equatable, Sendable {
    /// A name of 1 to 255 bytes, by which it can be changed or dismissed. With none, the daemon gives it one.
    public var id: String?
    /// The bold first line.
    public var title: String
    /// The text under the title, which scrolls.
    public var text: String = ""
    /// Whether it shows the details, the lines that `log` has added.
    public var showsLog: Bool = false
    /// Whether it has controls that change the sheet itself.
    public var isPlayground: Bool = false
    /// The height that it rests at. With none, a new sheet is at medium and an open one stays where it is.
    public var detent: SheetDetent?
    /// The radius of the top corners, from 0 to 60 points. By default it is the theme's.
    public var radius: Double?
    /// Its background: one colour, or up to 32 for a gradient. With none, it is the theme's.
    public var colors: [Color] = []
    /// The gradient's direction in degrees, as in CSS.
    public var angle: Double?
    /// Whether the handle at its top shows.
    public var showsGrabber: Bool = true
    /// Whether what is behind it stays bright and usable at the medium detent.
    public var isUndimmed: Bool = false
    /// Whether it keeps its detents on a short, wide screen, which it would otherwise fill.
    public var isEdgeAttached: Bool = false
    /// Up to 512 bytes to show as a QR code.
    public var qrText: String?

    /// A sheet with only a title.
    public init(_ title: String) { self.title = title }
}

extension SheetRequest {
    static var syntax: [Syntax.Part] {
        [
            .word("TITLE"), .optionalWord("TEXT"), .flag("log"), .flag("playground"),
            .option("detent", value: "medium|large"), .option("radius", value: "N"), .option("colors", value: "A,B,…"),
            .option("angle", value: "DEG"), .flag("no-grabber"), .flag("undimmed"), .flag("edge-attached"),
            .option("qr", value: "TEXT"), .option("id", value: "NAME"),
        ]
    }

    init(_ arguments: Arguments) throws(Refusal) {
        self.init(arguments.positional[0].printable)
        id = try arguments.id()
        text = arguments.positional.dropFirst().first?.printable ?? ""
        showsLog = arguments.has("log")
        isPlayground = arguments.has("playground")
        if let name = arguments["detent"] { detent = try SheetDetent(named: name) }
        qrText = try arguments.qrText()
        radius = try arguments.number("radius", in: Limit.sheetRadii)
        angle = try arguments.number("angle", in: -360...360)
        if let list = arguments["colors"] { colors = try Self.colors(in: list) }
        showsGrabber = !arguments.has("no-grabber")
        isUndimmed = arguments.has("undimmed")
        isEdgeAttached = arguments.has("edge-attached")
    }

    var fields: [Field] {
        let colorList = colors.isEmpty ? nil : colors.map { $0.text }.joined(separator: ",")
        return [
            .text(title), .text(text), .flag("log", showsLog), .flag("playground", isPlayground),
            .option("detent", detent?.rawValue), .option("radius", radius), .option("angle", angle),
            .option("colors", colorList), .flag("no-grabber", !showsGrabber), .flag("undimmed", isUndimmed),
            .flag("edge-attached", isEdgeAttached), .option("qr", qrText), .option("id", id),
        ]
    }

    var traits: OverlayTraits { OverlayTraits(kind: "sheet", role: .sheet, id: id, title: title, text: text) }

    private static func colors(in list: String) throws(Refusal) -> [Color] {
        var colors: [Color] = []
        for name in list.pieces(separatedBy: ",") {
            guard let color = Color(name.trimmed) else {
                throw Refusal(.badArgument, "\(name.excerpt) is not a colour; write #rgb, #rrggbb or #rrggbbaa")
            }
            guard colors.count < Limit.gradientColors else {
                throw Refusal(.limit, "a gradient has at most \(Limit.gradientColors) colours")
            }
            colors.append(color)
        }
        return colors
    }
}
