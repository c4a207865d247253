import SheenSystem

/// Cuts fonts down with HarfBuzz's subsetter, which is loaded on demand.
package struct FontSubsetter {
    private typealias Handle = OpaquePointer?
    private typealias Action = @convention(c) (Handle) -> Void
    private typealias Member = @convention(c) (Handle, UInt32) -> Void

    package static var libraryName: String { "libharfbuzz-subset.so.0" }

    private let library: DynamicLibrary

    package init() throws(SheenError) { library = try DynamicLibrary(Self.libraryName) }

    /// An OpenType file with those characters, and all that shaping can make of them.
    package func subset(of typeface: Typeface, to characters: [ClosedRange<UInt32>]) throws(SheenError) -> [UInt8] {
        let makeBlob: @convention(c) (UnsafeRawPointer?, UInt32, Int32, Handle, Handle) -> Handle = try bind(
            "blob_create")
        let makeFace: @convention(c) (Handle, UInt32) -> Handle = try bind("face_create")
        let makeInput: @convention(c) () -> Handle = try bind("subset_input_create_or_fail")
        let run: @convention(c) (Handle, Handle) -> Handle = try bind("subset_or_fail")
        let blobOf: @convention(c) (Handle) -> Handle = try bind("face_reference_blob")
        let bytesOf: @convention(c) (Handle, UnsafeMutablePointer<UInt32>) -> UnsafeRawPointer? = try bind(
            "blob_get_data")
        let destroy: (blob: Action, face: Action, input: Action) = (
            try bind("blob_destroy"), try bind("face_destroy"), try bind("subset_input_destroy")
        )

        let readOnly: Int32 = 1
        let data = typeface.openType
        defer { withExtendedLifetime(data) {} }
        let blob = makeBlob(data.bytes.baseAddress, UInt32(data.bytes.count), readOnly, nil, nil)
        defer { destroy.blob(blob) }
        let face = makeFace(blob, UInt32(data.indexInFile))
        defer { destroy.face(face) }
        let failure = SheenError("\(data.name) cannot be cut down")
        guard let input = makeInput() else { throw failure }
        defer { destroy.input(input) }
        try describe(characters, keepingOldKerning: typeface.hasOnlyOldKerning, in: input)

        guard let result = run(face, input) else { throw failure }
        defer { destroy.face(result) }
        let file = blobOf(result)
        defer { destroy.blob(file) }
        var count: UInt32 = 0
        guard let start = bytesOf(file, &count), count > 0 else { throw failure }
        return Array(UnsafeRawBufferPointer(start: start, count: Int(count)))
    }

    private func describe(_ characters: [ClosedRange<UInt32>], keepingOldKerning: Bool, in input: Handle)
        throws(SheenError)
    {
        let set: @convention(c) (Handle, Int32) -> Handle = try bind("subset_input_set")
        let addRange: @convention(c) (Handle, UInt32, UInt32) -> Void = try bind("set_add_range")
        let remove: Member = try bind("set_del")
        let setFlags: Member = try bind("subset_input_set_flags")
        let unicodes: Int32 = 1
        let droppedTables: Int32 = 3
        let names: Int32 = 4
        let keepsGlyphNumbers: UInt32 = 0x02
        let keepsUnknownTables: UInt32 = 0x20
        let keepsMissingGlyph: UInt32 = 0x40
        let kernTag: UInt32 = 0x6B65_726E

        for range in characters { addRange(set(input, unicodes), range.lowerBound, range.upperBound) }
        // The names hold the font's copyright and licence.
        addRange(set(input, names), 0, 255)
        // HarfBuzz can only copy the old table, which refers to glyphs by their numbers.
        if keepingOldKerning { remove(set(input, droppedTables), kernTag) }
        setFlags(input, keepsMissingGlyph | (keepingOldKerning ? keepsGlyphNumbers | keepsUnknownTables : 0))
    }

    private func bind<Function>(_ name: String) throws(SheenError) -> Function {
        try library.unsafeFunction("hb_" + name)
    }
}

extension Typeface {
    /// The whole file, unpacked if it is a web font, and which font of it this is.
    package var openTypeFile: (bytes: [UInt8], index: Int) { (Array(openType.bytes), openType.indexInFile) }

    package var name: String { data.name }

    /// It differs between the fonts of a collection.
    package var identity: String { "\(name):\(data.indexInFile)" }
}
