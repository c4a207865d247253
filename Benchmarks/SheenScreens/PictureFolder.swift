import CSystem
import Sheen

/// The PNG files of the pictures, each written when it is first wanted.
///
/// They are kept in the folder that SHEEN_PICTURES names, where other toolkits read them too. Without it they go into a
/// temporary folder, which is removed at the end.
final class PictureFolder {
    private let path: String
    private let isTemporary: Bool
    private var writtenFiles: [String] = []
    private var images: [String: Image] = [:]

    init() throws(SheenError) {
        if let named = getenv("SHEEN_PICTURES") {
            path = String(cString: named)
            isTemporary = false
            mkdir(path, 0o777)
            return
        }
        var template = Array("/tmp/sheen-screens-XXXXXX".utf8CString)
        let made = template.withUnsafeMutableBufferPointer { name in
            name.baseAddress.flatMap { mkdtemp($0) }.map { String(cString: $0) }
        }
        guard let made else { throw SheenError("cannot make a temporary folder") }
        path = made
        isTemporary = true
    }

    /// The scenes hold their stage until the process ends, so a deinitializer would never run.
    func removeIfTemporary() {
        guard isTemporary else { return }
        for file in writtenFiles { unlink(file) }
        rmdir(path)
    }

    @discardableResult
    func file(_ picture: Picture) throws(SheenError) -> String {
        let file = "\(path)/\(picture.name).png"
        if access(file, R_OK) != 0 {
            try writeFile(picture.png(), to: file)
            writtenFiles.append(file)
        }
        return file
    }

    /// The picture in memory, which is decoded only once for all the views that show it.
    func image(_ picture: Picture) throws(SheenError) -> Image {
        if let image = images[picture.name] { return image }
        let image = try Image(file: file(picture))
        images[picture.name] = image
        return image
    }
}

func writeFile(_ bytes: [UInt8], to path: String) throws(SheenError) {
    guard let file = fopen(path, "wb") else { throw SheenError("cannot create \(path)") }
    let written = fwrite(bytes, 1, bytes.count, file)
    guard fclose(file) == 0, written == bytes.count else { throw SheenError("cannot write \(path)") }
}
