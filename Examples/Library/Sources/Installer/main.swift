import SheenClient

let splash: SplashClient = SplashClient()

func install() throws {
    // This blocks until someone has chosen.
    guard try splash.alert("Install now?", buttons: ["Install", "Cancel"]).title == "Install" else { return }
    try splash.mode(.update)
    for step in 1...4 {
        try splash.message("Step \(step) of 4")
        try splash.progress(25 * Double(step))
    }
}

try install()

/// In an async function the alert suspends instead, and cancelling the task takes it away.
@MainActor func askToRestart() async throws -> SplashClient.Choice {
    try await splash.alert("Done", buttons: ["Restart now", "Later"], timeout: 60)
}

print(try await askToRestart().title)
