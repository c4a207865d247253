internal import COnDemand
import SheenBase
import SheenSystem

/// Unicode's bidirectional algorithm, from FriBidi. The library is loaded when a text first needs it.
struct FriBidi: Sendable {
    static var libraryName: String { "libfribidi.so.0" }
    static let shared: Result<FriBidi, SheenError> = Result { () throws(SheenError) in try FriBidi() }

    private let library: sheen_fribidi

    private init() throws(SheenError) { library = try DynamicLibrary(Self.libraryName).functions(sheen_bind_fribidi) }

    /// The embedding level of each character and of the paragraph. Odd ones run from right to left.
    /// - Parameter isTable: Keeps columns in their order from the left, whichever way the text in each runs.
    func levels(of given: [UInt32], isTable: Bool) -> (characters: [UInt8], paragraph: UInt8) {
        var text = given
        // Spaces between a table's columns become tabs, since a tab ends a directional run and a space does not.
        for place in text.indices.dropFirst() where isTable && given[place] == 0x20 && given[place - 1] == 0x20 {
            text[place] = 0x09
        }
        var types = [UInt32](repeating: 0, count: text.count)
        var brackets: [UInt32] = types
        var levels = [UInt8](repeating: 0, count: text.count)
        // A neutral paragraph takes the direction of its first letter.
        var direction = isTable ? SHEEN_FRIBIDI_PAR_LTR : SHEEN_FRIBIDI_PAR_ON
        library.fribidi_get_bidi_types(text, Int32(text.count), &types)
        library.fribidi_get_bracket_types(text, Int32(text.count), types, &brackets)
        _ = library.fribidi_get_par_embedding_levels_ex(types, brackets, Int32(text.count), &direction, &levels)
        return (levels, UInt8(direction & 1))
    }
}
