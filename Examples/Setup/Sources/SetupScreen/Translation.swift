/// All that the screen says. The translations are machine-made.
struct Translation {
    let code: String
    let name: String
    let welcome: String, network: String, searching: String, password: String, ready: String
    let back: String, next: String

    static var all: [Translation] {
        [
            Translation(
                code: "en", name: "English", welcome: "Welcome", network: "Choose a network", searching: "Searching",
                password: "Password", ready: "All set", back: "Back", next: "Continue"),
            Translation(
                code: "de", name: "Deutsch", welcome: "Willkommen", network: "Netzwerk wählen",
                searching: "Suche läuft",
                password: "Passwort", ready: "Fertig", back: "Zurück", next: "Weiter"),
            Translation(
                code: "ar", name: "العربية", welcome: "مرحبًا", network: "اختر شبكة",
                searching: "جارٍ البحث", password: "كلمة المرور", ready: "كل شيء جاهز", back: "رجوع", next: "متابعة"),
        ]
    }
}
