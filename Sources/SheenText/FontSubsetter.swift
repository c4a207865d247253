internal import COnDemand
import SheenBase
import SheenSystem

/// Cuts fonts down with HarfBuzz's subsetter, which is loaded on demand.
package struct FontSubsetter {
    package static var libraryName: String { "libharfbuzz-subset.so.0" }

    private let library: sheen_harfbuzz_subset

    package init() throws(SheenError) {
        library = try DynamicLibrary(Self.libraryName).functions(sheen_bind_harfbuzz_subset)
    }

    /// An OpenType file with those characters, and all that shaping can make of them.
    package func subset(of typeface: Typeface, to characters: [ClosedRange<UInt32>]) throws(SheenError) -> [UInt8] {
        let data = typeface.openType
        defer { withExtendedLifetime(data) {} }
        let blob = library.hb_blob_create(
            data.bytes.baseAddress, UInt32(data.bytes.count), SHEEN_HB_MEMORY_MODE_READONLY, nil, nil)
        defer { library.hb_blob_destroy(blob) }
        let face = library.hb_face_create(blob, UInt32(data.indexInFile))
        defer { library.hb_face_destroy(face) }
        let failure = SheenError("\(data.name) cannot be cut down")
        guard let input = library.hb_subset_input_create_or_fail() else { throw failure }
        defer { library.hb_subset_input_destroy(input) }
        describe(characters, keepingOldKerning: typeface.hasOnlyOldKerning, in: input)

        guard let result = library.hb_subset_or_fail(face, input) else { throw failure }
        defer { library.hb_face_destroy(result) }
        let file = library.hb_face_reference_blob(result)
        defer { library.hb_blob_destroy(file) }
        var count: UInt32 = 0
        guard let start = library.hb_blob_get_data(file, &count), count > 0 else { throw failure }
        return Array(UnsafeRawBufferPointer(start: start, count: Int(count)))
    }

    private func describe(_ characters: [ClosedRange<UInt32>], keepingOldKerning: Bool, in input: OpaquePointer) {
        let kernTag: UInt32 = 0x6B65_726E

        for range in characters {
            library.hb_set_add_range(
                library.hb_subset_input_set(input, SHEEN_HB_SUBSET_SETS_UNICODE), range.lowerBound, range.upperBound)
        }
        // Keep the `name` table's entries, which hold the font's copyright and licence.
        library.hb_set_add_range(library.hb_subset_input_set(input, SHEEN_HB_SUBSET_SETS_NAME_ID), 0, 255)
        // HarfBuzz can only copy the old `kern` table unchanged, so the glyphs must keep their numbers.
        if keepingOldKerning {
            library.hb_set_del(library.hb_subset_input_set(input, SHEEN_HB_SUBSET_SETS_DROP_TABLE_TAG), kernTag)
        }
        let forOldKerning = SHEEN_HB_SUBSET_FLAGS_RETAIN_GIDS | SHEEN_HB_SUBSET_FLAGS_PASSTHROUGH_UNRECOGNIZED
        library.hb_subset_input_set_flags(
            input, SHEEN_HB_SUBSET_FLAGS_NOTDEF_OUTLINE | (keepingOldKerning ? forOldKerning : 0))
    }
}

extension Typeface {
    /// The whole file, unpacked if it is a web font, and which font of it this is.
    package var openTypeFile: (bytes: [UInt8], index: Int) { (Array(openType.bytes), openType.indexInFile) }

    package var name: String { data.name }

    /// The file's name and the font's index in it, which tells the fonts of a collection apart.
    package var identity: String { "\(name):\(data.indexInFile)" }
}
