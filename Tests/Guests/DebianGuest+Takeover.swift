import Testing

extension DebianGuest {
    /// In a boot that is held up, has a command bring the whole program in, while two other clients are connected.
    func expectATakeover(after command: String) throws {
        try watchUntilTheSplashIsUp()
        try guest.awaitShell()
        try run("systemctl start sheen.service; sheen events >/run/events & sheen wait & waiter=$!; sleep 1")
        try expectAConfinedService(from: .initramfs)

        try run("(sheen \(command); echo Status $?) >/run/result 2>&1 &")
        try watch(until: "the whole program") { try programOfTheService() == .realRoot }
        try watch(until: "the reply") { try run("cat /run/result").hasSuffix("Status 0") }
        try expectAConfinedService(from: .realRoot)
        #expect(!sights.contains(.black), "\(sights)")
        #expect(try run("sheen message Later; sleep 1; kill -0 $waiter && grep -c Later /run/events") == "1")

        try run("touch /run/go-on; wait $waiter")
        try expectAllWell(onTerminal: 1)
        #expect(try run("cat /var/lib/sheen/boot-timing").contains("seconds"))
    }
}
