import SheenLayers

// Every widget has a copy of its theme. Copies share their values until one is changed, which saves memory, and some
// kilobytes of code wherever a theme is passed on.
extension Theme {
    struct Values: Equatable {
        var background: Background = Background()
        var title: Line = Line(color: Color(hex: 0xF4F7FB), size: 26, isBold: true)
        var message: Line = Line(color: Color(hex: 0xAAB5C6), size: 12)
        var percentage: Line = Line(color: Color(hex: 0xAAB5C6), size: 12)
        var note: Line = Line(color: Color(hex: 0x8793A6), size: 11)
        var failure: Failure = Failure()
        var successColor: Color = Color(hex: 0x22A559)
        var code: Code = Code()
        var bar: Bar = Bar()
        var controls: Controls = Controls()
        var list: List = List()
        var dialog: Dialog = Dialog()
        var sheet: Sheet = Sheet()
        var scrollIndicatorColor: Color = Color(grey: 0.55, alpha: 0.7)
        var reducesMotion: Bool = false
        var isStill: Bool = false
        var logo: Logo = Logo()
        var images: [Picture] = []
        var labels: [Text] = []
        var spinner: Spinner?
        var slides: Slides = Slides()
        var steps: Steps = Steps()
        var successSize: Double = 68
        var fonts: FontChoice = FontChoice()
        var words: Words = Words()
        var origin: Origin = Origin()
    }

    /// It is changed only while one theme alone has it.
    final class Storage: Equatable, @unchecked Sendable {
        var values: Values

        init(_ values: Values) { self.values = values }

        static func == (a: Storage, b: Storage) -> Bool { a === b || a.values == b.values }
    }

    @inline(never)
    mutating func ownStorage() -> Storage {
        if !isKnownUniquelyReferenced(&storage) { storage = Storage(storage.values) }
        return storage
    }
}
