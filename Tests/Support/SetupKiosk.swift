import SetupScreen
import Sheen

extension Kiosk {
    /// The setup example, once its worker has finished.
    static func setup(_ width: Int, _ height: Int, service: SetupService, fonts: String = "/usr/share/fonts") throws
        -> Kiosk
    {
        let kiosk = try Kiosk(width, height, hasKeyboard: true) { $0.fontDirectory = fonts }
        let setup = try Setup(logo: SetupService.example + "/logo.png", socket: service.socket)
        try setup.install(in: kiosk.application)
        try kiosk.wait(for: "the worker") { setup.checked == 1 }
        return kiosk
    }

    /// For what comes from another thread or process, which the manual clock does not wait for.
    func wait(for what: String, until condition: () -> Bool) throws {
        try eventually(what) {
            application.run(for: 0.1)
            return condition()
        }
        settle()
    }

    func wait(forText text: String) throws { try wait(for: text) { shown(Label.self).contains { $0.string == text } } }
}
