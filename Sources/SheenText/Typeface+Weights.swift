import SheenBase

// How a font finds the other weights of its family.
extension Typeface {
    /// The same family in another weight, from the font's own axis or from a file next to its own. Nil if there is none.
    /// - Parameter installedPath: For a built-in font, the file that it is used in place of.
    func relative(_ weight: FontWeight, installedPath: @autoclosure () -> String? = nil) -> Typeface? {
        if let known = relatives.first(where: { $0.weight == weight }) { return known.typeface }
        let found = varied(to: weight) ?? (data.path ?? installedPath()).flatMap { sibling(of: $0, weight) }
        relatives.append((weight, found))
        return found
    }

    private func sibling(of path: String, _ weight: FontWeight) -> Typeface? {
        guard let dot = path.utf8.lastIndex(of: UInt8(ascii: ".")) else { return nil }
        let (stem, fileType) = (path.utf8[..<dot], String(utf8: path.utf8[dot...]))
        let ownEnding = [FontWeight.light, .regular, .medium, .semibold, .bold].flatMap { $0.fileEndings }
            .first { stem.reversed().starts(with: $0.utf8.reversed()) }
        let family = String(utf8: stem.dropLast(ownEnding?.utf8.count ?? 0))
        for ending in weight.fileEndings {
            guard let file = try? FontFile(family + ending + fileType, weight: weight) else { continue }
            if let typeface = try? Typeface.open(file, for: hanForms), typeface.damage == nil { return typeface }
        }
        // The font that a built-in one is used in place of may be variable.
        guard data.path == nil, let installed = try? Typeface(FontFile(path, weight: weight)) else { return nil }
        return installed.variation.isEmpty ? nil : installed
    }
}

extension FontWeight {
    /// What follows the family's name in the name of a file with this weight.
    fileprivate var fileEndings: [String] {
        switch self {
        case .light: ["-Light"]
        case .regular: ["-Regular"]
        case .medium: ["-Medium"]
        case .semibold: ["-SemiBold", "-Semibold", "-DemiBold"]
        case .bold: ["-Bold"]
        }
    }
}
