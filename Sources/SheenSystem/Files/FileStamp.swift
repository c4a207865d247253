internal import CSystem

/// Differs once a file has been written, replaced, made or removed.
package struct FileStamp: Equatable {
    private var inode: UInt64 = 0
    private var size: Int64 = 0
    private var changeTime: Int64 = 0

    /// All files that are missing have the same.
    package init(of path: String) { sheen_file_stamp(path, &inode, &size, &changeTime) }
}
