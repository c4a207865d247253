import SheenSystem

/// Unicode's bidirectional algorithm, from FriBidi. The library is loaded when a text first needs it.
struct FriBidi: Sendable {
    private typealias Words = UnsafePointer<UInt32>
    private typealias Results = UnsafeMutablePointer<UInt32>

    static var libraryName: String { "libfribidi.so.0" }
    static let shared: Result<FriBidi, SheenError> = Result { () throws(SheenError) in try FriBidi() }

    private let classify: @convention(c) (Words, Int32, Results) -> Void
    private let findBrackets: @convention(c) (Words, Int32, Words, Results) -> Void
    private let resolve: @convention(c) (Words, Words, Int32, Results, UnsafeMutablePointer<UInt8>) -> Int8

    private init() throws(SheenError) {
        let library = try DynamicLibrary(Self.libraryName)
        classify = try library.unsafeFunction("fribidi_get_bidi_types")
        findBrackets = try library.unsafeFunction("fribidi_get_bracket_types")
        resolve = try library.unsafeFunction("fribidi_get_par_embedding_levels_ex")
    }

    /// The embedding level of each character and of the paragraph. Odd ones run from right to left.
    /// - Parameter isTable: Keeps columns in their order from the left, whichever way the text in each runs.
    func levels(of given: [UInt32], isTable: Bool) -> (characters: [UInt8], paragraph: UInt8) {
        var text = given
        // A tab ends a run, and a blank does not.
        for place in text.indices.dropFirst() where isTable && given[place] == 0x20 && given[place - 1] == 0x20 {
            text[place] = 0x09
        }
        var types = [UInt32](repeating: 0, count: text.count)
        var brackets: [UInt32] = types
        var levels = [UInt8](repeating: 0, count: text.count)
        // FRIBIDI_PAR_LTR, or FRIBIDI_PAR_ON, which leaves the direction to the first letter.
        var direction: UInt32 = isTable ? 0x110 : 0x40
        classify(text, Int32(text.count), &types)
        findBrackets(text, Int32(text.count), types, &brackets)
        _ = resolve(types, brackets, Int32(text.count), &direction, &levels)
        return (levels, UInt8(direction & 1))
    }
}
