import Sheen
import SheenModel
import Testing

@testable import SheenTestSupport

/// One screen, and all that it takes to see it again.
struct FitSample {
    /// A random panel, language, theme and script.
    struct Setting {
        static let panels = [
            (128, 64), (128, 128), (160, 80), (240, 135), (135, 240), (240, 240), (320, 240), (180, 456), (480, 272),
            (480, 128), (800, 480), (480, 800), (1280, 400), (1920, 1080),
        ]

        let size: (width: Int, height: Int)
        let hasKeyboard: Bool
        let commands: [String]
        let themeFile: String
        let theme: SplashTheme

        init(_ random: inout Seeded, script: (inout Seeded, Words) -> [String]) throws {
            size = random.chance(0.7) ? random.pick(Self.panels) : (random.int(128...700), random.int(64...500))
            let language = random.pick(["en"] + LanguageTests.shipped)
            let base = random.pick(["default", "default", "classic", ThemeFolder.example + "/theme.ini"])
            themeFile = "[theme]\nbase = \(base)\n" + (random.chance() ? Self.brand(&random) : "")
            hasKeyboard = random.chance()
            var words = Words()
            words.setLanguage(Language(language)!)
            var loaded = try ThemeFolder().theme(themeFile)
            loaded.widgets.reducesMotion = true
            theme = loaded
            commands = ["language " + language, "set code E-217", "mode update"] + script(&random, words)
        }

        /// Labels, a logo and a QR code, as a brand would add them.
        private static func brand(_ random: inout Seeded) -> String {
            let corners = ["top-left", "top", "top-right", "bottom-left", "bottom", "bottom-right"]
            let labels = corners.filter { _ in random.chance(0.3) }.map { corner in
                let text = random.pick(["Help: 0800 123 456", "Locker {code}", #"Parcel service\nOpen day and night"#])
                return "[label \(corner)]\ntext = \(text)\nanchor = \(corner)\n"
            }
            let anchored = "width = 40\nanchor = \(random.pick(corners))\n"
            let logo =
                "[logo]\nimage = \(ThemeFolder.example)/logo.png\n"
                + random.pick(["", "", "width = 400\nheight = 200\n", anchored])
            let code = "[failure]\nqr = https://help.example/{code}\n"
            return labels.joined() + (random.chance(0.7) ? logo : "") + (random.chance(0.7) ? code : "")
        }
    }

    let stage: Stage
    let lines: [String]
    let parts: [Parts.Part]
    let screen: Rect

    /// - Parameter scale: Nil for the one that suits the panel.
    init(_ setting: Setting, scale: Double?, fonts: FontFamily) throws {
        stage = try Stage(setting.size, theme: setting.theme) {
            $0.fonts = fonts
            $0.scale = scale
            $0.showsKeyboard = setting.hasKeyboard
        }
        let head =
            "# \(setting.size) at \(scale.map(String.init(describing:)) ?? "auto"), keyboard: \(setting.hasKeyboard)"
        lines = [head, setting.themeFile] + setting.commands.map { String($0.prefix(100)) }
        try stage.play(setting.commands)
        parts = Parts(of: stage.screen).all
        screen = Rect(x: 0, y: 0, width: Double(setting.size.width), height: Double(setting.size.height))
    }

    init(_ random: inout Seeded, fonts: FontFamily, script: (inout Seeded, Words) -> [String]) throws {
        let setting = try Setting(&random, script: script)
        try self.init(setting, scale: random.chance(0.6) ? nil : Double(random.int(100...250)) / 100, fonts: fonts)
    }

    func require(_ holds: Bool, _ problem: @autoclosure () -> String) throws {
        guard !holds else { return }
        let picture = try stage.picture().saveAsFailure("text-fit-\(abs(lines.hashValue) % 1000)")
        throw Failure("\(problem()) in \(picture): \(lines)")
    }

    func requireTidy(_ parts: [Parts.Part]) throws {
        for (index, part) in parts.enumerated() {
            try require(screen.holds(part.visible), "\(part.name) leaves the screen")
            for other in parts[..<index] {
                let shared = part.visible.intersection(other.visible)
                try require(shared.width <= 1.01 || shared.height <= 1.01, "\(part.name) overlaps \(other.name)")
            }
        }
    }

    func frame(of layer: Layer) -> Rect { stage.screen.pixelFrame(of: layer) ?? Rect(size: .zero) }
}
