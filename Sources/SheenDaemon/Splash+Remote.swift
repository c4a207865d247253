import Sheen
import SheenProtocol

// Seeing and working the first screen from afar.
extension Splash {
    func firstScreen() throws(Refusal) -> Screen {
        guard let screen = application.screens.first else { throw Refusal(.unavailable, "there is no display") }
        return screen
    }

    func screenshot() throws(Refusal) -> Ticket {
        let (screen, ticket): (Screen, Ticket) = (try firstScreen(), Ticket())
        do {
            let file: [UInt8] = try screen.picture().png(quickly: true)
            ticket.resolve(.ok(JSON(["bytes": JSON(file.count)])), followedBy: file)
        } catch {
            throw Refusal(.unavailable, error.description)
        }
        return ticket
    }

    /// A question can be answered blind. With no display, layers that are never drawn take the key.
    func press(_ key: Key) {
        finger.finish()
        if let screen = application.screens.first { return screen.press(key) }
        guard let display = try? MemoryDisplay(width: 1, height: 1, bufferCount: 1) else { return }
        SplashView(on: Screen(display, scale: nil, fonts: nil, loop: application.loop), of: self).screen.press(key)
    }

    func type(_ text: WipedBytes) {
        var (bytes, decoder): (WipedBytes.Iterator, UTF8) = (text.makeIterator(), UTF8())
        while true {
            switch decoder.decode(&bytes) {
            case .scalarValue(let scalar): press(scalar == "\n" ? .enter : .character(scalar))
            case .error: press(.character("\u{FFFD}"))
            case .emptyInput: return
            }
        }
    }
}
