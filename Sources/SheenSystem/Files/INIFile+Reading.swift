import SheenBase

extension INIFile {
    package init(path: String) throws(SheenError) {
        // A FIFO in the file's place must not block the splash.
        self.init(bytes: try Files.readWithoutWaiting(path, limit: Self.sizeLimit))
    }
}
