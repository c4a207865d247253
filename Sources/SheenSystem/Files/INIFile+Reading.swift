extension INIFile {
    package init(path: String) throws(SheenError) {
        // A FIFO in its place must not hold the splash up.
        self.init(bytes: try FileDescriptor.open(path, for: .readWithoutWaiting).readToEnd(limit: Self.sizeLimit))
    }
}
