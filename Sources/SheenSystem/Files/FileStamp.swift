internal import CSystem

/// A file's inode, size and change time. The stamp differs once the file has been written, replaced, made or removed.
package struct FileStamp: Equatable {
    package private(set) var size: Int64 = 0
    /// When its contents were written, in seconds since 1970. Unlike the rest, this and the size outlast a copy into an image.
    package private(set) var modified: Int64 = 0
    private var inode: UInt64 = 0
    private var changeTime: Int64 = 0

    /// All missing files have the same stamp.
    package init(of path: String) { sheen_file_stamp(path, &inode, &size, &changeTime, &modified) }
}
