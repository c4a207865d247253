import Sheen

/// All that the screen says. The translations are machine-made.
struct Language {
    let name: String
    var direction: LayoutDirection = .leftToRight
    let welcome: String, network: String, searching: String, password: String, ready: String
    let back: String, next: String

    static var all: [Language] {
        [
            Language(
                name: "English", welcome: "Welcome", network: "Choose a network", searching: "Searching",
                password: "Password", ready: "All set", back: "Back", next: "Continue"),
            Language(
                name: "Deutsch", welcome: "Willkommen", network: "Netzwerk wählen", searching: "Suche läuft",
                password: "Passwort", ready: "Fertig", back: "Zurück", next: "Weiter"),
            Language(
                name: "العربية", direction: .rightToLeft, welcome: "مرحبًا", network: "اختر شبكة",
                searching: "جارٍ البحث", password: "كلمة المرور", ready: "كل شيء جاهز", back: "رجوع", next: "متابعة"),
        ]
    }
}
