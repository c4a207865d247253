import KioskScene
import Sheen

do {
    let application = try Application()
    install(in: application)
    application.run()
} catch {
    print(error.description)
}
