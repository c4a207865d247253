import SheenBase

extension SheenError {
    /// The log level for this error. A missing path is only `info`: in every boot, a daemon from the initramfs finds no
    /// path in /run once its root has been emptied.
    package var levelAfterSwitchOfRoot: Log.Level { code == .notFound ? .info : .warning }
}
