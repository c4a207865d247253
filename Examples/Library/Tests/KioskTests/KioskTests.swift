import KioskScene
import Sheen
import Testing

@Test func installingFillsTheBar() throws {
    let display = try MemoryDisplay(width: 480, height: 320)
    let application = try Application(.init(displays: .only(display)), clock: .manual)
    install(in: application)

    application.run(for: 1)
    let empty = display.picture()[400, 282]
    application.screens[0].press(.enter)
    application.run()

    #expect(abs(application.loop.now - 3) < 0.1)
    #expect(display.picture()[400, 282] & 0xFF > 2 * (empty & 0xFF))
}
