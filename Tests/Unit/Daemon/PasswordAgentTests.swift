import Sheen
import SheenDaemon
import SheenProtocol
import Testing

@testable import SheenTestSupport

/// systemd's password requests, in a folder of the test's own.
struct PasswordAgentTests {
    @Test func passwordRequestsAreAnsweredWithdrawnAndExpired() throws {
        let stage = try Stage((320, 240))
        let directory = try TemporaryDirectory()
        let socket = try FileDescriptor.bound(to: directory.path + "/socket", .datagram)
        let agent = try PasswordAgent(directory: directory.path, for: stage.runner)
        func request(_ name: String, _ extra: String = "") throws {
            try directory.write(
                "[Ask]\nSocket=\(socket.name)\nMessage=\(name) # \"1\"\n\(extra)".utf8, to: "ask." + name)
            try stage.play("sleep 0.1")
        }
        func titles() -> [String?] { stage.status["overlays"].elements.map { $0["title"].string } }
        for (keys, reply) in [(["type pässword", "key enter"], "+pässword"), (["key escape"], "-")] {
            try request(reply)
            #expect(titles() == ["\(reply) # \"1\""])
            try stage.play(keys + ["sleep 2"])
            #expect(try String(utf8: socket.read(upTo: 99) ?? []) == reply)
            #expect(titles() == [])
        }
        try request("volume", "Id=cryptsetup:/dev/vdb")
        for _ in 0..<3 {
            try stage.play("key escape", "sleep 2")
            #expect(titles() == ["volume # \"1\""], "a disk's passphrase is asked for again")
            #expect(try socket.read(upTo: 99) == nil)
        }
        try stage.play("type open", "key enter", "sleep 2")
        #expect(try String(utf8: socket.read(upTo: 99) ?? []) == "+open")

        try request("withdrawn")
        try Files.remove(directory.path + "/ask.withdrawn")
        try request("orphaned", "PID=2147483647")
        try request("expiring", "NotAfter=\(Int((stage.player.now + 5) * 1e6))")
        #expect(titles() == ["expiring # \"1\""])
        #expect(stage.status["waiting"].integer == 0)
        try stage.play("sleep 5")
        #expect(titles() == [])
        #expect(try socket.read(upTo: 99) == nil)
        withExtendedLifetime(agent) {}
    }
}
