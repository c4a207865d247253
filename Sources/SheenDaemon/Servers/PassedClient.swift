import SheenBase
import SheenSystem

/// A client that goes from one daemon to the next without noticing.
struct PassedClient {
    let socket: FileDescriptor
    /// Its commands that have no reply yet, which the next daemon carries out, and then all that it has sent since.
    let input: [UInt8]
    /// Whether it has had its reply to `events`.
    let isSubscribed: Bool

    /// One line that describes the clients. Their sockets go with it.
    static func line(for clients: [PassedClient]) -> [UInt8] {
        let entries = clients.map { JSON(["input": JSON($0.input.hexadecimal), "subscribed": .bool($0.isSubscribed)]) }
        return Array(JSON.array(entries).text.utf8) + [0x0A]
    }

    static func all(in line: ArraySlice<UInt8>, sockets: [FileDescriptor]) -> [PassedClient] {
        zip(JSON(parsing: line)?.elements ?? [], sockets).map { entry, socket in
            PassedClient(
                socket: socket, input: [UInt8](hexadecimal: entry["input"].string ?? "") ?? [],
                isSubscribed: entry["subscribed"].isTrue)
        }
    }
}
