import Testing

@testable import SheenSystem
@testable import SheenTestSupport

/// The filter runs in the real kernel, on a socket that stands in for netlink's.
struct UeventFilterTests {
    let ends = makeChannel("uevents")

    init() throws { try UeventFilter.program(for: ["drm", "input"]).attach(to: ends.theirs) }

    func passes(_ message: String) throws -> Bool {
        try ends.ours.write(Array(message.utf8))
        return try ends.theirs.read(upTo: 4096) == Array(message.utf8)
    }

    @Test(arguments: ["add", "change"])
    func onlyTheWantedSubsystemsPassUnlessThePathIsTooLongToSearch(action: String) throws {
        for length in 1...260 {
            let path = "/" + String(repeating: "d", count: length)
            let isSearched = "\(action)@\(path)".count < 192
            for subsystem in ["drm", "input", "drm_dp_aux_dev", "pci"] {
                let event = "\(action)@\(path)\0ACTION=\(action)\0DEVPATH=\(path)\0SUBSYSTEM=\(subsystem)\0SEQNUM=1\0"
                #expect(try passes(event) == (["drm", "input"].contains(subsystem) || !isSearched), "\(length)")
            }
        }
    }

    @Test(arguments: ["add@/devices/x\0SUBSYSTEM=drm\0", "add@/größe/x\0ACTION=add\0DEVPATH=/größe/x\0SUBSYSTEM=drm\0"])
    func anyOtherLayoutPasses(event: String) throws { #expect(try passes(event)) }
}
