import SheenBase

/// The letters of a keyboard on the screen.
public struct KeyboardLayout: Equatable, Sendable {
    /// The layout's name in XKB. It is empty for a layout that is known only from the console's keymap.
    package let code: String
    /// The name to show, in the layout's own language.
    package let name: String
    /// Three rows without Shift, and the same keys with it.
    package let lower: [String]
    package let upper: [String]
    /// Further characters that a physical keyboard can type with this machine's keymap.
    package var extras: String = ""

    package init(code: String = "", name: String, lower: [String], upper: [String]) {
        self.code = code
        self.name = name
        self.lower = lower
        self.upper = upper
    }

    private init(_ code: String, _ name: String, _ lower: String, _ upper: String) {
        self.init(code: code, name: name, lower: lower.pieces(separatedBy: " "), upper: upper.pieces(separatedBy: " "))
    }

    package static var us: KeyboardLayout {
        KeyboardLayout("us", "English (US)", "qwertyuiop asdfghjkl zxcvbnm", "QWERTYUIOP ASDFGHJKL ZXCVBNM")
    }

    package static var builtIn: [KeyboardLayout] {
        [
            us,
            KeyboardLayout("de", "Deutsch", "qwertzuiopü asdfghjklöä yxcvbnm", "QWERTZUIOPÜ ASDFGHJKLÖÄ YXCVBNM"),
            KeyboardLayout("fr", "Français", "azertyuiop qsdfghjklmù wxcvbn", "AZERTYUIOP QSDFGHJKLMÙ WXCVBN"),
            KeyboardLayout("es", "Español", "qwertyuiop asdfghjklñç zxcvbnm", "QWERTYUIOP ASDFGHJKLÑÇ ZXCVBNM"),
            KeyboardLayout("tr", "Türkçe", "qwertyuıopğü asdfghjklşi zxcvbnmöç", "QWERTYUIOPĞÜ ASDFGHJKLŞİ ZXCVBNMÖÇ"),
            KeyboardLayout(
                "ru", "Русский", "йцукенгшщзхъ фывапролджэё ячсмитьбю", "ЙЦУКЕНГШЩЗХЪ ФЫВАПРОЛДЖЭЁ ЯЧСМИТЬБЮ"),
            KeyboardLayout(
                "ara", "العربية", "ضصثقفغعهخحجد شسيبلاتنمكطذ ئءؤرىةوزظ",
                "\u{64E}\u{64B}\u{64F}\u{64C}\u{650}\u{64D}\u{652}\u{651}ـ؛،؟ أإآٱپچژگڤکیہ ﻻﻷﻹﻵ٪٫٬«»"),
        ]
    }

    /// A built-in layout, by XKB's name, a console keymap's name such as `de-latin1`, or a language's code.
    ///
    /// There are `us`, `de`, `fr`, `es`, `tr`, `ru` and `ara`. Any other name gives nil.
    public init?(named name: String) {
        let stem = String(utf8: name.trimmed.asciiLowercased.utf8.prefix { $0.isLetter })
        let code = stem == "en" ? "us" : stem == "ar" ? "ara" : stem
        guard let layout = Self.builtIn.first(where: { $0.code == code }) else { return nil }
        self = layout
    }

    /// Letters with accents, and signs, each with what Shift makes of it. Every layout has them on pages of their own.
    var more: [(lower: Unicode.Scalar, upper: Unicode.Scalar)] {
        let western = ("àáâäãåæçèéêëìíîïñòóôöõøœßùúûüýÿðþ€£§°", "ÀÁÂÄÃÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÖÕØŒẞÙÚÛÜÝŸÐÞ€£§°")
        let eastern = ("āăąćčďđēėęěğīįıĺľłńňőřśšşșțťūůűųźżžņļ", "ĀĂĄĆČĎĐĒĖĘĚĞĪĮİĹĽŁŃŇŐŘŚŠŞȘȚŤŪŮŰŲŹŻŽŅĻ")
        let signs = "¡¿«»„“”‘’–…·¢¥¤₽²³¹µªº¬¨´¦±×÷¼½¾©®№"
        let lower = western.0 + eastern.0 + signs
        let upper = western.1 + eastern.1 + signs
        let known = Array((lower + upper + self.lower.joined() + self.upper.joined()).unicodeScalars)
        let others = extras.unicodeScalars.filter { !known.contains($0) }
        return zip(lower.unicodeScalars, upper.unicodeScalars).map { (lower: $0, upper: $1) }
            + others.map { (lower: $0, upper: $0) }
    }
}

extension KeyboardLayout {
    /// The layout that a keyboard on the screen starts with.
    /// - Parameters:
    ///   - chosen: The layout that has been asked for, by its name or by a language.
    ///   - console: The layout of the text console's keymap.
    package static func first(chosen: KeyboardLayout?, console: KeyboardLayout?, otherwise: KeyboardLayout?)
        -> KeyboardLayout
    {
        // The kernel's default keymap is US, so a US console says nothing about what the person wants.
        let loaded = console.flatMap { $0.code == KeyboardLayout.us.code ? nil : $0 }
        var layout = chosen ?? loaded ?? otherwise ?? .us
        layout.extras = console?.extras ?? ""
        return layout
    }
}

extension Language {
    /// The built-in layout for this language, or nil if Sheen has none.
    package var keyboardLayout: KeyboardLayout? { KeyboardLayout(named: base) }
}
