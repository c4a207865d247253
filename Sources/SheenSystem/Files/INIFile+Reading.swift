import SheenBase

extension INIFile {
    package init(path: String) throws(SheenError) {
        // A FIFO in its place must not hold the splash up.
        self.init(bytes: try Files.readWithoutWaiting(path, limit: Self.sizeLimit))
    }
}
