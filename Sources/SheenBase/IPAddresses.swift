internal import CSystem

extension String {
    /// Whether it is an IP address of version 4 or 6, with nothing around it.
    package func isAddress(ofVersion version: Int) -> Bool {
        var address = [UInt8](repeating: 0, count: 16)
        return !utf8.contains(0) && inet_pton(version == 4 ? AF_INET : AF_INET6, self, &address) == 1
    }
}
