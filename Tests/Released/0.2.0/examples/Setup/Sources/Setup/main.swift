import SetupScreen
import Sheen

do throws(SheenError) {
    let application = try Application()
    try Setup(logo: "logo.png", socket: "wifi.sock").install(in: application)
    application.run()
} catch {
    error.reportAndExit()
}
