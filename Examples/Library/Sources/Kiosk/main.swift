import KioskScene
import Sheen

do {
    let application: Application = try Application()
    install(in: application)
    application.run()
} catch {
    print(error.description)
}
