import Dispatch
import Sheen

// An ordinary program, since only a process of its own has a main thread to lend. It has the main queue and the main
// actor each paint the screen, and prints what the display then shows.

let display = try MemoryDisplay(width: 8, height: 8)
let application = try Application(.init(displays: .only(display)))
let page = Layer()
application.onScreen = { $0.page = page }

@MainActor
func paint(_ hex: UInt32) async throws {
    page.fill = .color(Color(hex: hex))
    while display.picture()[0, 0] & 0xFFFFFF != hex { try await Task.sleep(for: .milliseconds(5)) }
    print(hex)
}

Task {
    try await paint(1)
    await withCheckedContinuation { continuation in
        DispatchQueue.global().async {
            DispatchQueue.main.asyncAfter(deadline: .now() + 0.05) { continuation.resume() }
        }
    }
    try await paint(2)
    application.stop()
}

if CommandLine.arguments.contains("after-await") {
    try await Task.sleep(for: .milliseconds(1))
    await application.runWithTasks()
} else {
    application.run()
}
print("stopped")
