import SheenBase
import SheenSystem

/// Where a tool writes its PNG: a file, or for `-` standard output.
struct PictureOutput {
    let path: String

    /// Replaces an existing PNG, but refuses any other existing file. That is most likely a slip, such as two names in
    /// the wrong order.
    /// - Parameter inputs: The files that the picture is made from.
    func write(_ png: [UInt8], sparing inputs: [String] = []) throws(SheenError) {
        guard path != "-" else { return try FileDescriptor.standardOutput.write(png) }
        if let existing = Files.identity(of: path), existing.isRegularFile {
            guard !inputs.contains(where: { Files.identity(of: $0) == existing }) else {
                throw SheenError("\(path) is one of the files that the picture is made from; give another name")
            }
            let start = (try? KeptFile(path).bytes(8)) ?? []
            guard png.starts(with: start) || existing == FileDescriptor.standardOutput.identity else {
                throw SheenError("\(path) exists and is not a PNG; remove it, or give another name")
            }
        }
        try Files.writeOutput(png, to: path)
    }
}
