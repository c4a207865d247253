@testable import SheenTestSupport

/// Has the compiler check Swift files against the libraries' public API, as a package of someone else's would see it.
/// - Parameter files: A shell's pattern, within the folder.
func typeCheck(files: String, in folder: String, flags: String = "-warnings-as-errors") throws {
    let compile = #"exec swiftc -typecheck -swift-version 6 \#(flags) $(Scripts/module-flags) "$0"/\#(files)"#
    try run("env", "-C", Project.root, "sh", "-c", compile, folder, within: 300)
}
