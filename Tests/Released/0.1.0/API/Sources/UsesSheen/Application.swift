func makeApplication(options: Application.Options, clock: EventLoop.Clock, log: Log) throws(SheenError) {
    let _: Application = try Application()
    let _: Application = try Application(options, clock: clock, log: log)
}

func useApplication(_ application: Application, action: @escaping () -> Void) {
    isClass(Application.self)
    let _: EventLoop = application.loop
    let _: DisplayManager = application.displays
    let _: [Screen] = application.screens
    settable(&application.onScreen, as: ((Screen) -> Void)?.self)
    application.run()
    application.run(for: double)
    application.stop()
    application.after(double, action)
}

func useOptions(_ options: inout Application.Options, displays: DisplayOptions) {
    let _: Application.Options = Application.Options()
    let _: Application.Options = Application.Options(displays: displays)
    settable(&options.displays, as: DisplayOptions.self)
    settable(&options.scale, as: Double?.self)
    settable(&options.fontDirectory, as: String.self)
    settable(&options.fonts, as: FontFamily?.self)
    settable(&options.calibration, as: Calibration.self)
    settable(&options.showsKeyboard, as: Bool?.self)
}

func useScreen(_ screen: Screen, dialog: Dialog, sheet: Sheet, key: Key, phase: Touch.Phase, point: Point) {
    isClass(Screen.self)
    let _: any Display = screen.display
    let _: Layer = screen.content
    let _: Int64 = screen.frameCount
    let _: Size = screen.size
    let _: Double = screen.scale
    let _: Bool = screen.isSettled
    screen.present(dialog)
    screen.present(sheet)
    screen.setNeedsFrame()
    screen.press(key)
    screen.touch(phase, at: point)
    screen.touch(phase, at: point, time: optionalDouble)
}

func takePicture(of screen: Screen) throws(SheenError) {
    let _: Image = try screen.picture()
}
