import SheenBase
import SheenSystem
import SheenValues

/// What a script's calls to Plymouth would put on a screen of one size, during a boot.
final class ScriptScene {
    private static var mostSprites: Int { 200 }
    private static var placingCalls: [String] { ["SetX", "SetY", "SetPosition"] }

    let screen: Size
    let draft: ThemeDraft
    private(set) var sprites: [ScriptValue.Sprite] = []
    /// The background's colour at the top, as 0xRRGGBBAA.
    private(set) var topColor: UInt32 = 0xFF
    private(set) var bottomColor: UInt32 = 0xFF
    private(set) var refreshRate: Double = 50
    /// The callback for when no question shows, which is where scripts hide their dialogs.
    private(set) var onNormal: ScriptValue = .unknown
    private(set) var onRefresh: ScriptValue = .unknown
    private(set) var onProgress: ScriptValue = .unknown

    /// Whether the script has placed a sprite that the reader could not identify.
    private(set) var hasLostTrack: Bool = false

    /// The last counter that the statement being read has used as an index or in a text.
    var counter: ScriptValue.Counter?
    /// Whether the code being read is sure to run. False under a condition that is not known.
    var isCertain: Bool = true
    /// Whether the code being read is a callback.
    var isAnimating: Bool = false

    private let theme: PlymouthTheme

    init(_ screen: Size, of theme: PlymouthTheme, draft: ThemeDraft) {
        self.screen = screen
        self.theme = theme
        self.draft = draft
    }

    /// Frames that a callback picks by a counter play at that counter's pace.
    func paced(_ value: ScriptValue) -> ScriptValue {
        guard isAnimating, let counter, case .picture(var picture) = value else { return value }
        picture.pace = counter
        let count = Int(rounding: counter.most - counter.least) + 1
        if count > 1 { picture.paths = Array(picture.paths.prefix(count)) }
        return .picture(picture)
    }

    func call(_ name: String, on receiver: ScriptValue, _ arguments: [ScriptValue], at origin: Int) -> ScriptValue {
        let given = arguments + Array(repeating: .unknown, count: 4)
        if case .picture(let picture) = receiver { return call(name, on: picture, given) }
        if case .sprite(let sprite) = receiver { return call(name, on: sprite, given) }
        switch name.after("SpriteWindow") ?? name {
        case "Image", "ImageNew": if case .text(let file) = given[0] { return load(file) }
        case "Sprite", "SpriteNew":
            let sprite = ScriptValue.Sprite(origin: origin)
            _ = call("SetImage", on: sprite, given)
            if sprites.count < Self.mostSprites { sprites.append(sprite) }
            return .sprite(sprite)
        // The longer names are not Plymouth's, but many themes define them.
        case "GetWidth", "GetMaxWidth": return .number(screen.width)
        case "GetHeight", "GetMaxHeight": return .number(screen.height)
        case "GetX", "GetY": return .number(0)
        case "GetMode":
            draft.omit("The script's look for a boot is used for shutdowns and updates too.")
            return .text("boot")
        case "Int": return given[0]
        case "Min", "Max": return given[0].applying(name, given[1])
        case "Text": draft.omit("The script's own texts are left out.")
        case "SetBackgroundTopColor": topColor = color(given) ?? topColor
        case "SetBackgroundBottomColor": bottomColor = color(given) ?? bottomColor
        case "SetRefreshRate": refreshRate = given[0].number ?? refreshRate
        case "SetDisplayNormalFunction": onNormal = given[0]
        case "SetRefreshFunction": onRefresh = given[0]
        case "SetBootProgressFunction": onProgress = given[0]
        case let method where Self.placingCalls.contains(method): hasLostTrack = true
        default:
            // Old scripts write SpriteSetX(sprite, x) for sprite.SetX(x).
            guard let method = name.after("Sprite") ?? name.after("Image"), !arguments.isEmpty else { break }
            if case .picture(let picture) = given[0] { return call(method, on: picture, Array(given.dropFirst())) }
            if case .sprite(let sprite) = given[0] { return call(method, on: sprite, Array(given.dropFirst())) }
            if Self.placingCalls.contains(method) { hasLostTrack = true }
        }
        return .unknown
    }

    private func call(_ name: String, on picture: ScriptValue.Picture, _ given: [ScriptValue]) -> ScriptValue {
        var picture = picture
        switch name {
        case "GetWidth": return .number(picture.size.width)
        case "GetHeight": return .number(picture.size.height)
        case "Rotate": draft.omit("Pictures that the script turns stand still.")
        case "Crop" where given[2].number == nil: return call("Scale", on: picture, [given[2], given[3]])
        case "Scale":
            var width = given[0].number
            if case .counter(let counter) = given[0], counter.followsProgress {
                picture.isBar = true
                width = counter.step
            }
            guard let width, let height = given[1].number else { return .unknown }
            picture.size = Size(width: width, height: height)
        default: return .unknown
        }
        return .picture(picture)
    }

    private func call(_ name: String, on sprite: ScriptValue.Sprite, _ given: [ScriptValue]) -> ScriptValue {
        func place(_ old: Double?, _ new: ScriptValue) -> Double? {
            sprite.isPlaced = true
            guard isAnimating, new.number != old, old != 0, old != nil else { return new.number }
            if sprite.picture != nil { draft.omit("Pictures that the script moves stand still.") }
            return old
        }
        switch name {
        case "GetX": return sprite.x.map { .number($0) } ?? .unknown
        case "GetY": return sprite.y.map { .number($0) } ?? .unknown
        case "SetX": sprite.x = place(sprite.x, given[0])
        case "SetY": sprite.y = place(sprite.y, given[0])
        case "SetZ": sprite.z = given[0].number ?? sprite.z
        case "SetPosition":
            sprite.x = place(sprite.x, given[0])
            sprite.y = place(sprite.y, given[1])
            sprite.z = given[2].number ?? sprite.z
        case "SetOpacity":
            if given[0].number == nil { draft.omit("Pictures that the script fades are opaque.") }
            // A sprite that may show at some time is shown.
            sprite.opacity = max(given[0].number ?? 1, isCertain ? 0 : sprite.opacity)
        case "SetImage":
            guard case .picture(let picture) = given[0] else { break }
            if picture.paths.count > 1 || sprite.picture?.paths.count ?? 1 == 1 { sprite.picture = picture }
        default: break
        }
        return .unknown
    }

    private func color(_ given: [ScriptValue]) -> UInt32? {
        var color: UInt32 = 0
        for channel in given.prefix(3) {
            guard let level = channel.number else {
                draft.omit("A background colour that the script works out is left out.")
                return nil
            }
            color = color << 8 | UInt32(level.clamped(to: 0...1) * 255)
        }
        return color << 8 | 0xFF
    }

    private func load(_ name: String) -> ScriptValue {
        let logo = (theme.root ?? "") + "/usr/share/plymouth/debian-logo.png"
        let paths = frames(named: name) ?? [name == "special://logo" ? logo : theme.imageFolder + "/" + name]
        if paths.isEmpty { draft.omit("No files were found for the frames \(name.excerpt).") }
        guard let first = paths.first, let size = draft.measure(first) else { return .unknown }
        return paced(.picture(ScriptValue.Picture(paths: paths, size: size)))
    }

    /// The files with a number for the name's unknown part, in numerical order. Nil if the whole name is known.
    private func frames(named name: String) -> [String]? {
        let pieces = name.pieces(separatedBy: "*")
        guard pieces.count > 1, let suffix = pieces.last else { return nil }
        let start = theme.imageFolder + "/" + pieces[0]
        let folder = Files.directory(of: start)
        // Scripts pad numbers by hand, with a branch for each count of zeros.
        var prefix = Files.name(of: start)
        while prefix.hasSuffix("0") { prefix = String(utf8: prefix.utf8.dropLast()) }
        let bounds = counter ?? ScriptValue.Counter()
        var paths: [String] = []
        for file in Files.names(in: folder) {
            guard let rest = file.after(prefix), rest.hasSuffix(suffix),
                let number = UInt32(String(utf8: rest.utf8.dropLast(suffix.utf8.count))),
                Double(number) >= bounds.least, Double(number) <= bounds.most
            else { continue }
            paths.append(folder + "/" + file)
        }
        return paths
    }
}
