import SheenBase
import SheenSystem

extension SheenError {
    /// A daemon from the initramfs finds no path in /run once its root has been emptied, which is part of every such boot.
    var levelAfterSwitchOfRoot: Log.Level { code == .notFound ? .info : .warning }
}
