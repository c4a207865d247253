import SheenBase

/// Reads and writes a program's own small files, such as its settings, with no need of Foundation.
///
/// ```swift
/// try Storage.save(["amperes 16", "dark yes"], to: "/var/lib/charger/settings")
/// for line in try Storage.lines(at: "/var/lib/charger/settings") ?? [] { apply(line) }
/// ```
public enum Storage {
    /// The most bytes that are read.
    private static var limit: Int { 64 << 20 }

    /// Replaces a file. After a crash or a power cut, it is whole: either the old one or the new.
    ///
    /// A link is followed, and a file that is replaced keeps its permissions. The call waits for the disk.
    /// - Throws: A ``SheenError`` that names the file and the cause.
    public static func save(bytes: [UInt8], to path: String) throws(SheenError) {
        try Files.writeOutput(bytes, to: path)
    }

    /// Replaces a file in the same way, by lines of UTF-8.
    /// - Throws: A ``SheenError`` that names the file and the cause, which may be that a line holds a line break.
    public static func save(_ lines: [String], to path: String) throws(SheenError) {
        if let broken = lines.first(where: { $0.utf8.contains { $0 == 0x0A || $0 == 0x0D } }) {
            throw SheenError("a line for \(path) holds a line break: \(broken.excerpt)")
        }
        try save(bytes: lines.flatMap { Array($0.utf8) + [0x0A] }, to: path)
    }

    /// A file's bytes. Nil if there is no such file, as before the first save.
    /// - Throws: A ``SheenError`` if it cannot be read, or is over 64 MiB.
    public static func bytes(at path: String) throws(SheenError) -> [UInt8]? {
        do { return try Files.read(path, limit: limit) } catch {
            guard error.code == .notFound else { throw error }
            return nil
        }
    }

    /// A text file's lines, without their ends. It may be UTF-8, or UTF-16 with its mark. Nil if there is no such file.
    /// - Throws: A ``SheenError`` if it cannot be read, is over 64 MiB or is in another encoding.
    public static func lines(at path: String) throws(SheenError) -> [String]? {
        guard let bytes = try bytes(at: path) else { return nil }
        if let problem = TextFile.EncodingProblem(in: bytes) { throw SheenError(problem.description(in: path)) }
        let lines = TextFile.lines(of: bytes)
        return lines.last?.isEmpty == true ? lines.dropLast() : lines
    }
}
