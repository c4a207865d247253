internal import CSystem
import SheenBase

/// A shared library that is loaded only when it is needed, so that its absence costs one feature and no more. In a
/// static program, it stands for the copy that is linked in, if there is one.
package struct DynamicLibrary {
    /// False in a static program, where a library would bring in a second C library, of any version or implementation.
    package static var canBeLoaded: Bool { !sheen_is_static() }

    /// Whether an error from this type would be fixed by installing the library, as a lack of memory would not.
    package static func isMissing(_ error: SheenError) -> Bool {
        !["failed to map", "cannot map", "allocate"].contains(where: error.description.includes)
    }

    private let name: String
    /// Nil in a static program.
    private let handle: UnsafeMutableRawPointer?

    package init(_ name: String) throws(SheenError) {
        self.name = name
        handle = Self.canBeLoaded ? dlopen(name, RTLD_NOW) : nil
        guard handle != nil || !Self.canBeLoaded else {
            throw SheenError("cannot load \(dlerror().map { String(cString: $0) } ?? name)")
        }
    }

    /// Looks up all the functions of a table.
    /// - Parameter binder: One of the `sheen_bind_` functions of `COnDemand`.
    package func functions<Table>(
        _ binder: (UnsafeMutableRawPointer?, UnsafeMutablePointer<UnsafePointer<CChar>?>?) -> Table
    ) throws(SheenError) -> Table {
        var missing: UnsafePointer<CChar>?
        let table = binder(handle, &missing)
        guard let missing else { return table }
        throw SheenError(
            handle == nil ? "this static program has no \(name)" : "\(name) has no \(String(cString: missing))")
    }
}
