import ChargerScreen
import Sheen

do throws(SheenError) {
    let application = try Application()
    try Charger(in: application, folder: ".")
    application.run()
} catch {
    error.reportAndExit()
}
