func makeDisplayManager(options: DisplayOptions, loop: EventLoop, log: Log) {
    let _: DisplayManager = DisplayManager(loop: loop)
    let _: DisplayManager = DisplayManager(options, loop: loop, log: log)
}

func useDisplayManager(_ manager: DisplayManager, completion: @escaping (Bool) -> Void) {
    isClass(DisplayManager.self)
    let _: [any Display] = manager.displays
    let _: Bool = manager.isShowing
    settable(&manager.onChange, as: (() -> Void)?.self)
    manager.release()
    manager.hide()
    manager.resume()
    manager.handOver(timeout: double, completion: completion)
    manager.close()
}

func useDisplayOptions(_ options: inout DisplayOptions, source: DisplayOptions.Source, display: any Display) {
    let _: DisplayOptions = DisplayOptions()
    let _: DisplayOptions = DisplayOptions(source)
    let _: DisplayOptions = DisplayOptions.only(display, display)
    settable(&options.source, as: DisplayOptions.Source.self)
    settable(&options.connector, as: String?.self)
    settable(&options.mode, as: DisplayOptions.Mode?.self)
    settable(&options.format, as: PixelFormat?.self)
    settable(&options.rotation, as: Rotation?.self)
}

func useSource(_ source: DisplayOptions.Source) {
    switch source {
    case .automatic: break
    case .drm(var device): settable(&device, as: String?.self)
    case .fbdev(var device): settable(&device, as: String?.self)
    case .displays(var displays): settable(&displays, as: [any Display].self)
    }
}

func useMode(_ mode: inout DisplayOptions.Mode, size: PixelSize) {
    isEquatableAndSendable(DisplayOptions.Mode.self)
    let _: DisplayOptions.Mode = DisplayOptions.Mode(size: size)
    let _: DisplayOptions.Mode = DisplayOptions.Mode(size: size, refreshRate: optionalDouble)
    settable(&mode.size, as: PixelSize.self)
    settable(&mode.refreshRate, as: Double?.self)
}
