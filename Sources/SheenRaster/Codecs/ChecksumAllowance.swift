/// How many bytes of pictures may have their checksums verified as they are opened.
package final class ChecksumAllowance {
    package static var unlimited: ChecksumAllowance { ChecksumAllowance(bytes: nil) }
    /// About ten million instructions.
    package static var oneTurn: ChecksumAllowance { ChecksumAllowance(bytes: 2 << 20) }

    /// Whether any picture has gone unverified.
    package private(set) var hasRunOut: Bool = false
    private var bytes: Int?

    private init(bytes: Int?) { self.bytes = bytes }

    /// False if too little is left.
    func spend(bytes count: Int) -> Bool {
        guard let left = bytes else { return true }
        guard count <= left else {
            hasRunOut = true
            return false
        }
        bytes = left - count
        return true
    }
}
